/* What it costs to move a cache line: latency, false sharing, and crossing a boundary. */
#include "model/survey_parts.h"

/* Against the widest stride: a narrower one surely below the first shares; above the second, not.
 */
static const double SHARES_BELOW = 0.9;
static const double CLEAR_ABOVE = 0.8;

static const char ONE_CPU[] = "Cannot be shown: it takes two CPUs.";

void sf_answer_latency(const SfResult *result)
{
    static const char CODE[] = "core-to-core";
    static const char LABEL[] = "Core to core";
    const SfLatencies *latencies = result->machine ? result->machine->latencies : NULL;
    if (!latencies) {
        sf_survey_add(result->survey, CODE, LABEL, "%s", ONE_CPU);
        return;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    bool changed = false;
    for (SfDistance distance = 0; distance < SF_DISTANCES; distance++) {
        SfDistanceLatency latency = sf_latency_at(latencies, distance);
        changed |= latency.changed;
        if (latency.pairs)
            g_string_append_printf(text, "%s%.0f ns (mostly %.0f to %.0f) %s",
                                   text->len ? "; " : "", latency.median_ns, latency.low_ns,
                                   latency.high_ns, sf_distance_phrases[distance]);
    }
    if (!text->len) {
        sf_answer_unmeasured(result, CODE, LABEL);
        return;
    }
    sf_settle(sf_survey_add(result->survey, CODE, LABEL, "%s.%s", text->str,
                            changed ? " It moved between levels, so no one figure holds." : ""),
              SF_UNKNOWN, NAN);
}

static double stride_bytes(const SfSeries *series)
{
    return json_number_value(json_object_get(series->params, "stride"));
}

static SfPhrase phrase_line_size(const SfMachine *machine)
{
    SfPhrase phrase = {"no line size is reported"};
    if (machine && machine->line_bytes > 0)
        g_snprintf(phrase.text, sizeof phrase.text, "the reported line is %s",
                   sf_bytes(machine->line_bytes).text);
    return phrase;
}

/* Strides are in ascending order, and the widest is the control. */
void sf_answer_stride(const SfResult *result)
{
    static const char CODE[] = "false-sharing-distance";
    static const char LABEL[] = "False sharing";
    g_autoptr(GPtrArray) strides = sf_survey_rivals(result, SF_ROLE_STRIDE, "compact");
    if (strides->len < 2) {
        sf_survey_add(result->survey, CODE, LABEL, "%s", ONE_CPU);
        return;
    }
    SfRate control = sf_sure_ratio(strides->pdata[strides->len - 1], 2, 1);
    guint clear = strides->len - 1; /* from here on, none shares */
    guint sharing = clear;          /* the widest that does */
    SfEstimate share = SF_UNKNOWN;
    while (sharing > 0 && !(share.high < SHARES_BELOW)) {
        SfRate speedup = sf_sure_ratio(strides->pdata[--sharing], 2, 1);
        share = sf_usual_estimate(sf_rate_quotient(speedup, control));
        if (clear == sharing + 1 && share.low > CLEAR_ABOVE && share.high >= SHARES_BELOW)
            clear = sharing;
    }
    SfPhrase line = phrase_line_size(result->machine);
    if (clear == 0 && sf_usual_estimate(control).high < 1) {
        sf_survey_add(result->survey, CODE, LABEL,
                      "Not seen to end: two CPUs are slower than one even at %s; %s.",
                      sf_bytes(stride_bytes(strides->pdata[strides->len - 1])).text, line.text);
    } else if (clear == 0) {
        sf_survey_add(result->survey, CODE, LABEL,
                      "Cannot be shown: no stride slows these two CPUs, so they probably share a "
                      "core; %s.",
                      line.text);
    } else if (!(share.high < SHARES_BELOW)) {
        sf_answer_unmeasured(result, CODE, LABEL);
    } else {
        double least = stride_bytes(strides->pdata[sharing + 1]);
        double safe = stride_bytes(strides->pdata[clear]);
        g_autofree char *from =
            least < safe ? g_strdup_printf("between %s and", sf_bytes(least).text) : g_strdup("at");
        sf_settle(sf_survey_add(result->survey, CODE, LABEL,
                                "Ends %s %s; %s. Counters %s apart run at %s.", from,
                                sf_bytes(safe).text, line.text,
                                sf_bytes(stride_bytes(strides->pdata[sharing])).text,
                                sf_phrase_factor(share).text),
                  (SfEstimate){safe, least, safe}, 2);
    }
}

void sf_answer_sharing(const SfResult *result)
{
    static const char CODE[] = "shared-atomic";
    static const char LABEL[] = "Shared atomic";
    const SfSeries *atomic = sf_survey_series(result, SF_ROLE_ATOMIC, "compact");
    if (!atomic)
        return;
    double n = sf_largest_n(atomic);
    SfEstimate alone = sf_usual_estimate(sf_sure_rate(atomic, 1));
    SfEstimate together = sf_usual_estimate(sf_sure_ratio(atomic, n, 1));
    if (n == 1 || isnan(alone.value) || isnan(together.value)) {
        sf_answer_unmeasured(result, CODE, LABEL);
        return;
    }
    sf_settle(sf_survey_add(result->survey, CODE, LABEL,
                            "One worker does %s; %s together do %s of that.",
                            sf_phrase_rate(alone, "/s").text, sf_size(n).text,
                            sf_phrase_factor(together).text),
              together, n);
}

void sf_answer_crossings(const SfResult *result)
{
    static const struct {
        const char *kind;
        const char *code;
        const char *label;
    } crossings[] = {
        {"l3", "crossing-l3", "Second L3"},
        {"numa", "crossing-numa", "Second node"},
        {"package", "crossing-package", "Second socket"},
        {"core-kind", "crossing-core-kind", "Other cores"},
    };
    const SfSeries *atomic = sf_survey_series(result, SF_ROLE_ATOMIC, "compact");
    bool any = false;
    for (size_t i = 0; i < G_N_ELEMENTS(crossings); i++) {
        double n = sf_boundary_n(atomic, crossings[i].kind);
        if (isnan(n))
            continue;
        any = true;
        SfEstimate change = sf_usual_estimate(sf_sure_ratio(atomic, n + 1, n));
        if (isnan(change.value))
            sf_answer_unmeasured(result, crossings[i].code, crossings[i].label);
        else
            sf_settle(sf_survey_add(result->survey, crossings[i].code, crossings[i].label,
                                    "From N = %s to %s, a shared atomic goes to %s.",
                                    sf_size(n).text, sf_size(n + 1).text,
                                    sf_phrase_factor(change).text),
                      change, n);
    }
    if (!any)
        sf_survey_add(result->survey, "crossing", "Crossing",
                      "Cannot be shown: the CPUs in use are in one L3 group and one socket.");
}

static SfEstimate spread_over_compact(const SfResult *result, const char *role, double n)
{
    return sf_usual_estimate(
        sf_rate_quotient(sf_sure_ratio(sf_survey_series(result, role, "spread"), n, 1),
                         sf_sure_ratio(sf_survey_series(result, role, "compact"), n, 1)));
}

void sf_answer_spread(const SfResult *result)
{
    const SfSeries *memory = sf_survey_series(result, SF_ROLE_MEMORY, "spread");
    if (!memory)
        return;
    SfEstimate gain = SF_UNKNOWN;
    double gain_n = NAN;
    for (guint i = 1; i < memory->points->len; i++) {
        SfEstimate here = spread_over_compact(result, SF_ROLE_MEMORY, sf_point_at(memory, i)->n);
        if (here.low > fmax(gain.low, 0)) {
            gain = here;
            gain_n = sf_point_at(memory, i)->n;
        }
    }
    SfEstimate cost = spread_over_compact(result, SF_ROLE_ATOMIC, 2);
    if (isnan(gain.value) || isnan(cost.value)) {
        sf_answer_unmeasured(result, "spread", "Spread");
        return;
    }
    sf_settle(sf_survey_add(result->survey, "spread", "Spread",
                            "Against compact: %s on a shared atomic at N = 2; at best %s the "
                            "bandwidth, at N = %s.",
                            sf_phrase_factor(cost).text, sf_phrase_factor(gain).text,
                            sf_size(gain_n).text),
              gain, gain_n);
}
