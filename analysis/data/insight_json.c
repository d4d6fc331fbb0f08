#include "data/result_parts.h"

static void put_fairness(SfJsonWriter *writer, const SfFairness *fairness)
{
    sf_json_begin_object(writer, "fairness", SF_JSON_LINES);
    sf_json_put_estimate(writer, "jain", fairness->jain);
    sf_json_put_estimate(writer, "least_share", fairness->least_share);
    sf_json_put_bool(writer, "starved", fairness->starved);
    sf_json_begin_array(writer, "shares", SF_JSON_INLINE);
    for (guint i = 0; i < fairness->shares->len; i++)
        sf_json_put_number(writer, NULL, g_array_index(fairness->shares, double, i));
    sf_json_end_array(writer);
    sf_json_end_object(writer);
}

static void put_latency(SfJsonWriter *writer, const SfLatency *latency)
{
    sf_json_begin_object(writer, "latency", SF_JSON_LINES);
    sf_json_put_number(writer, "samples", latency->samples);
    for (int i = 0; i < SF_PERCENTILES; i++)
        sf_json_put_estimate(writer, sf_percentile_terms[i].key, latency->percentiles_ns[i]);
    sf_json_put_number(writer, "max_ns", latency->longest_ns);
    sf_json_end_object(writer);
}

static void put_explanation(SfJsonWriter *writer, const SfExplanation *explanation)
{
    sf_json_begin_object(writer, "explanation", SF_JSON_LINES);
    sf_json_begin_object(writer, "shortfall", SF_JSON_LINES);
    for (int i = 0; i < SF_CAUSES; i++)
        sf_json_put_estimate(writer, sf_cause_terms[i].key, explanation->shortfall[i]);
    sf_json_end_object(writer);
    sf_json_begin_object(writer, "phases", SF_JSON_INLINE);
    for (guint i = 0; i < explanation->phases->len; i++) {
        const SfPhaseShare *phase = &g_array_index(explanation->phases, SfPhaseShare, i);
        sf_json_put_number(writer, phase->name, phase->share);
    }
    sf_json_end_object(writer);
    sf_json_begin_object(writer, "per_operation", SF_JSON_INLINE);
    for (int i = 0; i < SF_COUNTERS; i++)
        sf_json_put_number(writer, sf_counter_terms[i].key, explanation->per_operation[i]);
    sf_json_end_object(writer);
    sf_json_put_number(writer, "predicted_throughput", explanation->predicted_throughput);
    sf_json_end_object(writer);
}

void sf_json_put_insight(SfJsonWriter *writer, const SfInsight *insight)
{
    if (insight && insight->fairness.shares)
        put_fairness(writer, &insight->fairness);
    if (insight && insight->latency.samples > 0)
        put_latency(writer, &insight->latency);
    if (insight && insight->explanation.phases)
        put_explanation(writer, &insight->explanation);
}
