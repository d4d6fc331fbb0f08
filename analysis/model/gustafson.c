/* Least squares on logs, of S = g (n - s(n - 1)). For any s the best g is a mean. */
#include "model/gustafson.h"

#include "model/laws.h"
#include "model/statistics.h"

enum {
    TERMS = 2,
    MOST_STEPS = 50
};

static const double CONVERGED = 1e-10;
/* The furthest that one step may move the log of the last size's speed-up. */
static const double LONGEST_STEP = 1;

/* The unknown is the log of the law's speed-up at the last size, which keeps every size positive.
 */
static double serial_of(const SfCurve *curve, double reach)
{
    return sf_gustafson_serial(exp(reach), sf_curve_last(curve)->n / curve->samples[0].n);
}

/* The problem made linear near one value of the unknown. Slopes and residuals are centred. */
typedef struct {
    double offset; /* log g */
    double *residuals;
    double *slopes;
    double slope_squares;
    double step; /* to the best value */
} Linear;

static void linearise(const SfCurve *curve, double reach, Linear *linear)
{
    double serial = serial_of(curve, reach);
    double first_n = curve->samples[0].n;
    double count = (double)curve->count;
    double mean_slope = 0;
    linear->offset = 0;
    for (size_t i = 0; i < curve->count; i++) {
        const SfSample *sample = &curve->samples[i];
        double part = (sample->n - first_n) / (sf_curve_last(curve)->n - first_n);
        double fitted = sf_gustafson_speedup(serial, sample->n / first_n);
        linear->residuals[i] = log(sample->speedup / fitted);
        linear->slopes[i] = part * exp(reach) / fitted;
        linear->offset += linear->residuals[i] / count;
        mean_slope += linear->slopes[i] / count;
    }
    double products = 0;
    linear->slope_squares = 0;
    for (size_t i = 0; i < curve->count; i++) {
        linear->residuals[i] -= linear->offset;
        linear->slopes[i] -= mean_slope;
        products += linear->slopes[i] * linear->residuals[i];
        linear->slope_squares += sf_square(linear->slopes[i]);
    }
    linear->step = products / linear->slope_squares;
}

/* Of the unknown: the larger of what the residuals and the samples' own errors ask for. */
static double half_width(const SfCurve *curve, const Linear *linear, const SfMisfit *misfit)
{
    double measured = 0;
    for (size_t i = 0; i < curve->count; i++)
        measured += sf_square(linear->slopes[i]) * sf_own_variance(curve, i);
    return fmax(sf_scatter_t(curve, TERMS, misfit) * misfit->scatter / sqrt(linear->slope_squares),
                sf_student_t(SF_CONFIDENCE, curve->df) * sqrt(measured) / linear->slope_squares);
}

SfFitQuality sf_fit_gustafson(const SfCurve *curve, const SfShape *shape, SfFit *fit)
{
    SfFitQuality quality = {.plateau = shape->plateau};
    if (curve->count == 2)
        fit->gustafson_serial = curve->samples[1].point->serial_fraction;
    if (curve->count <= 2)
        return quality;

    g_autofree double *rows = g_new(double, 2 * curve->count);
    Linear linear = {.residuals = rows, .slopes = rows + curve->count};
    double reach = log(sf_curve_last(curve)->speedup);
    linearise(curve, reach, &linear);
    for (int i = 0; i < MOST_STEPS && fabs(linear.step) > CONVERGED; i++) {
        reach += CLAMP(linear.step, -LONGEST_STEP, LONGEST_STEP);
        linearise(curve, reach, &linear);
    }
    quality.misfit = sf_judge_residuals(curve, linear.residuals, TERMS);
    /* The law has one fraction for all sizes, and is a straight line. */
    bool bent = shape->rising_from || shape->cliff || shape->stepped;
    quality.poor = quality.misfit.poor || !isfinite(quality.misfit.rss) ||
                   (bent && quality.misfit.worst > SF_FIT_TOLERANCE);
    fit->lack_of_fit = sf_lack_of_fit(&quality.misfit, quality.poor);
    if (quality.poor)
        return quality;

    double width = half_width(curve, &linear, &quality.misfit);
    fit->model = SF_MODEL_GUSTAFSON;
    fit->gustafson_serial = (SfEstimate){serial_of(curve, reach), serial_of(curve, reach + width),
                                         serial_of(curve, reach - width)};
    fit->gustafson_n = curve->samples[0].n;
    fit->gustafson_throughput = exp(linear.offset) * curve->samples[0].point->throughput.value;
    quality.stable =
        fit->gustafson_serial.low > 0 && fit->gustafson_serial.high < 1 && !shape->rising_from;
    return quality;
}
