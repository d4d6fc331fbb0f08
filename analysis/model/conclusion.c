/* One sentence: what was measured, then what follows from it. */
#include "model/evidence.h"
#include "model/laws.h"
#include "model/phrase.h"

/* The efficiencies between which scaling is called linear. */
static const double NEARLY_LINEAR = 0.97;
static const double ABOVE_LINEAR = 1.08;
/* How far past the last speed-up, as a factor, Amdahl's limit is still to be expected. */
static const double LIMIT_REACH = 2;
/* Workers that grow by this factor for no gain are worth a mention. */
static const double NO_GAIN_SPAN = 1.25;
/* A smaller share of throughput is little to gain from more workers. */
static const double LITTLE_GAIN = 0.05;

/* "Speed-up is 1.98× at N = 2". */
static void say_speedup(GString *text, const SfEvidence *evidence, const SfSample *sample,
                        const char *verb)
{
    g_string_append_printf(text, "%s %s %s× at %s",
                           evidence->series->weak ? "Scaled speed-up" : "Speed-up", verb,
                           sf_number(sample->speedup).text, sf_phrase_size(sample->n).text);
    if (evidence->curve->samples[0].n != 1)
        g_string_append_printf(text, " (over %s)",
                               sf_phrase_size(evidence->curve->samples[0].n).text);
}

static const char *peak_verb(const SfFit *fit)
{
    return isfinite(fit->peak_n.high) ? "puts the peak" : "suggests a peak";
}

/* A fitted peak is advice only where the measurements leave room for it. */
static bool peak_agrees(const SfEvidence *evidence, const SfFit *fit)
{
    const SfSample *best = evidence->shape.best;
    return fit->model == SF_MODEL_USL && best > evidence->curve->samples &&
           best < sf_curve_last(evidence->curve) &&
           (fit->peak_n.value >= best[-1].n || fit->peak_n.high >= best->n) &&
           (fit->peak_n.value <= best[1].n || fit->peak_n.low <= best->n);
}

static void say_falls_from_start(GString *text, const SfEvidence *evidence)
{
    const SfSample *first = evidence->curve->samples;
    const SfSample *last = sf_curve_last(evidence->curve);
    g_string_append_printf(text,
                           "Adding workers slows it down: %s gives %s of the throughput of %s",
                           sf_phrase_size(last->n).text, sf_percent(last->speedup).text,
                           sf_phrase_size(first->n).text);
    if (first->n > 1)
        g_string_append_printf(text, ", so the peak is at or below %s", sf_size(first->n).text);
    else
        g_string_append(text, ", so use one worker, or look for something that they share");
    if (evidence->curve->count > 2 && !evidence->shape.plateau &&
        last->speedup < last[-1].speedup && first->n > 1)
        g_string_append_printf(text, " and it is still falling at %s", sf_size(last->n).text);
}

static void say_peak(GString *text, const SfEvidence *evidence, const SfAnalysis *analysis)
{
    const SfFit *fit = &analysis->fit;
    const SfShape *shape = &evidence->shape;
    const SfSample *last = sf_curve_last(evidence->curve);
    say_speedup(text, evidence, shape->best, "is highest,");
    if (shape->cliff && shape->cliff >= shape->best)
        g_string_append_printf(text, ", and collapses between %s and %s",
                               sf_phrase_size(shape->cliff->n).text,
                               sf_size(shape->cliff[1].n).text);
    else
        g_string_append_printf(text, ", and falls to %s× at %s", sf_number(last->speedup).text,
                               sf_phrase_size(last->n).text);
    if (peak_agrees(evidence, fit))
        g_string_append_printf(text, "; the USL %s at N = %s, so add no workers past it",
                               peak_verb(fit), sf_phrase_estimate(fit->peak_n, sf_number).text);
    else
        g_string_append_printf(text, ", so use no more than %s workers",
                               sf_size(shape->best->n).text);
    if (NO_GAIN_SPAN * analysis->saturation_n < shape->best->n)
        g_string_append_printf(text, "; %s already gives 95%% of the best",
                               sf_phrase_size(analysis->saturation_n).text);
}

