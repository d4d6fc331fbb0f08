#include "model/sizing.h"

#include "model/forecast.h"

enum {
    HALVINGS = 30
};

/* How far past the largest size answers are sought, as a factor. */
static const double HORIZON = 256;
/* The band's top rises without end, so it speaks for a target only this far. */
static const double BAND_HORIZON = 2;
/* Between the sizes that a search tries. */
static const double STRIDE = 1.19;
/* A measured value meets a limit that it equals, whatever logs did to it. */
static const double ROUNDING = 1e-9;

typedef enum {
    EDGE_LOW,
    EDGE_VALUE,
    EDGE_HIGH
} Edge;

/* Whether throughput is at least `fixed + per_worker * N`. */
typedef struct {
    const SfAnalysis *analysis;
    const SfCurve *curve;
    const GArray *failures;
    double fixed;
    double per_worker;
    double horizon_n;
} Question;

static bool meets(const Question *question, double throughput, double n)
{
    return throughput * (1 + ROUNDING) >= question->fixed + question->per_worker * n;
}

static bool holds(const Question *question, Edge edge, double n)
{
    for (guint i = 0; i < question->failures->len; i++)
        if (g_array_index(question->failures, SfFailure, i).n == n)
            return false;
    SfEstimate band = sf_predict(question->analysis, n);
    const double edges[] = {band.low, band.value, band.high};
    return meets(question, edges[edge], n);
}

/* The size nearest to `fails` at which it still holds. */
static double close_in(const Question *question, Edge edge, double good, double fails)
{
    for (int i = 0; i < HALVINGS; i++) {
        double middle = sf_size_between(question->curve, good, fails);
        if (isnan(middle))
            break;
        *(holds(question, edge, middle) ? &good : &fails) = middle;
    }
    return good;
}

/* The size to try after `n`. No measured size is skipped; `next` is the first not yet tried. */
static double stride_from(const Question *question, double n, const SfSample **next)
{
    double further = question->curve->whole ? ceil(n * STRIDE) : n * STRIDE;
    if (*next <= sf_curve_last(question->curve) && (*next)->n <= further)
        return (*next)++->n;
    return fmin(further, question->horizon_n);
}

/* Infinite if it never holds. */
static double first_size(const Question *question, Edge edge)
{
    const SfSample *next = question->curve->samples;
    double n = next++->n;
    if (holds(question, edge, n))
        return n;
    while (n < question->horizon_n) {
        double before = n;
        n = stride_from(question, n, &next);
        if (holds(question, edge, n))
            return close_in(question, edge, n, before);
    }
    return INFINITY;
}

/* At least the baseline, and infinite if it holds at the horizon. */
static double last_size(const Question *question, Edge edge)
{
    const SfSample *next = question->curve->samples;
    double n = next++->n;
    double good = n;
    double fails = NAN;
    while (n < question->horizon_n) {
        n = stride_from(question, n, &next);
        if (holds(question, edge, n)) {
            good = n;
            fails = NAN;
        } else if (isnan(fails)) {
            fails = n;
        }
    }
    return isnan(fails) ? INFINITY : close_in(question, edge, good, fails);
}

/* Whether the data show that throughput has a top, and do not just leave room for one. */
static bool is_bounded(const SfEvidence *evidence, const SfAnalysis *analysis)
{
    return evidence->shape.retrograde || evidence->shape.plateau || evidence->quality.stable ||
           isfinite(analysis->fit.peak_n.high) || !isnan(analysis->capacity_n);
}

/* The forecast smooths a noisy curve, but a size that was seen to meet the goal is an answer. */
static bool was_met(const Question *question, const SfSample *sample)
{
    return meets(question, sample->point->throughput.value, sample->n);
}

