#include "model/balance.h"
#include "model/evidence.h"
#include "model/levels.h"
#include "model/phrase.h"
#include "model/stalls.h"
#include "model/summary.h"

static const double NOTABLE_SET_ASIDE = 0.2;
static const double NOTABLE_MACHINE_LOSS = 0.01;
static const double NOTABLE_IMBALANCE = 1.25;

static void report_disturbance(const SfCurve *curve, SfAnalysis *analysis)
{
    if (curve->tainted)
        sf_analysis_add_finding(
            analysis, "disturbed",
            "Something else took the CPUs in so many windows that too few clean ones remain. The "
            "figures include disturbed windows and are not to be trusted, so nothing is fitted.");
    else if (curve->set_aside > NOTABLE_SET_ASIDE)
        sf_analysis_add_finding(analysis, "disturbed",
                                "Something else took the CPUs: up to %s of a size's rounds were "
                                "set aside. The figures come from the clean ones.",
                                sf_percent(curve->set_aside).text);
}

static void describe_contrast(GString *text, const SfEvidence *evidence)
{
    SfStateContrast contrast = evidence->contrast;
    if (contrast.effect == SF_STATES_AGREE) {
        g_string_append(text, "No figure differs between the states beyond its noise.");
        return;
    }
    if (contrast.effect == SF_STATES_UNCLEAR) {
        g_string_append(text, "The figures may depend on the state, but one was too brief to "
                              "tell; measure for longer.");
        return;
    }
    bool speedup = contrast.effect == SF_STATES_SPEEDUP_DIFFERS;
    const GArray *one = speedup ? contrast.one->speedup : contrast.one->throughput;
    const GArray *other = speedup ? contrast.other->speedup : contrast.other->throughput;
    g_string_append_printf(
        text, "The figures depend on the state, and mix them: %s at %s was %s at %s and %s at %s.",
        speedup ? "the speed-up" : "throughput",
        sf_phrase_size(sf_point_at(evidence->series, contrast.point)->n).text,
        sf_metric(g_array_index(one, SfEstimate, contrast.point).value).text,
        sf_duration(contrast.one->latency_ns * 1e-9).text,
        sf_metric(g_array_index(other, SfEstimate, contrast.point).value).text,
        sf_duration(contrast.other->latency_ns * 1e-9).text);
}

static void report_one_state(const SfEvidence *evidence, SfAnalysis *analysis)
{
    const SfCurve *curve = evidence->curve;
    if (!evidence->series->state_bound || curve->count == 0)
        return;
    double latency_ns = sf_point_probed_ns(curve->samples[curve->count - 1].point);
    if (!isnan(latency_ns))
        sf_analysis_add_finding(
            analysis, "state-bound",
            "This holds at a core-to-core latency of about %.0f ns. The host can "
            "move a guest's CPUs apart or together, which changes it.",
            latency_ns);
}

static void report_states(const SfEvidence *evidence, SfAnalysis *analysis)
{
    guint count = analysis->states->len;
    if (count == 0) {
        report_one_state(evidence, analysis);
        return;
    }
    g_autoptr(GString) text = g_string_new("Core-to-core latency moved between");
    for (guint i = 0; i < count; i++) {
        const SfState *state = &g_array_index(analysis->states, SfState, i);
        if (i > 0)
            g_string_append(text, i + 1 < count ? "," : " and");
        g_string_append_printf(text, " %s (%s%s)", sf_duration(state->latency_ns * 1e-9).text,
                               sf_percent(state->share).text, i == 0 ? " of rounds" : "");
    }
    g_string_append(text, ". ");
    describe_contrast(text, evidence);
    sf_analysis_add_finding(analysis, "machine-changed", "%s", text->str);
}