static void say_usl(GString *text, const SfSample *last, const SfFit *fit)
{
    double peak_n = fit->peak_n.value;
    if (peak_n > SF_PEAK_REACH * last->n) {
        g_string_append(text, "; each added worker gives less, but the fitted peak lies too far "
                              "past these sizes to rely on");
        return;
    }
    g_string_append_printf(text, "; the USL %s at N = %s", peak_verb(fit),
                           sf_phrase_estimate(fit->peak_n, sf_number).text);
    double gain =
        sf_fit_throughput(fit, fmax(peak_n, last->n)) / sf_fit_throughput(fit, last->n) - 1;
    if (gain < LITTLE_GAIN)
        g_string_append(text, ", so expect little or nothing from more workers");
    else
        g_string_append_printf(text, ", where throughput is about %.0f%% higher", 100 * gain);
}

static void say_amdahl(GString *text, const SfCurve *curve, const SfFit *fit)
{
    double limit = sf_amdahl_limit(curve, fit);
    g_string_append_printf(text, ", as if %s of %s were serial; ",
                           sf_phrase_estimate(fit->amdahl_serial, sf_percent).text,
                           curve->samples[0].n == 1 ? "the work" : "one worker's work");
    if (limit > LIMIT_REACH * sf_curve_last(curve)->speedup)
        g_string_append_printf(text,
                               "that alone would cap it near %s×, and other limits may come first",
                               sf_number(limit).text);
    else
        g_string_append_printf(text, "if that holds, expect no more than about %s×",
                               sf_number(limit).text);
}

static void say_weak(GString *text, const SfEvidence *evidence, const SfFit *fit)
{
    const SfPoint *last = sf_curve_last(evidence->curve)->point;
    g_string_append_printf(text, ", an efficiency of %s", sf_percent(last->efficiency.value).text);
    if (evidence->quality.poor)
        g_string_append(
            text, "; no one Gustafson serial fraction holds, so measure any size that matters");
    else
        g_string_append_printf(text, "; Gustafson's law gives a serial fraction of %s",
                               sf_phrase_estimate(fit->gustafson_serial, sf_percent).text);
}

/* What the last doubling gave, unless that is the speed-up itself. */
static void say_last_gain(GString *text, const SfCurve *curve)
{
    const SfSample *last = sf_curve_last(curve);
    const SfSample *half = last;
    while (half > curve->samples && 2 * half->n > last->n)
        half--;
    if (half > curve->samples && last->speedup > half->speedup)
        g_string_append_printf(text, " and %s more than at %s",
                               sf_percent(last->speedup / half->speedup - 1).text,
                               sf_phrase_size(half->n).text);
}

/* No law is borne out. */
static void say_open(GString *text, const SfEvidence *evidence, const SfFit *fit)
{
    const SfSample *best = evidence->shape.best;
    const SfSample *last = sf_curve_last(evidence->curve);
    bool gains = last->n < NO_GAIN_SPAN * best->n;
    if (gains) {
        g_string_append_printf(text, ", an efficiency of %s",
                               sf_percent(last->point->efficiency.value).text);
        say_last_gain(text, evidence->curve);
    } else {
        g_string_append_printf(text, ", no more than at %s", sf_phrase_size(best->n).text);
    }
    if (evidence->quality.poor)
        g_string_append(text, "; no one law fits the curve, so measure any size that matters");
    else if (evidence->quality.hints_at_peak)
        g_string_append_printf(text, "; the USL hints at a peak near N = %s, but cannot prove one",
                               sf_number(fit->peak_n.value).text);
    else if (!gains)
        g_string_append(text, "; do not count on any gain from more workers");
    else
        g_string_append(text, "; it takes more sizes or less noise to say where scaling ends");
}

