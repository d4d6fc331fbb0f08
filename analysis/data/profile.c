#include "data/profile.h"

const SfTerm sf_counter_terms[SF_COUNTERS] = {
    {"cycles", "cycles"},
    {"instructions", "instructions"},
    {"cache_misses", "cache misses"},
};

const SfTerm sf_percentile_terms[SF_PERCENTILES] = {
    {"p50_ns", "p50"},
    {"p99_ns", "p99"},
    {"p999_ns", "p99.9"},
};

const SfTerm sf_cause_terms[SF_CAUSES] = {
    {"serial", "serial phase"}, {"lock", "lock wait"},          {"barrier", "barrier"},
    {"off_cpu", "off CPU"},     {"slower_work", "slower work"},
};

SfProfile sf_profile_empty(void)
{
    return (SfProfile){.phases = g_array_new(FALSE, TRUE, sizeof(SfPhase)),
                       .waits = g_array_new(FALSE, FALSE, sizeof(SfWaits)),
                       .counters = {NAN, NAN, NAN}};
}

void sf_profile_clear(void *profile)
{
    g_clear_pointer(&((SfProfile *)profile)->phases, g_array_unref);
    g_clear_pointer(&((SfProfile *)profile)->waits, g_array_unref);
}

SfInsight *sf_insight_new(void)
{
    SfInsight *insight = g_new(SfInsight, 1);
    *insight = (SfInsight){
        .latency = {.percentiles_ns = {SF_UNKNOWN, SF_UNKNOWN, SF_UNKNOWN}, .longest_ns = NAN},
        .fairness = {.jain = SF_UNKNOWN, .least_share = SF_UNKNOWN},
        .explanation = {.per_operation = {NAN, NAN, NAN}, .predicted_throughput = NAN}};
    for (int cause = 0; cause < SF_CAUSES; cause++)
        insight->explanation.shortfall[cause] = SF_UNKNOWN;
    return insight;
}

void sf_insight_free(SfInsight *insight)
{
    if (!insight)
        return;
    g_clear_pointer(&insight->fairness.shares, g_array_unref);
    g_clear_pointer(&insight->explanation.phases, g_array_unref);
    g_free(insight);
}
