#include "model/shape.h"

#include "model/laws.h"
#include "model/solver.h"
#include "model/statistics.h"

/* Differences in the log of throughput. Smaller ones are not worth naming, however certain. */
static const double NOTABLE = 0.02;
static const double NOTABLE_CLIFF = 0.1;
static const double FAR = 0.2;
static const double PLATEAU_BAND = 0.05;
static const double NOISY_PLATEAU_BAND = 0.1;

static const double PLATEAU_SPAN = 1.5;
/* With few sizes the residuals may be all shape, so they count as noise only up to this. */
static const double MOST_GUESSED_SCATTER = 0.1;
static const double SCATTER_DF = 30;
/* The median of |x| for a standard normal x. */
static const double MEDIAN_DEVIATION = 0.6745;

enum {
    SIZES_FOR_ROUGHNESS = 6,
    PLATEAU_SIZES = 3
};

typedef struct {
    const SfCurve *curve;
    double scatter; /* the least standard error of a sample */
    double t;       /* allows for looking at every size */
} Noise;

/* The noise that shows in how far each sample lies from the line through its neighbours. */
static double roughness(const SfCurve *curve)
{
    size_t count = curve->count - 2;
    g_autofree double *deviations = g_new(double, count);
    for (size_t i = 0; i < count; i++) {
        const SfSample *s = &curve->samples[i];
        double part = log(s[1].n / s[0].n) / log(s[2].n / s[0].n);
        double off = log(s[1].speedup / s[0].speedup) - part * log(s[2].speedup / s[0].speedup);
        deviations[i] = fabs(off) / sqrt(1 + sf_square(part) + sf_square(1 - part));
    }
    return sf_median(deviations, count) / MEDIAN_DEVIATION;
}

/* Another tool's values have no errors, or errors that miss whatever their repeats share. */
static double scatter_of(const SfCurve *curve)
{
    if (curve->count < SF_TERMS || (curve->paired && curve->df > 0))
        return 0;
    SfProblem problem = {curve->samples, curve->count, SF_LOSS_RELATIVE};
    double df = fmax((double)curve->count - SF_TERMS, 1);
    double about_law = sqrt(sf_solve(&problem, &SF_USL_FAMILY).rss / df);
    return fmin(about_law,
                curve->count >= SIZES_FOR_ROUGHNESS ? roughness(curve) : MOST_GUESSED_SCATTER);
}

static Noise noise_of(const SfCurve *curve)
{
    double looks = fmax((double)curve->count - 1, 1);
    double df = curve->df > 0 ? curve->df : SCATTER_DF;
    return (Noise){curve, scatter_of(curve), sf_student_t(1 - (1 - SF_CONFIDENCE) / looks, df)};
}

static double error_of(const Noise *noise, const SfSample *sample)
{
    return fmax(sample->error, noise->scatter);
}

/* How far noise alone could move the log of the ratio of two samples. */
static double margin(const Noise *noise, const SfSample *from, const SfSample *to)
{
    bool measured_pair = noise->curve->paired && noise->scatter == 0;
    double from_error = measured_pair && from == noise->curve->samples ? 0 : error_of(noise, from);
    return noise->t * hypot(from_error, error_of(noise, to));
}

/* By how much, in logs, `to` is surely below `expected` times `from`. */
static double sure_shortfall(const Noise *noise, const SfSample *from, const SfSample *to,
                             double expected)
{
    return log(expected * from->speedup / to->speedup) - margin(noise, from, to);
}

static bool is_slower(const Noise *noise, const SfSample *from, const SfSample *to)
{
    return log(from->speedup / to->speedup) > fmax(margin(noise, from, to), NOTABLE);
}

static void compare_with_baseline(const Noise *noise, SfShape *shape)
{
    const SfSample *base = noise->curve->samples;
    double most_excess = NOTABLE;
    for (const SfSample *s = base + 1; s <= sf_curve_last(noise->curve); s++) {
        if (s->speedup > shape->best->speedup)
            shape->best = s;
        if (is_slower(noise, base, s) && (!shape->slowest || s->speedup < shape->slowest->speedup))
            shape->slowest = s;
        double excess = log(s->speedup * base->n / s->n) - margin(noise, base, s);
        if (excess > most_excess) {
            most_excess = excess;
            shape->superlinear = s;
        }
    }
    shape->far_superlinear = most_excess > FAR;
}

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
static const SfSample *find_cliff(const Noise *noise)
{
    const SfSample *cliff = NULL;
    double steepest = NOTABLE_CLIFF;
    for (const SfSample *s = noise->curve->samples; s < sf_curve_last(noise->curve); s++) {
        if (s->n <= 1)
            continue;
        double excess = sure_shortfall(noise, s, s + 1, (s->n - 1) / (s[1].n - 1));
        if (excess > steepest && fall_lasts(noise->curve, s)) {
            steepest = excess;
            cliff = s;
        }
    }
    return cliff;
}

static const SfSample *find_plateau(const Noise *noise)
{
    const SfSample *last = sf_curve_last(noise->curve);
    double band = exp(CLAMP(4 * error_of(noise, last), PLATEAU_BAND, NOISY_PLATEAU_BAND));
    const SfSample *first = last;
    double low = last->speedup;
    double high = low;
    for (; first > noise->curve->samples; first--) {
        low = fmin(low, first[-1].speedup);
        high = fmax(high, first[-1].speedup);
        if (high > band * low)
            break;
    }
    return last - first + 1 >= PLATEAU_SIZES && last->n >= PLATEAU_SPAN * first->n ? first : NULL;
}

/* The size whose serial fraction, at the top of its noise, most overpredicts the last size. */
static const SfSample *find_rise(const Noise *noise)
{
    const SfSample *base = noise->curve->samples;
    const SfSample *last = sf_curve_last(noise->curve);
    const SfSample *from = NULL;
    double most = NOTABLE;
    for (const SfSample *s = base + 1; s < last; s++) {
        double serial = sf_implied_serial(s->speedup / exp(margin(noise, base, s)), s->n / base->n);
        double expected = sf_amdahl_speedup(fmax(serial, 0), last->n / base->n);
        double shortfall = sure_shortfall(noise, base, last, expected);
        if (shortfall > most) {
            most = shortfall;
            from = s;
        }
    }
    return from;
}

SfShape sf_shape_of(const SfCurve *curve)
{
    Noise noise = noise_of(curve);
    SfShape shape = {.best = curve->samples,
                     .cliff = find_cliff(&noise),
                     .plateau = find_plateau(&noise),
                     .rising_from = find_rise(&noise)};
    compare_with_baseline(&noise, &shape);
    shape.retrograde = is_slower(&noise, shape.best, sf_curve_last(curve));
    return shape;
}
