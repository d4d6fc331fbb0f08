#include "model/fit.h"

#include "model/profile.h"
#include "model/statistics.h"

/* With three sizes and no errors, how close a simpler law must come to be named. */
static const double CLOSE_FOR_THREE = 0.03;

/* A linear law that leaves more than this times the RSS of Amdahl's is not named. */
static const double LINEAR_RSS_FACTOR = 4;
/* A serial fraction is called stable only if its interval spans less than this factor. */
static const double STABLE_SPAN = 3;

/* A miss of both these sizes, in logs and in units of the curve's own roughness, is no noise. */
static const double GROSS_MISS = 0.25;
static const double GROSS_SCATTERS = 12;

/* Logs of the odds on a knee against the USL. */
static const double KNEE_LIKELY = 0.5; /* a plateau in the data is not the top of a peak */
static const double KNEE_NAMED = 2;    /* it is a plateau, even if too noisy or short to show */
static const double KNEE_PROVEN = 3.5; /* the USL is ruled out */

/* How far each law misses the curve. */
typedef struct {
    SfMisfit linear;
    SfMisfit amdahl;
    SfMisfit usl;
} Misfits;

static SfFitted fit_family(const SfCurve *curve, const SfFamily *family, const SfMisfit *misfit,
                           SfLoss loss)
{
    SfFitted fitted = {.problem = {.samples = curve->samples,
                                   .count = curve->count,
                                   .loss = loss,
                                   .precise = true},
                       .terms = family->count,
                       .scatter_t = sf_scatter_t(curve, family->count, misfit),
                       .error_t = sf_student_t(SF_CONFIDENCE, curve->df),
                       .curve = curve,
                       .within_noise = curve->paired && curve->df > 0 && !misfit->beyond_noise};
    fitted.solution = sf_solve(&fitted.problem, family);
    sf_study_residuals(&fitted);
    return fitted;
}

static bool is_identified(const SfFitted *fitted)
{
    return fitted->solution.terms.at[0] > 0 && isfinite(fitted->solution.rss);
}

static SfEstimate gamma_of(const SfCurve *curve, const SfFitted *fitted)
{
    SfEstimate gamma = sf_profile_gamma(fitted);
    SfEstimate base = curve->samples[0].point->throughput;
    /* Paired speed-ups leave out the drift of the baseline itself. */
    double drift = curve->paired && curve->df > 0 ? log(base.high / base.value) : 0;
    double value = gamma.value * base.value;
    return (SfEstimate){value, value / exp(hypot(log(gamma.value / gamma.low), drift)),
                        value * exp(hypot(log(gamma.high / gamma.value), drift))};
}

/* With alpha above 1 nothing beats one worker. */
static double ceiling_of(double alpha)
{
    return alpha > 1 ? 1 : 1 / alpha;
}

static void set_usl(const SfCurve *curve, const SfFitted *usl, SfFit *fit)
{
    fit->alpha = sf_profile(usl, SF_PARAMETER_ALPHA);
    fit->beta = sf_profile(usl, SF_PARAMETER_BETA);
    fit->gamma = gamma_of(curve, usl);
}

static void set_limits(const SfFitted *usl, SfFit *fit)
{
    SfEstimate fall = sf_profile(usl, SF_PARAMETER_FALL);
    fit->peak_n = (SfEstimate){1 / sqrt(fall.value), 1 / sqrt(fall.high), 1 / sqrt(fall.low)};
    fit->ceiling = (SfEstimate){ceiling_of(fit->alpha.value), ceiling_of(fit->alpha.high),
                                ceiling_of(fit->alpha.low)};
}

/* A level explains the curve as well, so the data give no ground for a coherency cost or a peak. */
static void withdraw_peak(SfFit *fit)
{
    if (fit->model == SF_MODEL_USL) {
        fit->model = SF_MODEL_NONE;
        fit->ceiling = SF_UNKNOWN; /* the level is the ceiling, and 1/alpha lies far above it */
    }
    if (fit->beta.low > 0)
        fit->beta.low = 0;
    if (!isnan(fit->peak_n.value))
        fit->peak_n.value = fit->peak_n.high = INFINITY;
}

