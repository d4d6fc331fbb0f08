#include "model/plateau.h"

#include "model/solver.h"
#include "model/statistics.h"

/* Differences in the log of throughput. */
static const double BAND = 0.05;
static const double NOISY_BAND = 0.1;
static const double ALMOST_THERE = 0.02;
/* No value is taken to be more precise than this, so that two exact fits tie. */
static const double LEAST_NOISE = 0.001;

/* A level lasts for this factor in N at least. */
static const double LEAST_SPAN = 1.5;

enum {
    LEAST_SIZES = 3,
    LEAST_SIZES_OF_KNEE = 4,
    LEAST_SIZES_OF_DECLINE = 4
};

static double mean_level(const SfSample *first, const SfSample *last)
{
    double sum = 0;
    for (const SfSample *s = first; s <= last; s++)
        sum += log(s->speedup);
    return sum / (double)(last - first + 1);
}

/* Noise seldom puts so many values in order, so this is the far side of a gentle peak. */
static bool ends_in_decline(const SfCurve *curve)
{
    const SfSample *last = sf_curve_last(curve);
    const SfSample *top = last;
    while (top > curve->samples && top[-1].speedup > top->speedup)
        top--;
    return last - top + 1 >= LEAST_SIZES_OF_DECLINE && log(top->speedup / last->speedup) > BAND;
}

const SfSample *sf_find_plateau(const SfNoise *noise)
{
    const SfSample *last = sf_curve_last(noise->curve);
    double band = exp(CLAMP(4 * sf_noise_at(noise, last), BAND, NOISY_BAND));
    const SfSample *first = last;
    double low = last->speedup;
    double high = low;
    for (; first > noise->curve->samples; first--) {
        low = fmin(low, first[-1].speedup);
        high = fmax(high, first[-1].speedup);
        if (high > band * low)
            break;
    }
    /* A wide band also holds the end of the rise. */
    if (first < last && log(first->speedup) < mean_level(first + 1, last) - BAND)
        first++;
    bool lasts = last - first + 1 >= LEAST_SIZES && last->n >= LEAST_SPAN * first->n;
    return lasts && !ends_in_decline(noise->curve) ? first : NULL;
}

/* The first sample that is about as high as the mean of those after it. */
static const SfSample *top_of_rise(const SfCurve *curve)
{
    const SfSample *top = sf_curve_last(curve);
    double sum = 0;
    for (const SfSample *s = top; s >= curve->samples; s--) {
        double level = log(s->speedup);
        double later = (double)(sf_curve_last(curve) - s);
        if (later > 0 && level > sum / later - ALMOST_THERE)
            top = s;
        sum += level;
    }
    return top;
}

static bool is_level_from(const SfNoise *noise, const SfSample *start)
{
    const SfSample *last = sf_curve_last(noise->curve);
    if (last->n < LEAST_SPAN * start->n)
        return false;
    ptrdiff_t half = (last - start + 1) / 2;
    double drift = mean_level(last - half + 1, last) - mean_level(start, start + half - 1);
    double chance = 2 * sf_noise_at(noise, last) / sqrt((double)half);
    return fabs(drift) < CLAMP(chance, BAND, NOISY_BAND);
}

static double knee_rss(const SfCurve *curve, const SfSample *start)
{
    SfProblem rise = {.samples = curve->samples, .count = (size_t)(start - curve->samples)};
    SfTerms terms = sf_solve(&rise, &SF_AMDAHL_FAMILY).terms;
    double level = mean_level(start, sf_curve_last(curve));
    double rss = 0;
    for (const SfSample *s = curve->samples; s <= sf_curve_last(curve); s++)
        rss += sf_square(log(s->speedup) - fmin(log(sf_terms_speedup(terms, s->n)), level));
    return rss;
}

SfKnee sf_fit_knee(const SfNoise *noise)
{
    const SfCurve *curve = noise->curve;
    SfKnee knee = {NULL, INFINITY};
    if (curve->count < LEAST_SIZES_OF_KNEE || ends_in_decline(curve))
        return knee;
    size_t top = (size_t)(top_of_rise(curve) - curve->samples);
    for (size_t i = MAX(top, 2) - 1; i <= top + 1 && i < curve->count; i++) {
        const SfSample *start = &curve->samples[i];
        double rss = is_level_from(noise, start) ? knee_rss(curve, start) : INFINITY;
        if (rss < knee.rss && rss < (double)curve->count * sf_square(NOISY_BAND))
            knee = (SfKnee){start, rss};
    }
    return knee;
}

double sf_knee_log_odds(const SfCurve *curve, SfKnee knee, double rival_rss)
{
    if (!knee.start)
        return -INFINITY;
    double least = (double)curve->count * sf_square(LEAST_NOISE);
    return ((double)curve->count - SF_TERMS) / 2 * log((rival_rss + least) / (knee.rss + least));
}
