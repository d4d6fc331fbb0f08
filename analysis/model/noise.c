#include "model/noise.h"

#include "model/solver.h"
#include "model/statistics.h"

/* With few sizes the residuals may be all shape, so they count as noise only up to this. */
static const double MOST_GUESSED_SCATTER = 0.1;
static const double ROUGHNESS_DOUBT = 2;
static const double SCATTER_DF = 30;
/* How much noisier than the whole the larger sizes can be found. */
static const double MOST_GROWTH = 3;
/* The median of |x| for a standard normal x. */
static const double MEDIAN_DEVIATION = 0.6745;

enum {
    SIZES_FOR_ROUGHNESS = 6,
    SIZES_PAST_GUESSING = 12,
    LEAST_LATE_SIZES = 7
};

/* How far `s[1]` lies from the line through its neighbours, scaled to the noise of one sample. */
static double deviation(const SfSample *s)
{
    double part = log(s[1].n / s[0].n) / log(s[2].n / s[0].n);
    double off = log(s[1].speedup / s[0].speedup) - part * log(s[2].speedup / s[0].speedup);
    return fabs(off) / sqrt(1 + sf_square(part) + sf_square(1 - part));
}

/* The noise that those deviations show. */
static double roughness(const SfSample *samples, size_t sizes)
{
    size_t count = sizes - 2;
    g_autofree double *deviations = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        deviations[i] = deviation(&samples[i]);
    return sf_median(deviations, count) / MEDIAN_DEVIATION;
}

/* A bound on the noise of a curve too short for a median. */
static double most_roughness(const SfCurve *curve)
{
    double most = curve->count == SF_TERMS ? INFINITY : 0;
    for (size_t i = 0; i + 2 < curve->count; i++)
        most = fmax(most, deviation(&curve->samples[i]));
    return fmin(ROUGHNESS_DOUBT * most, MOST_GUESSED_SCATTER);
}

/* Another tool's values have no errors, or errors that miss whatever their repeats share. */
static double scatter_of(const SfCurve *curve)
{
    if (curve->count < SF_TERMS || (curve->paired && curve->df > 0))
        return 0;
    SfProblem problem = {.samples = curve->samples, .count = curve->count};
    double df = fmax((double)curve->count - SF_TERMS, 1);
    double about_law = sqrt(sf_solve(&problem, &SF_USL_FAMILY).rss / df);
    if (curve->count < SIZES_FOR_ROUGHNESS)
        return fmin(about_law, most_roughness(curve));
    return fmin(about_law, roughness(curve->samples, curve->count));
}

SfNoise sf_noise_of(const SfCurve *curve)
{
    double looks = fmax((double)curve->count - 1, 1);
    double df = curve->df > 0 ? curve->df : SCATTER_DF;
    SfNoise noise = {.curve = curve,
                     .scatter = scatter_of(curve),
                     .late_n = INFINITY,
                     .t = sf_student_t(1 - (1 - SF_CONFIDENCE) / looks, df)};
    size_t late = MAX(curve->count / 2, LEAST_LATE_SIZES);
    if (noise.scatter > 0 && curve->count > late) {
        const SfSample *first = curve->samples + curve->count - late;
        noise.late_n = first[1].n;
        noise.late_scatter =
            CLAMP(roughness(first, late), noise.scatter, MOST_GROWTH * noise.scatter);
    }
    if (curve->count < SIZES_PAST_GUESSING) {
        noise.scatter = fmin(noise.scatter, MOST_GUESSED_SCATTER);
        noise.late_scatter = fmin(noise.late_scatter, MOST_GUESSED_SCATTER);
    }
    return noise;
}

double sf_noise_at(const SfNoise *noise, const SfSample *sample)
{
    return fmax(sample->error, sample->n >= noise->late_n ? noise->late_scatter : noise->scatter);
}

double sf_noise_margin(const SfNoise *noise, const SfSample *from, const SfSample *to)
{
    bool measured_pair = noise->curve->paired && noise->scatter == 0;
    double from_error =
        measured_pair && from == noise->curve->samples ? 0 : sf_noise_at(noise, from);
    return noise->t * sqrt(sf_square(from_error) + sf_square(sf_noise_at(noise, to)));
}

double sf_sure_shortfall(const SfNoise *noise, const SfSample *from, const SfSample *to,
                         double expected)
{
    return log(expected * from->speedup / to->speedup) - sf_noise_margin(noise, from, to);
}