/* Amdahl's law cannot rise and then fall. */
static bool has_peak(const SfCurve *curve, const SfShape *shape)
{
    return shape->retrograde && shape->best != curve->samples;
}

/* The plain F test, which is more willing than beta's interval where HC3 has widened that. */
static bool beta_helps(const SfCurve *curve, const Misfits *misfits)
{
    double df = (double)curve->count - SF_TERMS;
    double f = (misfits->amdahl.rss - misfits->usl.rss) / (misfits->usl.rss / df);
    return f > sf_square(sf_student_t(SF_CONFIDENCE, df));
}

static bool amdahl_suffices(const SfCurve *curve, const SfShape *shape, const Misfits *misfits,
                            const SfFit *fit)
{
    const SfMisfit *amdahl = &misfits->amdahl;
    if (isnan(fit->amdahl_serial.value))
        return false;
    if (amdahl->worst <= SF_CLOSE_ENOUGH)
        return true;
    if (isnan(fit->beta.low))
        return amdahl->worst <= CLOSE_FOR_THREE;
    if (fit->beta.value == 0)
        return true;
    bool misses = amdahl->poor || (amdahl->worst > SF_FIT_TOLERANCE && beta_helps(curve, misfits));
    return fit->beta.low == 0 && !misses && !has_peak(curve, shape);
}

static bool linear_suffices(const Misfits *misfits, SfEstimate serial)
{
    const SfMisfit *linear = &misfits->linear;
    if (linear->worst <= SF_CLOSE_ENOUGH || serial.value == 0)
        return true;
    return serial.low == 0 && !linear->poor &&
           linear->rss < LINEAR_RSS_FACTOR * misfits->amdahl.rss;
}

static SfModel choose_model(const SfCurve *curve, const SfShape *shape, const Misfits *misfits,
                            const SfFit *fit)
{
    if (amdahl_suffices(curve, shape, misfits, fit))
        return linear_suffices(misfits, fit->amdahl_serial) ? SF_MODEL_LINEAR : SF_MODEL_AMDAHL;
    /* The USL has a term for each of three sizes, so they cannot test it. */
    return curve->count > SF_TERMS && !isnan(fit->beta.low) ? SF_MODEL_USL : SF_MODEL_NONE;
}

static void judge_amdahl(const SfCurve *curve, const SfMisfit *amdahl, const SfFit *fit,
                         SfFitQuality *quality)
{
    if (fit->model != SF_MODEL_AMDAHL)
        return;
    SfEstimate serial = fit->amdahl_serial;
    bool loose = amdahl->worst > SF_FIT_TOLERANCE;
    quality->amdahl_scatter = amdahl->typical;
    quality->hints_at_peak = loose && isfinite(fit->alpha.high) &&
                             fit->peak_n.value < SF_PEAK_REACH * sf_curve_last(curve)->n;
    /* A plateau that Amdahl's law follows only loosely has some other cause. */
    quality->stable = serial.high < fmin(1, STABLE_SPAN * serial.low) && !quality->hints_at_peak &&
                      !(quality->plateau && loose);
}

double sf_amdahl_limit(const SfCurve *curve, const SfFit *fit)
{
    double limit = fit->amdahl_gamma.value / fit->amdahl_serial.value /
                   curve->samples[0].point->throughput.value;
    for (size_t i = 0; i < curve->count; i++)
        limit = fmax(limit, curve->samples[i].speedup);
    return limit;
}

static SfEstimate seconds_of(const SfCurve *curve, const SfFitted *fitted, SfTerms mix)
{
    SfEstimate part = sf_profile_mix(fitted, mix);
    double base = curve->samples[0].point->throughput.value;
    return (SfEstimate){part.value / base, (part.low < 0 ? 0 : part.low) / base, part.high / base};
}

/* T = b + (a - b)/N + c(N - 1), in units of the baseline's time. */
static void split_seconds(const SfCurve *curve, const SfFitted *fitted, SfFit *fit)
{
    const double *terms = fitted->solution.terms.at;
    if (!curve->timed || terms[1] > terms[0])
        return;
    fit->serial_s = seconds_of(curve, fitted, (SfTerms){{0, 1, 0}});
    fit->parallel_s = seconds_of(curve, fitted, (SfTerms){{1, -1, 0}});
}