static void answer_target(Question question, bool bounded, SfSizing *sizing)
{
    question.fixed = sizing->target;
    double last_n = sf_curve_last(question.curve)->n;
    SfEstimate n = {first_size(&question, EDGE_VALUE), first_size(&question, EDGE_HIGH),
                    first_size(&question, EDGE_LOW)};
    for (const SfSample *s = question.curve->samples; s <= sf_curve_last(question.curve); s++) {
        if (!was_met(&question, s))
            continue;
        if (s->n >= n.value && !(s->point->throughput.low < sizing->target))
            n.high = fmin(n.high, s->n);
        n.value = fmin(n.value, s->n);
        n.low = fmin(n.low, s->n);
    }
    if (n.value <= last_n)
        sizing->reach = SF_REACH_MEASURED;
    else if (isfinite(n.value))
        sizing->reach = SF_REACH_PREDICTED;
    else
        sizing->reach =
            n.low <= BAND_HORIZON * last_n || !bounded ? SF_REACH_UNLIKELY : SF_REACH_NEVER;
    sizing->target_n = sizing->reach == SF_REACH_NEVER ? SF_UNKNOWN : n;
}

static void answer_efficiency(Question question, SfSizing *sizing)
{
    const SfSample *base = question.curve->samples;
    question.per_worker = sizing->least_efficiency * base->point->throughput.value / base->n;
    sizing->efficient_n =
        (SfEstimate){last_size(&question, EDGE_VALUE), last_size(&question, EDGE_LOW),
                     last_size(&question, EDGE_HIGH)};
    SfEstimate *n = &sizing->efficient_n;
    for (const SfSample *s = base; s <= sf_curve_last(question.curve); s++)
        if (was_met(&question, s))
            *n = (SfEstimate){fmax(n->value, s->n), n->low, fmax(n->high, s->n)};
    /* Nothing is open past a size that failed. */
    if (!isnan(question.analysis->capacity_n)) {
        *n = (SfEstimate){fmin(n->value, question.horizon_n), fmin(n->low, question.horizon_n),
                          fmin(n->high, question.horizon_n)};
    }
}

/* Little's law. A think time longer than the whole cycle leaves no answer. */
static SfEstimate response_time(double n, SfEstimate throughput, double think_s)
{
    SfEstimate seconds = {n / throughput.value - think_s, fmax(n / throughput.high - think_s, 0),
                          n / throughput.low - think_s};
    return seconds.value > 0 ? seconds : SF_UNKNOWN;
}

static SfPrediction predict(const SfEvidence *evidence, const SfAnalysis *analysis, double n,
                            double think_s)
{
    SfPrediction prediction = {n, sf_predict(analysis, n), SF_UNKNOWN, NULL};
    if (!analysis->forecast)
        return prediction;
    const SfSeries *series = evidence->series;
    bool inside = n >= evidence->curve->samples[0].n && n <= sf_curve_last(evidence->curve)->n;
    prediction.basis = inside ? "interpolated" : "extrapolated";
    /* The workers of a timed job of fixed size share one request. */
    double requests = (series->timed && !series->weak ? 1 : n) / series->given.scale;
    if (!series->given.bulk)
        prediction.response_s = response_time(requests, prediction.throughput, think_s);
    return prediction;
}

static double asked(double value)
{
    return value > 0 ? value : NAN;
}

void sf_answer_sizing(const SfEvidence *evidence, const SfAnalysisOptions *options,
                      SfAnalysis *analysis)
{
    SfSizing *sizing = &analysis->sizing;
    sizing->target = asked(options->target);
    sizing->least_efficiency = asked(options->least_efficiency);
    sizing->think_s = asked(options->think_s);
    for (guint i = 0; options->predict && i < options->predict->len; i++) {
        SfPrediction prediction = predict(
            evidence, analysis, g_array_index(options->predict, double, i), options->think_s);
        g_array_append_val(analysis->predictions, prediction);
    }
    if (!analysis->forecast)
        return;
    double last_n = sf_curve_last(evidence->curve)->n;
    sizing->horizon_n = fmax(fmin(HORIZON * last_n, analysis->capacity_n - 1), last_n);
    Question question = {analysis, evidence->curve, evidence->series->failures,
                         .horizon_n = sizing->horizon_n};
    if (options->target > 0)
        answer_target(question, is_bounded(evidence, analysis), sizing);
    if (options->least_efficiency > 0)
        answer_efficiency(question, sizing);
}
