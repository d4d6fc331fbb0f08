#include "model/misfit.h"

#include "model/statistics.h"

/* With too few sizes to show a pattern in the residuals, scatter beyond this is not noise. */
static const double USELESS_SCATTER = 0.25;
static const double SIZES_FOR_PATTERN = 20;
static const double SIGNIFICANCE = 0.01;
static const double NORMAL_99 = 2.33;
/* How much better, in RSS, a rise and a level must fit than the USL. */
static const double KNEE_ADVANTAGE = 10;

/* Durbin and Watson's test at 1%: neighbouring residuals agree, as those of a wrong shape do. */
static bool residuals_run(double step_squares, double rss, double count, int terms)
{
    return step_squares / rss < 2 + 2 * (terms - 1) / count - NORMAL_99 * 2 / sqrt(count);
}

SfMisfit sf_misfit(const SfCurve *curve, const SfFamily *family)
{
    SfProblem problem = {curve->samples, curve->count, SF_LOSS_RELATIVE};
    SfSolution solution = sf_solve(&problem, family);
    SfMisfit misfit = {.rss = solution.rss};
    double step_squares = 0;
    double previous = 0;
    double variances = 0;
    double variance_squares = 0;
    for (size_t i = 0; i < curve->count; i++) {
        double residual = sf_problem_row(&problem, i, solution.terms).residual;
        if (fabs(residual) > misfit.worst) {
            misfit.worst = fabs(residual);
            misfit.worst_n = curve->samples[i].n;
        }
        step_squares += i > 0 ? sf_square(residual - previous) : 0;
        previous = residual;
        variances += sf_square(curve->samples[i].error);
        variance_squares += sf_square(sf_square(curve->samples[i].error));
    }
    double count = (double)curve->count;
    double df = fmax(count - family->count, 1);
    if (curve->df > 0) {
        /* Satterthwaite: where a few sizes hold most of the noise, fewer residuals count. */
        double evenness = sf_square(variances) / variance_squares / count;
        double f = solution.rss / df / (variances / count);
        misfit.beyond_noise = sf_f_tail(f, fmax(df * evenness, 1), curve->df) < SIGNIFICANCE;
    }

    /* Another tool's repeats may share an offset, so exceeding their noise is not proof. */
    bool systematic = residuals_run(step_squares, solution.rss, count, family->count) ||
                      (count < SIZES_FOR_PATTERN && solution.rss / df > sf_square(USELESS_SCATTER));
    bool proven = curve->df > 0 ? misfit.beyond_noise && (curve->paired || systematic) : systematic;
    misfit.poor = proven && misfit.worst > SF_FIT_TOLERANCE;
    return misfit;
}

/* The RSS of Amdahl's law up to the plateau and a level line along it. */
static double knee_rss(const SfCurve *curve, const SfSample *plateau)
{
    size_t start = (size_t)(plateau - curve->samples);
    double sum = 0;
    double squares = 0;
    for (size_t i = start; i < curve->count; i++) {
        double level = log(curve->samples[i].speedup / plateau->speedup);
        sum += level;
        squares += sf_square(level);
    }
    SfProblem rise = {curve->samples, start + 1, SF_LOSS_RELATIVE};
    return sf_solve(&rise, &SF_AMDAHL_FAMILY).rss + squares -
           sf_square(sum) / (double)(curve->count - start);
}

bool sf_shape_breaks_usl(const SfCurve *curve, const SfShape *shape, const SfMisfit *usl)
{
    if (shape->cliff || shape->far_superlinear)
        return true;
    return shape->plateau && usl->worst > SF_FIT_TOLERANCE &&
           KNEE_ADVANTAGE * knee_rss(curve, shape->plateau) < usl->rss;
}
