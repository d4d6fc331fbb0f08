#include "model/misfit.h"

#include "model/statistics.h"

/* With too few sizes to show a pattern in the residuals, scatter beyond this is not noise. */
static const double USELESS_SCATTER = 0.25;
static const size_t SIZES_FOR_PATTERN = 20;
/* Residuals below this are arithmetic, and no test of them means anything. */
static const double ROUNDING = 1e-6;

/* Durbin and Watson's test of whether neighbouring residuals agree, as those of a wrong shape do.
 */
static double pattern_p_value(const double *residuals, size_t count, double rss, int terms)
{
    double step_squares = 0;
    for (size_t i = 1; i < count; i++)
        step_squares += sf_square(residuals[i] - residuals[i - 1]);
    double expected = 2 + 2 * (terms - 1) / (double)count;
    double z = (step_squares / rss - expected) * sqrt((double)count) / 2;
    return erfc(-z / G_SQRT2) / 2;
}

/* The F test of the residuals against the samples' own errors; NaN if they have none. */
static double repeats_p_value(const SfCurve *curve, double rss, double df)
{
    if (curve->df == 0)
        return NAN;
    double variances = 0;
    double variance_squares = 0;
    for (size_t i = 0; i < curve->count; i++) {
        variances += sf_square(curve->samples[i].error);
        variance_squares += sf_square(sf_square(curve->samples[i].error));
    }
    double count = (double)curve->count;
    /* Satterthwaite: where a few sizes hold most of the noise, fewer residuals count. */
    double evenness = sf_square(variances) / variance_squares / count;
    return sf_f_tail(rss / df / (variances / count), fmax(df * evenness, 1), curve->df);
}

SfMisfit sf_judge_residuals(const SfCurve *curve, const double *residuals, int terms)
{
    SfMisfit misfit = {.test = "repeats", .worst_n = curve->samples[0].n};
    for (size_t i = 0; i < curve->count; i++) {
        misfit.rss += sf_square(residuals[i]);
        if (fabs(residuals[i]) > misfit.worst) {
            misfit.worst = fabs(residuals[i]);
            misfit.worst_n = curve->samples[i].n;
            misfit.worst_is_low = residuals[i] < 0;
        }
    }
    double df = fmax((double)curve->count - terms, 1);
    misfit.scatter = sqrt(misfit.rss / df);
    misfit.typical = sqrt(misfit.rss / (double)curve->count);
    misfit.p_value = repeats_p_value(curve, misfit.rss, df);
    bool proven = misfit.beyond_noise = misfit.p_value < SF_MISFIT_SIGNIFICANCE;

    /* Another tool's repeats may share an offset, so exceeding their noise is not proof. */
    if (curve->df == 0 || (proven && !curve->paired)) {
        misfit.test = "pattern";
        misfit.p_value = pattern_p_value(residuals, curve->count, misfit.rss, terms);
        proven = misfit.p_value < SF_MISFIT_SIGNIFICANCE;
        if (!proven && curve->count < SIZES_FOR_PATTERN && misfit.scatter > USELESS_SCATTER) {
            misfit.test = "scatter";
            misfit.p_value = NAN;
            proven = true;
        }
    }
    misfit.poor = proven && misfit.worst > SF_FIT_TOLERANCE;
    return misfit;
}

SfMisfit sf_misfit(const SfCurve *curve, const SfFamily *family)
{
    SfProblem problem = {.samples = curve->samples, .count = curve->count};
    SfTerms terms = sf_solve(&problem, family).terms;
    g_autofree double *residuals = g_new(double, curve->count);
    for (size_t i = 0; i < curve->count; i++)
        residuals[i] = sf_problem_row(&problem, i, terms).residual;
    return sf_judge_residuals(curve, residuals, family->count);
}

SfLackOfFit sf_lack_of_fit(const SfMisfit *misfit, bool poor)
{
    bool by_shape = poor && !misfit->poor;
    return (SfLackOfFit){.test = by_shape ? "shape" : misfit->test,
                         .p_value = by_shape || misfit->worst < ROUNDING ? NAN : misfit->p_value,
                         .scatter = misfit->typical,
                         .worst = expm1(misfit->worst_is_low ? -misfit->worst : misfit->worst),
                         .worst_n = misfit->worst_n,
                         .poor = poor};
}

double sf_scatter_t(const SfCurve *curve, int terms, const SfMisfit *misfit)
{
    double df = (double)curve->count - terms;
    /* Residuals that agree with measured noise are not the only evidence of their own size. */
    if (df > 0 && curve->paired && !misfit->beyond_noise)
        df += curve->df;
    return sf_student_t(SF_CONFIDENCE, df);
}
