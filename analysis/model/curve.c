#include "model/curve.h"

#include "model/rate.h"

static SfRate rate_of(const SfCurve *curve, const SfPoint *point)
{
    if (curve->paired && curve->count > 0)
        return sf_rate_ratio(point, curve->samples[0].point, NULL);
    return sf_rate(point, NULL);
}

/* Drift cancels in a pair, so the baseline's part of the noise is at most that of the best pair. */
static void bound_baseline_error(SfCurve *curve)
{
    double least = NAN;
    for (size_t i = 1; i < curve->count; i++)
        least = fmin(least, curve->samples[i].error);
    curve->samples[0].error = least;
}

SfCurve sf_curve_of(const SfSeries *series)
{
    SfCurve curve = {.samples = g_new0(SfSample, series->points->len + 1)};
    bool all_have_errors = true;
    double least_df = INFINITY;
    for (guint i = 0; i < series->points->len; i++) {
        const SfPoint *point = sf_point_at(series, i);
        if (point->oversubscribed || !(point->speedup.value > 0))
            continue;
        if (curve.count == 0)
            curve.paired = sf_point_is_paired(point);
        SfRate rate = rate_of(&curve, point);
        curve.samples[curve.count++] =
            (SfSample){point->n, point->speedup.value, rate.error, point};
        all_have_errors = all_have_errors && isfinite(rate.error);
        least_df = fmin(least_df, rate.df);
        curve.df += rate.df;
        curve.set_aside = fmax(curve.set_aside, rate.set_aside);
        curve.tainted = curve.tainted || rate.tainted;
    }
    if (curve.paired) {
        curve.df = least_df; /* all sizes share the same blocks */
        bound_baseline_error(&curve);
    }
    if (!all_have_errors)
        curve.df = 0;
    return curve;
}

void sf_curve_clear(SfCurve *curve)
{
    g_clear_pointer(&curve->samples, g_free);
}
