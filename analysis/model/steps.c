#include "model/steps.h"

/* Differences in the log of throughput. Smaller ones are not worth naming, however certain. */
static const double NOTABLE = 0.1;
static const double LARGE = 0.4;
static const double NOTABLE_AT_BOUNDARY = 0.05;

/* Widens the margin for noise, since the trends have some too. */
static const double TREND_DOUBT = 1.5;

/* Across a wider factor in N, a jump cannot be told from a slope. */
static const double WIDEST_GAP = 2.5;

enum {
    LEAST_SIZES = 5,
    TREND_GAPS = 3 /* over which the trend on each side of a step is taken */
};

/* The most that the samples before `sample` lead one to expect of it. */
static double foreseen(const SfCurve *curve, const SfSample *sample)
{
    bool was_rising = sample - 1 == curve->samples || sample[-1].speedup > sample[-2].speedup;
    return sample[-1].speedup * (was_rising ? sample->n / sample[-1].n : 1);
}

/* One stray value also makes a steep fall, but its other neighbour does not bear it out. */
static bool fall_lasts(const SfCurve *curve, const SfSample *top)
{
    double midway = sqrt(top[0].speedup * top[1].speedup);
    bool high_before = top == curve->samples || foreseen(curve, top) > midway;
    bool low_after = top + 1 == sf_curve_last(curve) || top[2].speedup < midway;
    return high_before && low_after;
}

/* Whatever its parameters, the USL has X(N2)/X(N1) >= (N1-1)/(N2-1). */
double sf_cliff_depth(const SfNoise *noise, const SfSample *top)
{
    if (top->n <= 1 || top[1].speedup >= top->speedup)
        return 0;
    double depth = sf_sure_shortfall(noise, top, top + 1, (top->n - 1) / (top[1].n - 1));
    /* A large fall need only exceed the noise. */
    bool notable =
        depth > NOTABLE || (depth > 0 && depth + sf_noise_margin(noise, top, top + 1) > LARGE);
    return notable && fall_lasts(noise->curve, top) ? depth : 0;
}

const char *sf_boundary_after(const SfSeries *series, const SfSample *sample)
{
    const char *kind = NULL;
    for (guint i = 0; i < series->boundaries->len; i++) {
        const SfBoundary *boundary = &g_array_index(series->boundaries, SfBoundary, i);
        if (boundary->n >= sample->n && boundary->n < sample[1].n)
            kind = boundary->kind;
    }
    return kind;
}

/* The power of N from one sample to another. */
static double slope(const SfSample *from, const SfSample *to)
{
    return log(to->speedup / from->speedup) / log(to->n / from->n);
}

/* The powers of N that the two sides of a gap lead one to expect across it. */
typedef struct {
    double least;
    double most;
} Trend;

/* Before the first size, the trend is the ideal one. */
static Trend trend_around(const SfCurve *curve, const SfSample *from)
{
    const SfSample *to = from + 1;
    const SfSample *start = from - MIN(from - curve->samples, TREND_GAPS);
    const SfSample *end = to + MIN(sf_curve_last(curve) - to, TREND_GAPS);
    const double slopes[] = {start < from ? slope(start, from) : 1,
                             start < from ? slope(from - 1, from) : 1, slope(to, to + 1),
                             slope(to, end)};
    /* A step up must rise, and a step down must fall short of linear. */
    Trend trend = {1, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(slopes); i++)
        trend = (Trend){fmin(trend.least, slopes[i]), fmax(trend.most, slopes[i])};
    return trend;
}

/* How far, in logs, `to` lies outside what the trend makes of `from`; 0 if within. */
static double departure(Trend trend, const SfSample *from, const SfSample *to)
{
    double seen = slope(from, to);
    return (seen - CLAMP(seen, trend.least, trend.most)) * log(to->n / from->n);
}

/*
 * A smooth curve's slope lies between those on its two sides. One stray value breaks that too, so
 * the jump must still show when either of its ends is skipped.
 */
static double jump_after(const SfNoise *noise, const SfSample *from, double notable)
{
    const SfCurve *curve = noise->curve;
    const SfSample *to = from + 1;
    if (to == sf_curve_last(curve) || curve->count < LEAST_SIZES || to->n > WIDEST_GAP * from->n)
        return 0;
    Trend trend = trend_around(curve, from);
    double jump = departure(trend, from, to);
    if (!(fabs(jump) > notable + TREND_DOUBT * sf_noise_margin(noise, from, to)))
        return 0;
    /* Skipping a stray value leaves the trend of the side that it is not on. */
    double after = slope(to, to + 1);
    double before = from > curve->samples ? slope(from - 1, from) : 1;
    bool stray_to = departure((Trend){before, before}, from, to + 1) / jump < 0.5;
    bool stray_from =
        from > curve->samples && departure((Trend){after, after}, from - 1, to) / jump < 0.5;
    return stray_to || stray_from ? 0 : jump;
}

/* A rise straight after a drop is only the way back from a low value. */
static bool undoes_last(const GArray *steps, const SfStep *step)
{
    return steps->len > 0 && step->change > 0 &&
           g_array_index(steps, SfStep, steps->len - 1).to_n == step->from_n;
}

void sf_find_steps(const SfSeries *series, const SfNoise *noise, bool from_first, GArray *steps)
{
    const SfCurve *curve = noise->curve;
    for (const SfSample *s = curve->samples; s < sf_curve_last(curve); s++) {
        SfStep step = {s->n, s[1].n, 0, sf_cliff_depth(noise, s) > 0, sf_boundary_after(series, s)};
        if (step.cliff)
            step.change = s[1].speedup / s->speedup - 1;
        else if (from_first || s > curve->samples)
            step.change =
                expm1(jump_after(noise, s, step.boundary ? NOTABLE_AT_BOUNDARY : NOTABLE));
        if (step.change != 0 && !undoes_last(steps, &step))
            g_array_append_val(steps, step);
    }
}
