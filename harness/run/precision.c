#include "run/precision.h"

#include "model/summary.h"

bool sf_is_precise(const SfExperiment *experiment, void *precision)
{
    const SfSeries *series = experiment->arms[0].series;
    const GArray *sizes = experiment->sizes;
    const SfPoint *base = sf_series_find(series, g_array_index(sizes, int, 0));
    for (guint i = sizes->len > 1; i < sizes->len && experiment->matured; i++) {
        const SfPoint *point = sf_series_find(series, g_array_index(sizes, int, i));
        SfEstimate figure =
            point == base ? sf_point_throughput(point, 0.95) : sf_paired_ratio(point, base, 0.95);
        if (!(figure.high - figure.low <= 2 * *(const double *)precision * figure.value))
            return false;
    }
    return experiment->matured;
}
