#include "model/evidence.h"
#include "model/laws.h"
#include "model/phrase.h"
#include "model/statistics.h"
#include "model/steps.h"

enum {
    MOST_STEPS = 4 /* that are put into words */
};

static double serial_at(const SfSample *sample)
{
    return sample->point->serial_fraction.value;
}

/* A further sentence if the workers cross a boundary of this kind. */
static SfPhrase crossing(const char *kind)
{
    SfPhrase phrase = {""};
    if (kind)
        g_snprintf(phrase.text, sizeof phrase.text,
                   " The workers cross the machine's %s boundary there.", kind);
    return phrase;
}

static const char *likely_cause(const SfStep *step)
{
    return step->from_n == 1 ? " Usual cause: data that one worker kept in its cache is now shared."
                             : " Look for a boundary there: of a cache, a socket or SMT.";
}

static void report_step(const SfStep *step, SfAnalysis *analysis)
{
    if (step->cliff)
        sf_analysis_add_finding(
            analysis, "cliff",
            "Throughput drops %s between %s and %s, more steeply than contention or coherency "
            "can explain, as if something changes there or runs out.%s",
            sf_percent(-step->change).text, sf_phrase_size(step->from_n).text,
            sf_size(step->to_n).text, crossing(step->boundary).text);
    else
        sf_analysis_add_finding(
            analysis, "step", "Between %s and %s, throughput steps %s %s its trend.%s",
            sf_phrase_size(step->from_n).text, sf_size(step->to_n).text,
            sf_percent(fabs(step->change)).text, step->change < 0 ? "below" : "above",
            step->boundary ? crossing(step->boundary).text : likely_cause(step));
}

/* The largest few, in order of size. */
static void report_steps(const GArray *steps, SfAnalysis *analysis)
{
    g_autofree double *sizes = g_new(double, steps->len + 1);
    for (guint i = 0; i < steps->len; i++)
        sizes[i] = fabs(g_array_index(steps, SfStep, i).change);
    sf_sort(sizes, steps->len);
    double least = steps->len > MOST_STEPS ? sizes[steps->len - MOST_STEPS] : 0;
    for (guint i = 0, said = 0; i < steps->len && said < MOST_STEPS; i++) {
        const SfStep *step = &g_array_index(steps, SfStep, i);
        if (fabs(step->change) >= least) {
            report_step(step, analysis);
            said++;
        }
    }
}

static void report_falls(const SfEvidence *evidence, SfAnalysis *analysis)
{
    const SfShape *shape = &evidence->shape;
    const SfSample *last = sf_curve_last(evidence->curve);
    if (shape->retrograde)
        sf_analysis_add_finding(
            analysis, "retrograde", "Throughput at %s is %s below its best, at %s%s.",
            sf_phrase_size(last->n).text, sf_percent(1 - last->speedup / shape->best->speedup).text,
            sf_phrase_size(shape->best->n).text,
            shape->best == evidence->curve->samples && shape->best->n > 1
                ? "; the peak is at or below that size"
                : "");
    if (shape->slowest)
        sf_analysis_add_finding(analysis, "serial-fraction-over-100",
                                "The implied serial fraction is %s at %s. Above 100%%, added "
                                "workers cost more than they give, which serial work alone cannot "
                                "cause.",
                                sf_percent(serial_at(shape->slowest)).text,
                                sf_phrase_size(shape->slowest->n).text);
}

static void report_shapes(const SfEvidence *evidence, SfAnalysis *analysis)
{
    const SfShape *shape = &evidence->shape;
    if (shape->plateau)
        sf_analysis_add_finding(
            analysis, "plateau",
            "Throughput is level from %s to %s, as if something were saturated, such "
            "as a lock, memory bandwidth or the CPUs.%s",
            sf_phrase_size(shape->plateau->n).text, sf_size(sf_curve_last(evidence->curve)->n).text,
            crossing(sf_boundary_after(evidence->series, shape->plateau)).text);
    if (shape->superlinear)
        sf_analysis_add_finding(analysis, "superlinear",
                                "Efficiency is %s at %s, so the implied serial fraction is "
                                "negative (%s). Usual causes: more cache in total, or a baseline "
                                "that is held back.",
                                sf_percent(shape->superlinear->point->efficiency.value).text,
                                sf_phrase_size(shape->superlinear->n).text,
                                sf_percent(serial_at(shape->superlinear)).text);
}

/* What looks like noise may be large, and the reader should know. */
static SfPhrase looseness(double scatter)
{
    SfPhrase phrase = {" within the noise"};
    if (scatter > SF_FIT_TOLERANCE / 2)
        g_snprintf(phrase.text, sizeof phrase.text, ", give or take %s at each size",
                   sf_percent(scatter).text);
    return phrase;
}

/* The table's fractions rest on the measured baseline, and the fitted one does not. */
static SfPhrase baseline_off_law(const SfCurve *curve, const SfFit *fit)
{
    const SfSample *base = curve->samples;
    double off = base->point->throughput.value / sf_fit_throughput(fit, base->n) - 1;
    SfPhrase phrase = {""};
    if (fabs(off) > SF_FIT_TOLERANCE)
        g_snprintf(phrase.text, sizeof phrase.text,
                   " The baseline is %s %s that curve, which %s the fraction implied at each size.",
                   sf_percent(fabs(off)).text, off > 0 ? "above" : "below",
                   off > 0 ? "raises" : "lowers");
    return phrase;
}

