/* All of it works on the log of the speed-up. docs/analysis.md gives the method. */
#include "model/forecast.h"

#include "model/laws.h"
#include "model/statistics.h"

#include <float.h>

enum {
    LEANS = 3,           /* the USL is fitted with weights of 1, N^2 and N^4 */
    ANCHOR_SQUARINGS = 4 /* the anchor weighs sizes by N^16 */
};

/* How far real curves stray from a forecast: per doubling, and in units of their own scatter. */
static const double DRIFT = 0.35;
static const double EARLY_DRIFT_POWER = 0.7;
static const double SCATTERS = 3;
/* More drift where the sizes are too few to show any scatter. */
static const double DRIFT_OF_THREE = 0.5;
static const double DRIFT_OF_TWO = 0.8;
/* Between two measured sizes a curve has less room to stray. */
static const double INNER_DRIFT = 0.1;
/* The band grows no faster than this power of N. */
static const double STEEPEST = 1.1;
/* A plateau that has lasted this factor in N is expected to go on. */
static const double LASTING_PLATEAU = 2;

typedef struct {
    double n;
    double level;
    double error;    /* the half-width of the measurement itself */
    bool step_after; /* the curve jumps somewhere before the next knot */
} Knot;

struct SfForecast {
    double base; /* the log of the baseline's throughput */
    SfTerms laws[LEANS];
    bool gustafson; /* the fit's law stands in for these */
    bool lawful;    /* the law gives the shape between the knots, and below them */
    bool smooth;    /* the knots are too noisy to pass through */
    double noise;   /* the half-width that any one measurement has */
    double scatter; /* about the law, near the last size */
    double drift;
    double anchor;    /* the level at the last size */
    double trust;     /* how much of the laws' trend is carried past it */
    double top;       /* the level of the ceiling or peak that the fit claims; may be infinite */
    bool never_falls; /* one serial fraction accounts for the curve, and beta may be 0 */
    size_t count;
    Knot knots[];
};

typedef struct {
    double level;
    double below;
    double above;
} Band;

/* Not finite where the law is not positive. */
static double law_at(const SfForecast *forecast, const SfFit *fit, int lean, double n)
{
    if (forecast->gustafson)
        return log(sf_fit_throughput(fit, n)) - forecast->base;
    return log(sf_terms_speedup(forecast->laws[lean], n));
}

static const Knot *last_knot(const SfForecast *forecast)
{
    return &forecast->knots[forecast->count - 1];
}

/* The laws' mean change from the last size to `n`. */
static double trend_to(const SfForecast *forecast, const SfFit *fit, double n)
{
    double sum = 0;
    for (int lean = 0; lean < LEANS; lean++) {
        double change =
            law_at(forecast, fit, lean, n) - law_at(forecast, fit, lean, last_knot(forecast)->n);
        sum += isfinite(change) ? change : 0;
    }
    return sum / LEANS;
}

static double anchor_weight(const SfForecast *forecast, double n)
{
    double weight = n / last_knot(forecast)->n;
    for (int i = 0; i < ANCHOR_SQUARINGS; i++)
        weight *= weight;
    return weight;
}

/* The anchor averages the sizes that are close to the last, but none from before a step. */
static void set_anchor_and_scatter(SfForecast *forecast, const SfFit *fit, double terms)
{
    double offsets = 0;
    double anchor_weights = 0;
    double squares = 0;
    double weights = 0;
    bool stepped = false;
    for (size_t i = forecast->count; i-- > 0;) {
        const Knot *knot = &forecast->knots[i];
        double residual = knot->level - law_at(forecast, fit, 1, knot->n);
        double weight = sf_square(knot->n / last_knot(forecast)->n);
        squares += weight * sf_square(residual);
        weights += weight;
        stepped = stepped || knot->step_after;
        weight = stepped ? 0 : anchor_weight(forecast, knot->n);
        offsets += weight * residual;
        anchor_weights += weight;
    }
    double count = (double)forecast->count;
    forecast->anchor = law_at(forecast, fit, 1, last_knot(forecast)->n) + offsets / anchor_weights;
    forecast->scatter = sqrt(squares / weights * count / fmax(count - terms, 1));
}

/* A trend no larger than the scatter is half believed. */
static double trust_in_trend(const SfForecast *forecast, const SfEvidence *evidence,
                             const SfFit *fit)
{
    const SfSample *plateau = evidence->shape.plateau;
    double last_n = last_knot(forecast)->n;
    bool exact = forecast->lawful && evidence->quality.misfit.worst < SF_CLOSE_ENOUGH;
    if (plateau && last_n >= LASTING_PLATEAU * plateau->n && !exact)
        return 0;
    double trend = sf_square(trend_to(forecast, fit, 2 * last_n));
    return forecast->scatter > 0 ? trend / (trend + sf_square(forecast->scatter)) : 1;
}