static void fit_two_sizes(const SfCurve *curve, SfFit *fit)
{
    const SfSample *base = curve->samples;
    SfEstimate serial = fit->amdahl_serial = base[1].point->serial_fraction;
    if (base->n == 1)
        fit->amdahl_gamma = base->point->throughput;
    if (!curve->timed || serial.value < 0 || serial.value > 1)
        return;
    double base_s = 1 / base->point->throughput.value;
    double work_s = base_s * base->n;
    double low = CLAMP(serial.low, 0, 1);
    double high = CLAMP(serial.high, 0, 1);
    fit->serial_s = (SfEstimate){base_s * serial.value, base_s * low, base_s * high};
    fit->parallel_s =
        (SfEstimate){work_s * (1 - serial.value), work_s * (1 - high), work_s * (1 - low)};
}

static bool shape_breaks_usl(const SfCurve *curve, const SfShape *shape, const SfMisfit *usl,
                             double knee_odds)
{
    if (shape->cliff || shape->far_superlinear)
        return true;
    if (!curve->paired && usl->worst > fmax(GROSS_MISS, GROSS_SCATTERS * shape->scatter))
        return true;
    return usl->worst > SF_FIT_TOLERANCE && (shape->stepped || knee_odds > KNEE_PROVEN);
}

/* For a curve that the USL describes. */
static void fit_laws(const SfCurve *curve, const SfShape *shape, SfLoss loss, bool knee_likely,
                     SfFit *fit, SfFitQuality *quality)
{
    g_auto(SfFitted) usl = fit_family(curve, &SF_USL_FAMILY, &quality->misfit, loss);
    quality->unidentified = !is_identified(&usl);
    if (quality->unidentified)
        return;
    set_usl(curve, &usl, fit);
    quality->unidentified = isinf(fit->alpha.high) && isinf(fit->beta.high);

    Misfits misfits = {sf_misfit(curve, &SF_LINEAR_FAMILY), sf_misfit(curve, &SF_AMDAHL_FAMILY),
                       quality->misfit};
    g_auto(SfFitted) amdahl = fit_family(curve, &SF_AMDAHL_FAMILY, &misfits.amdahl, loss);
    if (is_identified(&amdahl)) {
        fit->amdahl_serial = sf_profile(&amdahl, SF_PARAMETER_SERIAL);
        fit->amdahl_gamma = gamma_of(curve, &amdahl);
    }
    fit->model = choose_model(curve, shape, &misfits, fit);
    if ((fit->model == SF_MODEL_AMDAHL || fit->model == SF_MODEL_USL) && !isnan(fit->beta.low))
        set_limits(&usl, fit);
    if (fit->model == SF_MODEL_USL && !knee_likely)
        quality->plateau = NULL; /* the top of a peak is level too */
    if (quality->plateau)
        withdraw_peak(fit);
    if (fit->model != SF_MODEL_NONE)
        split_seconds(curve, fit->model == SF_MODEL_USL ? &usl : &amdahl, fit);
    judge_amdahl(curve, &misfits.amdahl, fit, quality);
}

SfFitQuality sf_fit_curve(const SfCurve *curve, const SfShape *shape, SfLoss loss, SfFit *fit)
{
    SfFitQuality quality = {.plateau = shape->plateau};
    if (curve->count == 2)
        fit_two_sizes(curve, fit);
    if (curve->count <= 2)
        return quality;

    quality.misfit = sf_misfit(curve, &SF_USL_FAMILY);
    double knee_odds = sf_knee_log_odds(curve, shape->knee, quality.misfit.rss);
    if (!quality.plateau && knee_odds > KNEE_NAMED)
        quality.plateau = shape->knee.start;
    quality.poor =
        quality.misfit.poor || shape_breaks_usl(curve, shape, &quality.misfit, knee_odds);
    if (quality.poor || curve->count > SF_TERMS)
        fit->lack_of_fit = sf_lack_of_fit(&quality.misfit, quality.poor);
    if (!quality.poor)
        fit_laws(curve, shape, loss, knee_odds > KNEE_LIKELY, fit, &quality);
    return quality;
}
