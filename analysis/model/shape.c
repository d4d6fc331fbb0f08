#include "model/shape.h"

#include "model/laws.h"
#include "model/steps.h"

/* Differences in the log of throughput. Smaller ones are not worth naming, however certain. */
static const double NOTABLE = 0.02;
static const double FAR = 0.2;

static bool is_slower(const SfNoise *noise, const SfSample *from, const SfSample *to)
{
    return log(from->speedup / to->speedup) > fmax(sf_noise_margin(noise, from, to), NOTABLE);
}

static void compare_with_baseline(const SfNoise *noise, SfShape *shape)
{
    const SfSample *base = noise->curve->samples;
    double most_excess = NOTABLE;
    for (const SfSample *s = base + 1; s <= sf_curve_last(noise->curve); s++) {
        if (s->speedup > shape->best->speedup)
            shape->best = s;
        if (is_slower(noise, base, s) && (!shape->slowest || s->speedup < shape->slowest->speedup))
            shape->slowest = s;
        double excess = log(s->speedup * base->n / s->n) - sf_noise_margin(noise, base, s);
        if (excess > most_excess) {
            most_excess = excess;
            shape->superlinear = s;
        }
    }
    shape->far_superlinear = most_excess > FAR;
}

static const SfSample *find_cliff(const SfNoise *noise)
{
    const SfSample *cliff = NULL;
    double deepest = 0;
    for (const SfSample *s = noise->curve->samples; s < sf_curve_last(noise->curve); s++) {
        double depth = sf_cliff_depth(noise, s);
        if (depth > deepest) {
            deepest = depth;
            cliff = s;
        }
    }
    return cliff;
}

/* The size whose serial fraction, at the top of its noise, most overpredicts the last size. */
static const SfSample *find_rise(const SfNoise *noise)
{
    const SfSample *base = noise->curve->samples;
    const SfSample *last = sf_curve_last(noise->curve);
    const SfSample *from = NULL;
    double (*implied)(double, double) =
        noise->curve->weak ? sf_gustafson_serial : sf_implied_serial;
    double (*law)(double, double) = noise->curve->weak ? sf_gustafson_speedup : sf_amdahl_speedup;
    double most = NOTABLE;
    for (const SfSample *s = base + 1; s < last; s++) {
        double serial = implied(s->speedup / exp(sf_noise_margin(noise, base, s)), s->n / base->n);
        double expected = law(fmax(serial, 0), last->n / base->n);
        double shortfall = sf_sure_shortfall(noise, base, last, expected);
        if (shortfall > most) {
            most = shortfall;
            from = s;
        }
    }
    return from;
}

SfShape sf_shape_of(const SfNoise *noise)
{
    const SfCurve *curve = noise->curve;
    SfShape shape = {.best = curve->samples,
                     .scatter = noise->scatter,
                     .cliff = find_cliff(noise),
                     .plateau = sf_find_plateau(noise),
                     .knee = sf_fit_knee(noise),
                     .rising_from = find_rise(noise)};
    compare_with_baseline(noise, &shape);
    shape.retrograde = is_slower(noise, shape.best, sf_curve_last(curve));
    shape.falls_from_start = shape.best == curve->samples && (shape.retrograde || shape.slowest);
    return shape;
}