static void report_limits(const SfSeries *series, SfAnalysis *analysis)
{
    if (series->quota_limited)
        sf_analysis_add_finding(analysis, "cpu-quota",
                                "A CPU quota, not the number of CPUs, limits this sweep: more "
                                "workers would be throttled, which looks like contention.");
    for (guint i = 0; i < series->points->len; i++) {
        if (!sf_point_at(series, i)->oversubscribed)
            continue;
        sf_analysis_add_finding(analysis, "oversubscribed",
                                "From %s there are more workers than CPUs to run them. Those "
                                "sizes are shown, but left out of the fit and the findings.",
                                sf_phrase_size(sf_point_at(series, i)->n).text);
        return;
    }
}

static void report_capacity(const SfEvidence *evidence, SfAnalysis *analysis)
{
    const SfCurve *curve = evidence->curve;
    const GArray *failures = evidence->series->failures;
    double too_small_n = NAN;
    for (guint i = 0; curve->count > 0 && i < failures->len; i++)
        if (g_array_index(failures, SfFailure, i).n < curve->samples[0].n)
            too_small_n = fmax(too_small_n, g_array_index(failures, SfFailure, i).n);
    if (!isnan(too_small_n))
        sf_analysis_add_finding(
            analysis, "capacity-limit",
            "The job did not run at %s, so the baseline is %s, the smallest size that did.",
            sf_phrase_size(too_small_n).text, sf_phrase_size(curve->samples[0].n).text);
    if (!isnan(analysis->capacity_n))
        sf_analysis_add_finding(analysis, "capacity-limit",
                                "The job failed at %s and ran at nothing larger. No fit or "
                                "prediction holds from there on.",
                                sf_phrase_size(analysis->capacity_n).text);
}

static void report_imbalance(const SfCurve *curve, SfAnalysis *analysis)
{
    SfBalance worst = {.ratio = NOTABLE_IMBALANCE};
    double worst_n = 0;
    for (size_t i = 0; i < curve->count; i++) {
        if (!(curve->samples[i].point->imbalance > worst.ratio))
            continue;
        SfBalance balance = sf_point_balance(curve->samples[i].point);
        if (balance.consistent) {
            worst = balance;
            worst_n = curve->samples[i].n;
        }
    }
    if (!worst.consistent)
        return;
    if (isinf(worst.ratio))
        sf_analysis_add_finding(analysis, "imbalance", "At %s, worker %zu did no work at all.",
                                sf_phrase_size(worst_n).text, worst.idlest);
    else
        sf_analysis_add_finding(analysis, "imbalance",
                                "At %s, worker %zu did %s× the work of worker %zu. Look for an "
                                "unfair lock, uneven work or cores of different speeds.",
                                sf_phrase_size(worst_n).text, worst.busiest,
                                sf_number(worst.ratio).text, worst.idlest);
}

static void report_habits(const SfSeries *series, SfAnalysis *analysis)
{
    SfStalls stalls = sf_series_stalls(series);
    if (stalls.n > 0)
        sf_analysis_add_finding(analysis, "stalls",
                                "At %s, all work stops again and again, for about %s at a time.",
                                sf_phrase_size(stalls.n).text, sf_duration(stalls.mean_s).text);
    if (series->own_threads)
        sf_analysis_add_finding(
            analysis, "own-threads",
            "It starts threads or processes of its own, which share their worker's CPU and count "
            "as part of its cost. For "
            "work that parallelises itself, as OpenMP does, use 'scalefit exec'.");
    if (series->long_windows)
        sf_analysis_add_finding(
            analysis, "not-steady",
            "Short windows could not be trusted with this work, so it was measured in "
            "unbroken ones of 0.1 s or more.");
}

static void report_age(const SfMethod *method, SfAnalysis *analysis)
{
    if (method->aged_ratio > 0) {
        g_autofree char *timed =
            method->age_s > 0
                ? g_strdup_printf("The figures are for a process that has run for %s.",
                                  sf_duration(method->age_s).text)
                : g_strdup("The figures are for a new process.");
        sf_analysis_add_finding(
            analysis, "changes-with-age", "Throughput %s by %s in the first %s of running%s. %s",
            method->aged_ratio < 1 ? "fell" : "rose", sf_percent(fabs(method->aged_ratio - 1)).text,
            sf_duration(method->unbroken_s).text,
            method->still_changing ? ", and had not settled by then" : "", timed);
    }
    if (method->memory_grows)
        sf_analysis_add_finding(analysis, "memory-grows",
                                "Its memory never stopped growing, so the figures include the "
                                "page faults that this causes.");
    if (method->audit_disturbed || method->audit_skipped)
        sf_analysis_add_finding(analysis, "unaudited",
                                "The short windows could not be checked against unbroken running, "
                                "as %s. A loss that only shows then would be missed.",
                                method->audit_skipped ? "the budget was too short"
                                                      : "other work disturbed every try");
}