static double claimed_top(const SfForecast *forecast, const SfEvidence *evidence, const SfFit *fit)
{
    double top = INFINITY;
    if (fit->model == SF_MODEL_USL)
        top = log(sf_fit_throughput(fit, fit->peak_n.value)) - forecast->base;
    else if (fit->model == SF_MODEL_AMDAHL && evidence->quality.stable)
        top = log(sf_amdahl_limit(evidence->curve, fit));
    else if (fit->model == SF_MODEL_AMDAHL && isfinite(fit->ceiling.value))
        top = log(fit->gamma.value * fit->ceiling.value) - forecast->base;
    return fmax(top, forecast->anchor);
}

static void set_knots(SfForecast *forecast, const SfEvidence *evidence)
{
    const SfCurve *curve = evidence->curve;
    double t = sf_student_t(SF_CONFIDENCE, curve->df);
    guint step = 0;
    forecast->count = curve->count;
    for (size_t i = 0; i < curve->count; i++) {
        const SfSample *sample = &curve->samples[i];
        SfEstimate measured = sample->point->throughput;
        bool steps = step < evidence->steps->len &&
                     g_array_index(evidence->steps, SfStep, step).from_n == sample->n;
        step += steps;
        double error = fmax(t * sample->error, log(measured.high / measured.value));
        forecast->knots[i] = (Knot){sample->n, log(sample->speedup), fmax(error, 0), steps};
    }
}

static void set_noise(SfForecast *forecast, const SfEvidence *evidence, const SfFit *fit)
{
    double worst = 0;
    for (size_t i = 0; i < forecast->count; i++) {
        const Knot *knot = &forecast->knots[i];
        worst = fmax(worst, fabs(knot->level - law_at(forecast, fit, 0, knot->n)));
    }
    bool tested = forecast->count > SF_TERMS;
    bool rivalled = evidence->shape.plateau && fit->model == SF_MODEL_NONE;
    bool fits = evidence->series->weak ? forecast->gustafson
                                       : tested && !evidence->quality.poor && !rivalled;
    double scatter = evidence->quality.misfit.scatter;
    forecast->lawful = fits || worst < SF_CLOSE_ENOUGH;
    forecast->smooth = fits && scatter > SF_FIT_TOLERANCE;
    forecast->noise = SCATTERS * (forecast->smooth ? scatter : evidence->shape.scatter);
    double untested = forecast->count == 2 ? DRIFT_OF_TWO : DRIFT_OF_THREE;
    forecast->drift = tested ? DRIFT : untested;
}

SfForecast *sf_forecast_new(const SfEvidence *evidence, const SfFit *fit)
{
    const SfCurve *curve = evidence->curve;
    if (curve->count < 2)
        return NULL;
    SfForecast *forecast = g_malloc0(sizeof *forecast + curve->count * sizeof(Knot));
    forecast->base = log(curve->samples[0].point->throughput.value);
    forecast->gustafson = fit->model == SF_MODEL_GUSTAFSON && fit->gustafson_serial.value < 1;
    const SfFamily *family = curve->count == 2 ? &SF_AMDAHL_FAMILY : &SF_USL_FAMILY;
    for (int lean = 0; lean < LEANS; lean++) {
        SfProblem problem = {.samples = curve->samples, .count = curve->count, .lean = lean};
        forecast->laws[lean] = sf_solve(&problem, family).terms;
    }
    set_knots(forecast, evidence);
    set_noise(forecast, evidence, fit);
    set_anchor_and_scatter(forecast, fit, family->count);
    forecast->trust = trust_in_trend(forecast, evidence, fit);
    forecast->top = claimed_top(forecast, evidence, fit);
    forecast->never_falls = evidence->quality.stable && fit->beta.low == 0;
    return forecast;
}

static double drift_over(const SfForecast *forecast, double ratio)
{
    double doublings = log2(ratio);
    return forecast->drift * fmax(doublings, pow(doublings, EARLY_DRIFT_POWER));
}