static void say_outlook(GString *text, const SfEvidence *evidence, const SfFit *fit)
{
    const SfSample *last = sf_curve_last(evidence->curve);
    SfPhrase serial = sf_phrase_estimate(last->point->serial_fraction, sf_percent);
    bool nearly_linear = last->point->efficiency.value >= NEARLY_LINEAR;
    bool above_linear = last->point->efficiency.value > ABOVE_LINEAR;
    if (evidence->series->weak)
        say_weak(text, evidence, fit);
    else if (evidence->shape.superlinear == last || (evidence->shape.superlinear && above_linear))
        g_string_append(text, ", better than linear; find the cause before expecting it to last");
    else if (above_linear)
        g_string_append(
            text, ", better than linear unless that is noise; measure the smallest size again");
    else if (evidence->curve->count == 2 && nearly_linear)
        g_string_append(text, ", close to linear; two sizes cannot show how far that lasts");
    else if (evidence->curve->count == 2)
        g_string_append_printf(text,
                               ", as if %s of the work were serial; two sizes cannot show where "
                               "scaling ends",
                               serial.text);
    else if (fit->model == SF_MODEL_USL)
        say_usl(text, last, fit);
    else if (nearly_linear)
        g_string_append(text, evidence->series->failures->len > 0
                                  ? ", close to linear"
                                  : ", close to linear; measure larger sizes to find its limit");
    else if (evidence->quality.stable)
        say_amdahl(text, evidence->curve, fit);
    else
        say_open(text, evidence, fit);
}

static void say_scaling(GString *text, const SfEvidence *evidence, const SfAnalysis *analysis)
{
    const SfFit *fit = &analysis->fit;
    const SfShape *shape = &evidence->shape;
    const SfSample *first = evidence->curve->samples;
    const SfSample *last = sf_curve_last(evidence->curve);
    if (shape->falls_from_start) {
        say_falls_from_start(text, evidence);
    } else if (shape->plateau == first) {
        g_string_append_printf(text,
                               "Throughput is level from %s to %s, so added workers give nothing",
                               sf_phrase_size(first->n).text, sf_size(last->n).text);
    } else if (shape->plateau && (!shape->retrograde || shape->best >= shape->plateau)) {
        say_speedup(text, evidence, shape->plateau, "reaches");
        g_string_append_printf(text, " and stays level up to %s, so further workers are wasted",
                               sf_phrase_size(last->n).text);
    } else if (shape->retrograde ||
               (fit->model == SF_MODEL_USL && fit->peak_n.value < last->n && shape->best != last)) {
        say_peak(text, evidence, analysis);
    } else {
        say_speedup(text, evidence, last, "is");
        say_outlook(text, evidence, fit);
    }
}

/* The first size that was measured and did no work, or NULL. The curve lacks such sizes. */
static const SfPoint *first_stalled(const SfSeries *series)
{
    for (guint i = 0; i < series->points->len; i++)
        if (sf_point_at(series, i)->throughput.value == 0 &&
            !sf_point_at(series, i)->oversubscribed)
            return sf_point_at(series, i);
    return NULL;
}

char *sf_conclude(const SfEvidence *evidence, const SfAnalysis *analysis)
{
    const SfCurve *curve = evidence->curve;
    const SfSeries *series = evidence->series;
    GString *text = g_string_new(NULL);
    const SfPoint *stalled = first_stalled(series);
    if (stalled) {
        g_string_append_printf(
            text, "No operation was completed at %s; find out why before reading the other figures",
            sf_phrase_size(stalled->n).text);
    } else if (curve->count == 0) {
        g_string_append(
            text,
            isnan(analysis->best_n)
                ? "Nothing was measured"
                : "Every size had more workers than CPUs, so nothing can be said about scaling");
    } else if (curve->tainted) {
        g_string_append(text, "Something else kept taking the CPUs, so these figures are not to be "
                              "trusted; measure again when the machine is quieter");
    } else if (curve->count == 1) {
        g_string_append_printf(
            text,
            "Throughput is %s%s%s a second at %s; one size cannot show speed-up, "
            "a serial fraction or a peak",
            sf_metric(curve->samples[0].point->throughput.value).text, series->unit ? " " : "",
            series->unit ? series->unit : "", sf_phrase_size(curve->samples[0].n).text);
    } else {
        say_scaling(text, evidence, analysis);
        if (!isnan(analysis->capacity_n))
            g_string_append_printf(text, "; the job failed at %s",
                                   sf_phrase_size(analysis->capacity_n).text);
        if (series->timed_waits)
            g_string_append(text, " (timed waits, not this machine's scaling)");
        else if (evidence->contrast.effect == SF_STATES_SPEEDUP_DIFFERS)
            g_string_append(text, " (an average over machine states that differ)");
    }
    g_string_append_c(text, '.');
    return g_string_free(text, FALSE);
}
