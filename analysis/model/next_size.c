/* The open question that matters most, and the size that halves it. */
#include "model/sizing.h"

/* A gap narrower than this factor in N has nothing left to show. */
static const double NARROW = 1.1;

static bool propose(SfSizing *sizing, double n, const char *reason)
{
    if (isnan(n))
        return false;
    sizing->next_n = n;
    sizing->next_reason = reason;
    return true;
}

static double within(const SfCurve *curve, double from_n, double to_n)
{
    return to_n > NARROW * from_n ? sf_size_between(curve, from_n, to_n) : NAN;
}

/* The middle of the widest gap from `first` to `last`, or NaN. */
static double widest_gap(const SfCurve *curve, const SfSample *first, const SfSample *last)
{
    double n = NAN;
    double widest = 0;
    for (const SfSample *s = first; s < last; s++) {
        double middle = within(curve, s->n, s[1].n);
        if (!isnan(middle) && s[1].n / s->n >= widest) {
            widest = s[1].n / s->n;
            n = middle;
        }
    }
    return n;
}

/* In a gap next to the best size: the one with the fitted peak, or else the wider. */
static double near_peak(const SfEvidence *evidence, const SfFit *fit)
{
    const SfCurve *curve = evidence->curve;
    const SfSample *best = evidence->shape.best;
    const SfSample *before = best - (best > curve->samples);
    const SfSample *after = best + (best < sf_curve_last(curve));
    double peak_n = fit->peak_n.value;
    double n = NAN;
    if (peak_n > before->n && peak_n < after->n)
        n = peak_n < best->n ? widest_gap(curve, before, best) : widest_gap(curve, best, after);
    return isnan(n) ? widest_gap(curve, before, after) : n;
}

/* Twice the last size, unless the sweep may have ended for lack of CPUs. */
static double past_the_end(const SfEvidence *evidence, const SfAnalysis *analysis)
{
    const SfSeries *series = evidence->series;
    const SfSample *last = sf_curve_last(evidence->curve);
    if (!isnan(analysis->capacity_n))
        return within(evidence->curve, last->n, analysis->capacity_n);
    bool bounded = (last->point->cpus && !series->timed_waits) || series->quota_limited ||
                   sf_point_at(series, series->points->len - 1)->oversubscribed;
    return bounded ? NAN : 2 * last->n;
}

static bool for_target(const SfEvidence *evidence, SfAnalysis *analysis)
{
    SfSizing *sizing = &analysis->sizing;
    double n = sizing->target_n.value;
    if (sizing->reach == SF_REACH_PREDICTED && !isnan(past_the_end(evidence, analysis)))
        return propose(sizing, fmin(n, past_the_end(evidence, analysis)), "to test the target");
    return sizing->reach == SF_REACH_MEASURED && evidence->curve->whole &&
           !sf_series_find(evidence->series, n) && propose(sizing, n, "to test the target");
}

static bool for_shape(const SfEvidence *evidence, SfAnalysis *analysis)
{
    SfSizing *sizing = &analysis->sizing;
    const SfCurve *curve = evidence->curve;
    const SfShape *shape = &evidence->shape;
    const SfSample *first = curve->samples;
    if (shape->cliff &&
        propose(sizing, widest_gap(curve, shape->cliff, shape->cliff + 1), "to place the cliff"))
        return true;
    bool spent = shape->falls_from_start || shape->plateau == first;
    if (spent && first->n >= 2 && evidence->series->failures->len == 0)
        return propose(sizing, floor(first->n / 2),
                       "to find where scaling ends, below these sizes");
    if (shape->retrograde &&
        propose(sizing, near_peak(evidence, &analysis->fit), "to place the peak"))
        return true;
    if (shape->plateau > first &&
        propose(sizing, widest_gap(curve, shape->plateau - 1, shape->plateau),
                "to place the start of the plateau"))
        return true;
    for (guint i = 0; i < evidence->steps->len; i++) {
        const SfStep *step = &g_array_index(evidence->steps, SfStep, i);
        if (propose(sizing, within(curve, step->from_n, step->to_n), "to place the step"))
            return true;
    }
    return false;
}

/* False if no peak is fitted within reach. */
static bool for_fitted_peak(const SfEvidence *evidence, SfAnalysis *analysis)
{
    const SfCurve *curve = evidence->curve;
    double last_n = sf_curve_last(curve)->n;
    double peak_n = analysis->fit.peak_n.value;
    bool at_hand = peak_n <= NARROW * last_n;
    bool fitted = analysis->fit.model == SF_MODEL_USL || evidence->quality.hints_at_peak;
    if (!fitted || !(at_hand || peak_n <= past_the_end(evidence, analysis)))
        return false;
    if (at_hand)
        propose(&analysis->sizing, near_peak(evidence, &analysis->fit), "to place the peak");
    else
        propose(&analysis->sizing, curve->whole ? ceil(peak_n) : peak_n, "to test the fitted peak");
    return true;
}

void sf_choose_next_size(const SfEvidence *evidence, SfAnalysis *analysis)
{
    const SfCurve *curve = evidence->curve;
    SfSizing *sizing = &analysis->sizing;
    if (for_target(evidence, analysis) || for_shape(evidence, analysis))
        return;
    const SfShape *shape = &evidence->shape;
    bool ended = shape->retrograde || shape->falls_from_start || shape->plateau;
    if (!ended && for_fitted_peak(evidence, analysis))
        return;
    const char *reason =
        isnan(analysis->capacity_n) ? "to find where scaling ends" : "to place the capacity limit";
    if (!ended && propose(sizing, past_the_end(evidence, analysis), reason))
        return;
    if (curve->count <= SF_TERMS)
        propose(sizing, widest_gap(curve, curve->samples, sf_curve_last(curve)),
                "to have enough sizes for a fit");
}
