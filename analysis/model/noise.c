#include "model/noise.h"

#include "model/solver.h"
#include "model/statistics.h"

/* With few sizes the residuals may be all shape, so they count as noise only up to this. */
static const double MOST_GUESSED_SCATTER = 0.1;
static const double SCATTER_DF = 30;
/* The median of |x| for a standard normal x. */
static const double MEDIAN_DEVIATION = 0.6745;

enum {
    SIZES_FOR_ROUGHNESS = 6
};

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
    SfProblem problem = {.samples = curve->samples, .count = curve->count};
    double df = fmax((double)curve->count - SF_TERMS, 1);
    double about_law = sqrt(sf_solve(&problem, &SF_USL_FAMILY).rss / df);
    return fmin(about_law,
                curve->count >= SIZES_FOR_ROUGHNESS ? roughness(curve) : MOST_GUESSED_SCATTER);
}

SfNoise sf_noise_of(const SfCurve *curve)
{
    double looks = fmax((double)curve->count - 1, 1);
    double df = curve->df > 0 ? curve->df : SCATTER_DF;
    return (SfNoise){curve, scatter_of(curve), sf_student_t(1 - (1 - SF_CONFIDENCE) / looks, df)};
}

double sf_noise_at(const SfNoise *noise, const SfSample *sample)
{
    return fmax(sample->error, noise->scatter);
}

double sf_noise_margin(const SfNoise *noise, const SfSample *from, const SfSample *to)
{
    bool measured_pair = noise->curve->paired && noise->scatter == 0;
    double from_error =
        measured_pair && from == noise->curve->samples ? 0 : sf_noise_at(noise, from);
    return noise->t * hypot(from_error, sf_noise_at(noise, to));
}

double sf_sure_shortfall(const SfNoise *noise, const SfSample *from, const SfSample *to,
                         double expected)
{
    return log(expected * from->speedup / to->speedup) - sf_noise_margin(noise, from, to);
}