static void report_precision(const SfSeries *series, SfAnalysis *analysis)
{
    double wanted = series->method.wanted_precision;
    double reached = wanted > 0 ? sf_series_precision(series) : 0;
    if (reached <= wanted || !isfinite(reached))
        return;
    sf_analysis_add_finding(
        analysis, "imprecise", "A precision of ±%s was asked for, but the run ended at ±%s. %s",
        sf_percent(wanted).text, sf_percent(reached).text,
        series->state_bound
            ? "The figure depends on where the host puts this virtual machine's "
              "CPUs, and more time cannot average that away."
            : "More time would help, unless the machine's own speed drifts by as much.");
}

/* At the size where the machine's own loss is largest. */
static void report_machine_loss(const SfCurve *curve, SfAnalysis *analysis)
{
    const SfPoint *worst = NULL;
    for (size_t i = 0; i < curve->count; i++) {
        const SfPoint *point = curve->samples[i].point;
        if (point->machine_efficiency.high < 1 - NOTABLE_MACHINE_LOSS &&
            (!worst || point->machine_efficiency.value < worst->machine_efficiency.value))
            worst = point;
    }
    if (!worst)
        return;
    g_autofree char *net =
        isnan(worst->net_serial_fraction.value)
            ? g_strdup("")
            : g_strdup_printf(" Net of that, the serial fraction there is %s rather than %s.",
                              sf_percent(worst->net_serial_fraction.value).text,
                              sf_percent(worst->serial_fraction.value).text);
    sf_analysis_add_finding(
        analysis, "machine-loss",
        "At %s, work that shares nothing also falls %s short of linear. That "
        "much is the machine's own doing: a lower clock, shared cores or slower "
        "ones.%s",
        sf_phrase_size(worst->n).text, sf_percent(1 - worst->machine_efficiency.value).text, net);
}

void sf_report_conditions(const SfEvidence *evidence, SfAnalysis *analysis)
{
    if (evidence->series->timed_waits)
        sf_analysis_add_finding(analysis, "timed-waits",
                                "The workers spend their time in timed waits, so this curve shows "
                                "the workload's design, not this machine's scaling.");
    if (evidence->series->weak)
        sf_analysis_add_finding(analysis, "weak-scaling",
                                "The work grows with N: speed-ups are scaled, and serial fractions "
                                "are Gustafson's. Do not compare them with those of fixed work.");
    if (evidence->curve->count == 1)
        sf_analysis_add_finding(analysis, "too-few-sizes",
                                "One size gives a throughput, but no speed-up, serial fraction or "
                                "fit. Those take two sizes, and the USL four.");
    else if (evidence->curve->tainted && evidence->curve->count <= SF_TERMS)
        sf_analysis_add_finding(
            analysis, "too-few-sizes",
            "Even undisturbed, these sizes could not test the USL. That takes four.");
    report_disturbance(evidence->curve, analysis);
    if (evidence->series->shared_cpus)
        sf_analysis_add_finding(analysis, "disturbed",
                                "Another scalefit was measuring on the same CPUs meanwhile. Run "
                                "this again once it has finished.");
    report_states(evidence, analysis);
    report_machine_loss(evidence->curve, analysis);
    report_habits(evidence->series, analysis);
    report_age(&evidence->series->method, analysis);
    report_precision(evidence->series, analysis);
    report_limits(evidence->series, analysis);
    report_capacity(evidence, analysis);
    if (!evidence->curve->tainted)
        report_imbalance(evidence->curve, analysis);
}
