#include "model/evidence.h"
#include "model/phrase.h"

static double serial_at(const SfSample *sample)
{
    return sample->point->serial_fraction.value;
}

/* A further sentence if the step up from `sample` crosses a boundary of the machine. */
static SfPhrase boundary_after(const SfSeries *series, const SfSample *sample)
{
    SfPhrase phrase = {""};
    for (guint i = 0; i < series->boundaries->len; i++) {
        const SfBoundary *boundary = &g_array_index(series->boundaries, SfBoundary, i);
        if (boundary->n >= sample->n && boundary->n < sample[1].n)
            g_snprintf(phrase.text, sizeof phrase.text,
                       " The workers cross the machine's %s boundary there.", boundary->kind);
    }
    return phrase;
}

static void report_falls(const SfEvidence *evidence, SfAnalysis *analysis)
{
    const SfShape *shape = &evidence->shape;
    const SfSample *last = sf_curve_last(evidence->curve);
    if (shape->cliff)
        sf_analysis_add_finding(
            analysis, "cliff",
            "Throughput drops %s between %s and %s, more steeply than contention or coherency "
            "can explain: some resource runs out.%s",
            sf_percent(1 - shape->cliff[1].speedup / shape->cliff->speedup).text,
            sf_phrase_size(shape->cliff->n).text, sf_size(shape->cliff[1].n).text,
            boundary_after(evidence->series, shape->cliff).text);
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
        sf_analysis_add_finding(analysis, "plateau",
                                "Throughput is level from %s to %s: something is saturated, such "
                                "as a lock, memory bandwidth or the CPUs.%s",
                                sf_phrase_size(shape->plateau->n).text,
                                sf_size(sf_curve_last(evidence->curve)->n).text,
                                boundary_after(evidence->series, shape->plateau).text);
    if (shape->superlinear)
        sf_analysis_add_finding(analysis, "superlinear",
                                "Efficiency is %s at %s, so the implied serial fraction is "
                                "negative (%s). Usual causes: more cache in total, or a baseline "
                                "that is held back.",
                                sf_percent(shape->superlinear->point->efficiency.value).text,
                                sf_phrase_size(shape->superlinear->n).text,
                                sf_percent(serial_at(shape->superlinear)).text);
}

static void report_trend(const SfEvidence *evidence, SfAnalysis *analysis)
{
    const SfFit *fit = &analysis->fit;
    const SfSample *from = evidence->shape.rising_from;
    const SfSample *last = sf_curve_last(evidence->curve);
    if (evidence->quality.stable)
        sf_analysis_add_finding(analysis, "stable-serial-fraction",
                                "One serial fraction, %s, accounts for every size within the "
                                "noise. If it holds, speed-up levels off near %s×.",
                                sf_phrase_estimate(fit->amdahl_serial, sf_percent).text,
                                sf_number(sf_amdahl_limit(evidence->curve, fit)).text);
    else if (fit->model == SF_MODEL_USL && fit->beta.low > 0)
        sf_analysis_add_finding(analysis, "rising-serial-fraction",
                                "The implied serial fraction rises with N, to %s at %s: workers "
                                "pay to coordinate, and each one added raises the cost for all.",
                                sf_percent(serial_at(last)).text, sf_phrase_size(last->n).text);
    else if (from && (fit->model == SF_MODEL_NONE || fit->model == SF_MODEL_USL))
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
    const SfMisfit *usl = &evidence->quality.usl;
    if (evidence->quality.poor)
        sf_analysis_add_finding(analysis, "poor-fit",
                                "The USL does not describe this curve: its best fit is out by a "
                                "factor of %s at %s. No parameter, peak or ceiling is claimed.",
                                sf_number(exp(usl->worst)).text, sf_phrase_size(usl->worst_n).text);
    if (evidence->curve->count == 2)
        report_two_sizes(evidence->curve, analysis);
    if (evidence->curve->count == SF_TERMS)
        sf_analysis_add_finding(analysis, "too-few-sizes",
                                "The USL has three parameters, so three sizes cannot test it, "
                                "however close it comes. That takes a fourth size.");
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
    if (evidence->curve->count == 1) {
        sf_analysis_add_finding(analysis, "too-few-sizes",
                                "One size gives a throughput, but no speed-up, serial fraction or "
                                "fit. Those take two sizes, and the USL four.");
        return;
    }
    report_falls(evidence, analysis);
    report_shapes(evidence, analysis);
    if (!evidence->series->weak) {
        report_trend(evidence, analysis);
        report_fit(evidence, analysis);
    }
    report_baseline(evidence, analysis);
}
