#include "run/precision.h"

#include "model/states.h"
#include "model/summary.h"

/* Within this many of the errors that no run can see, more trials narrow an interval by under 6%.
 */
static const double FUTILE = 0.7;

bool sf_is_precise(const SfExperiment *experiment, void *precision)
{
    const SfSeries *series = experiment->arms[0].series;
    const GArray *sizes = experiment->sizes;
    const SfPoint *base = sf_series_find(series, g_array_index(sizes, int, 0));
    for (guint i = sizes->len > 1; i < sizes->len && experiment->matured; i++) {
        const SfPoint *point = sf_series_find(series, g_array_index(sizes, int, i));
        SfEstimate figure =
            point == base ? sf_point_throughput(point, 0.95) : sf_paired_ratio(point, base, 0.95);
        double unseen =
            point == base ? 0 : sf_unseen_error(series, point, figure.value * base->n / point->n);
        double enough = fmax(*(const double *)precision, FUTILE * unseen);
        if (!(figure.high - figure.low <= 2 * enough * figure.value))
            return false;
    }
    return experiment->matured;
}
