#include "model/stalls.h"

/* Fewer or less could be the machine's doing, and would not sway a verdict. */
static const double LEAST_STALLS = 3;
static const double LEAST_SHARE = 0.015;

SfStalls sf_series_stalls(const SfSeries *series)
{
    SfStalls worst = {0};
    double worst_share = LEAST_SHARE;
    for (guint i = 0; i < series->points->len; i++) {
        const SfPoint *point = sf_point_at(series, i);
        double count = 0;
        double stalled_s = 0;
        double measured_s = 0;
        for (guint t = 0; t < point->trials->len; t++) {
            const SfTrial *trial = sf_trial_at(point, t);
            count += trial->stall_s > 0;
            stalled_s += trial->stall_s;
            measured_s += trial->seconds;
        }
        if (count >= LEAST_STALLS && stalled_s > worst_share * measured_s) {
            worst = (SfStalls){point->n, stalled_s / count};
            worst_share = stalled_s / measured_s;
        }
    }
    return worst;
}
