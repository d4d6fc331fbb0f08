#include "model/curve.h"

#include "model/rate.h"
#include "model/statistics.h"

enum {
    MOST_SAMPLES = 2000
};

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

/* What two speed-ups' errors have in common, and their ratio's has not, is the baseline's. */
static double shared_variance(const SfCurve *curve)
{
    double sum = 0;
    for (size_t i = 2; i < curve->count; i++) {
        const SfSample *s = &curve->samples[i];
        double apart = sf_rate_ratio(s->point, s[-1].point, NULL).error;
        sum += (sf_square(s->error) + sf_square(s[-1].error) - sf_square(apart)) / 2;
    }
    double mean = fmax(sum / ((double)curve->count - 2), 0);
    return fmin(mean, sf_square(curve->samples[0].error));
}

/* The middle sample, moved to the geometric mean of them all. */
static SfSample pool(const SfSample *samples, size_t count)
{
    SfSample pooled = samples[count / 2];
    double levels = 0;
    double variances = 0;
    for (size_t i = 0; i < count; i++) {
        levels += log(samples[i].speedup);
        variances += sf_square(samples[i].error);
    }
    pooled.speedup = exp(levels / (double)count);
    pooled.error = sqrt(variances) / (double)count;
    return pooled;
}

/* Keeps the time of everything after this bounded. The first and last sizes stay as they are. */
static void pool_neighbours(SfCurve *curve)
{
    SfSample *samples = curve->samples;
    size_t last = curve->count - 1;
    double span = pow(samples[last].n / samples[0].n, 1.0 / MOST_SAMPLES);
    size_t kept = 1;
    for (size_t start = 1; start < last;) {
        size_t end = start + 1;
        while (end < last && samples[end].n <= span * samples[start].n)
            end++;
        samples[kept++] = pool(samples + start, end - start);
        start = end;
    }
    samples[kept] = samples[last];
    curve->count = kept + 1;
}

SfCurve sf_curve_of(const SfSeries *series)
{
    SfCurve curve = {.samples = g_new0(SfSample, series->points->len + 1),
                     .weak = series->weak,
                     .timed = series->timed,
                     .whole = true};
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
        curve.whole = curve.whole && point->n == floor(point->n);
        curve.set_aside = fmax(curve.set_aside, rate.set_aside);
        curve.tainted = curve.tainted || rate.tainted;
    }
    if (curve.paired) {
        curve.df = least_df; /* all sizes share the same blocks */
        bound_baseline_error(&curve);
        curve.shared_variance = shared_variance(&curve);
    }
    if (!all_have_errors)
        curve.df = 0;
    if (curve.count > MOST_SAMPLES)
        pool_neighbours(&curve);
    return curve;
}

SfCurve sf_curve_part(const SfCurve *curve, const SfSample *first, size_t count)
{
    SfCurve part = *curve;
    part.samples = g_memdup2(first, count * sizeof *first);
    part.count = count;
    for (size_t i = 0; i < count; i++)
        part.samples[i].speedup /= first->speedup;
    /* The errors are no longer those of ratios to the first sample. */
    part.paired = curve->paired && first == curve->samples;
    return part;
}

double sf_size_between(const SfCurve *curve, double one, double other)
{
    double low = fmin(one, other);
    double high = fmax(one, other);
    double middle = sqrt(low) * sqrt(high);
    if (curve->whole)
        middle = fmax(round(middle), floor(low) + 1);
    return middle > low && middle < high ? middle : NAN;
}

void sf_curve_clear(SfCurve *curve)
{
    g_clear_pointer(&curve->samples, g_free);
}