static Band beyond(const SfForecast *forecast, const SfFit *fit, double n)
{
    const Knot *last = last_knot(forecast);
    double change =
        fmin(forecast->trust * trend_to(forecast, fit, n), forecast->top - forecast->anchor);
    if (forecast->never_falls)
        change = fmax(change, 0);
    double noise = fmax(SCATTERS * forecast->scatter, last->error);
    double drift = drift_over(forecast, n / last->n);
    double headroom =
        forecast->count > 2 ? fmax(STEEPEST * log(n / last->n) - change, 0) : INFINITY;
    /* However well it has scaled, something may run out just past the last size. */
    return (Band){forecast->anchor + change, noise + fmax(drift, change),
                  noise + fmin(drift, headroom)};
}

/* The level of the forecast at a measured size, before it is drawn towards the anchor. */
static double level_of(const SfForecast *forecast, const SfFit *fit, const Knot *knot)
{
    return forecast->smooth ? law_at(forecast, fit, 0, knot->n) : knot->level;
}

/* With alpha above 1 the USL has a pole below N = 1, and with a = 0 it has one there. */
static bool law_reaches(const SfForecast *forecast, double n)
{
    const double *terms = forecast->laws[0].at;
    return forecast->lawful && terms[0] > 0 && (n >= 1 || terms[0] > terms[1] + terms[2] / 4);
}

/* Without a law, the first slope goes on, but neither falling nor superlinear. */
static Band before(const SfForecast *forecast, const SfFit *fit, double n)
{
    const Knot *first = forecast->knots;
    double proportional = log(n / first->n);
    double change = law_at(forecast, fit, 0, n) - law_at(forecast, fit, 0, first->n);
    double width = fmax(forecast->noise, first->error) + drift_over(forecast, first->n / n);
    if (law_reaches(forecast, n) && isfinite(change))
        return (Band){level_of(forecast, fit, first) + change, width, width};
    double slope = (first[1].level - first->level) / log(first[1].n / first->n);
    change = CLAMP(slope, 0, 1) * proportional;
    return (Band){level_of(forecast, fit, first) + change, width + change - proportional,
                  width + fmax(slope, -1) * (slope < 0 ? proportional : 0)};
}

/* The first of the two knots around `n`. */
static const Knot *knot_before(const SfForecast *forecast, double n)
{
    size_t low = 0;
    for (size_t high = forecast->count - 1; high - low > 1;) {
        size_t middle = (low + high) / 2;
        *(forecast->knots[middle].n <= n ? &low : &high) = middle;
    }
    return &forecast->knots[low];
}

/* How far the law bows away from the chord between two knots, `part` of the way along. */
static double bow(const SfForecast *forecast, const SfFit *fit, const Knot *from, double n,
                  double part)
{
    double away = law_at(forecast, fit, 0, n) - (1 - part) * law_at(forecast, fit, 0, from->n) -
                  part * law_at(forecast, fit, 0, from[1].n);
    return isfinite(away) ? away : 0;
}

static Band between(const SfForecast *forecast, const SfFit *fit, double n)
{
    const Knot *from = knot_before(forecast, n);
    const Knot *to = from + 1;
    double gap = log2(to->n / from->n);
    double part = gap > 0 ? log2(n / from->n) / gap : 0;
    double level = (1 - part) * level_of(forecast, fit, from) + part * level_of(forecast, fit, to);
    if (forecast->lawful)
        level += bow(forecast, fit, from, n, part);
    if (forecast->smooth)
        level += anchor_weight(forecast, n) *
                 (forecast->anchor - level_of(forecast, fit, last_knot(forecast)));

    double rate = forecast->lawful && forecast->count > SF_TERMS ? INNER_DRIFT : forecast->drift;
    double width =
        fmax(forecast->noise, fmax(from->error, to->error)) + rate * gap * part * (1 - part);
    if (!from->step_after || part == 0 || part == 1)
        return (Band){level, width, width};
    return (Band){level, width + fmax(level - fmin(from->level, to->level), 0),
                  width + fmax(fmax(from->level, to->level) - level, 0)};
}

static double throughput_of(const SfForecast *forecast, double level)
{
    return fmin(fmax(exp(forecast->base + level), DBL_MIN), DBL_MAX);
}

SfEstimate sf_predict(const SfAnalysis *analysis, double n)
{
    const SfForecast *forecast = analysis->forecast;
    if (!forecast)
        return SF_UNKNOWN;
    Band band;
    if (n > last_knot(forecast)->n)
        band = beyond(forecast, &analysis->fit, n);
    else if (n < forecast->knots[0].n)
        band = before(forecast, &analysis->fit, n);
    else
        band = between(forecast, &analysis->fit, n);
    return (SfEstimate){throughput_of(forecast, band.level),
                        throughput_of(forecast, band.level - band.below),
                        throughput_of(forecast, band.level + band.above)};
}