static void report_trend(const SfEvidence *evidence, SfAnalysis *analysis)
{
    const SfFit *fit = &analysis->fit;
    const SfSample *from = evidence->shape.rising_from;
    const SfSample *last = sf_curve_last(evidence->curve);
    if (evidence->quality.stable && evidence->curve->weak)
        sf_analysis_add_finding(
            analysis, "stable-serial-fraction",
            "One Gustafson serial fraction, %s, accounts for every size within the noise. If it "
            "holds, each added worker adds as much as the last.",
            sf_phrase_estimate(fit->gustafson_serial, sf_percent).text);
    else if (evidence->quality.stable)
        sf_analysis_add_finding(analysis, "stable-serial-fraction",
                                "One serial fraction, %s%s, accounts for the curve%s. If it holds, "
                                "speed-up levels off near %s×.%s",
                                sf_phrase_estimate(fit->amdahl_serial, sf_percent).text,
                                evidence->curve->samples[0].n == 1 ? "" : " of one worker's work",
                                looseness(evidence->quality.amdahl_scatter).text,
                                sf_number(sf_amdahl_limit(evidence->curve, fit)).text,
                                baseline_off_law(evidence->curve, fit).text);
    else if (fit->model == SF_MODEL_USL && fit->beta.low > 0)
        sf_analysis_add_finding(
            analysis, "rising-serial-fraction",
            "The implied serial fraction rises with N, to %s at %s, as if workers "
            "paid to coordinate, and each one added raised the cost for all.",
            sf_percent(serial_at(last)).text, sf_phrase_size(last->n).text);
    else if (from && (fit->model != SF_MODEL_LINEAR && fit->model != SF_MODEL_AMDAHL))
        sf_analysis_add_finding(analysis, "rising-serial-fraction",
                                "The implied serial fraction rises from %s at %s to %s at %s, so "
                                "a fixed serial part does not explain the loss.",
                                sf_percent(serial_at(from)).text, sf_phrase_size(from->n).text,
                                sf_percent(serial_at(last)).text, sf_phrase_size(last->n).text);
}

static void report_two_sizes(const SfCurve *curve, SfAnalysis *analysis)
{
    const SfSample *last = sf_curve_last(curve);
    double most = fmax(serial_at(last), last->point->serial_fraction.high);
    if (curve->samples[0].n != 1 || most <= 0)
        sf_analysis_add_finding(
            analysis, "too-few-sizes",
            "Two sizes cannot tell contention (alpha) from coherency cost (beta).");
    else
        sf_analysis_add_finding(
            analysis, "too-few-sizes",
            "Two sizes give only alpha + %s beta = %s, so alpha ≤ %s and beta ≤ %s.",
            sf_size(last->n).text, sf_percent(serial_at(last)).text, sf_percent(most).text,
            sf_percent(most / last->n).text);
}

static void report_fit(const SfEvidence *evidence, SfAnalysis *analysis)
{
    bool weak = evidence->curve->weak;
    const SfLackOfFit *lack = &analysis->fit.lack_of_fit;
    if (lack->poor)
        sf_analysis_add_finding(
            analysis, "poor-fit",
            "%s does not describe this curve: at %s the measurement is %s %s its best fit. No %s "
            "is claimed for the whole curve.",
            weak ? "Gustafson's law" : "The USL", sf_phrase_size(lack->worst_n).text,
            sf_percent(fabs(lack->worst)).text, lack->worst < 0 ? "below" : "above",
            weak ? "one serial fraction" : "parameter, peak or ceiling");
    if (weak && evidence->curve->count == 2)
        sf_analysis_add_finding(
            analysis, "too-few-sizes",
            "Two sizes give a serial fraction, but cannot show whether it holds.");
    if (weak)
        return;
    if (evidence->curve->count == 2)
        report_two_sizes(evidence->curve, analysis);
    if (evidence->curve->count == SF_TERMS)
        sf_analysis_add_finding(analysis, "too-few-sizes", "%s",
                                lack->poor
                                    ? "Three sizes cannot tell an odd shape from one stray "
                                      "value. Measure more of them."
                                    : "The USL has three parameters, so three sizes cannot "
                                      "test it, however close it comes. That takes a fourth size.");
}

static void report_baseline(const SfEvidence *evidence, SfAnalysis *analysis)
{
    double n = evidence->curve->samples[0].n;
    if (n != 1)
        sf_analysis_add_finding(
            analysis, "no-unit-baseline",
            "Speed-ups and serial fractions are relative to %s, not to one worker%s.%s",
            sf_phrase_size(n).text, n > 1 ? ", so they miss whatever was lost before it" : "",
            evidence->quality.unidentified ? " These sizes are too far from N = 1 to tell alpha, "
                                             "beta and gamma apart; measure smaller ones."
                                           : "");
}

void sf_report_scaling(const SfEvidence *evidence, SfAnalysis *analysis)
{
    if (evidence->curve->count == 1)
        return;
    report_steps(evidence->steps, analysis);
    report_falls(evidence, analysis);
    report_shapes(evidence, analysis);
    report_trend(evidence, analysis);
    report_fit(evidence, analysis);
    report_baseline(evidence, analysis);
}
