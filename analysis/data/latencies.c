#include "data/latencies.h"

#include <math.h>

static const double TAIL = 0.05;
/* Levels this far apart are states of the machine, not noise. */
static const double STATE_RATIO = 1.5;

const char *const sf_distance_names[] = {"same-core",    "same-l3",       "same-numa",
                                         "same-package", "other-package", NULL};
const char *const sf_distance_phrases[] = {"between SMT siblings", "within an L3 group",
                                           "between L3 groups", "between NUMA nodes",
                                           "between packages"};

static void clear_pair(void *pair)
{
    g_array_unref(((SfCpuPair *)pair)->visits_ns);
}

SfLatencies *sf_latencies_new(void)
{
    SfLatencies *latencies = g_new0(SfLatencies, 1);
    latencies->pairs = g_array_new(FALSE, FALSE, sizeof(SfCpuPair));
    g_array_set_clear_func(latencies->pairs, clear_pair);
    return latencies;
}

void sf_latencies_free(SfLatencies *latencies)
{
    if (!latencies)
        return;
    g_array_unref(latencies->pairs);
    g_free(latencies);
}

SfCpuPair *sf_latencies_add(SfLatencies *latencies, int a, int b, SfDistance distance)
{
    SfCpuPair pair = {a, b, distance, g_array_new(FALSE, FALSE, sizeof(double))};
    g_array_append_val(latencies->pairs, pair);
    return sf_pair_at(latencies, latencies->pairs->len - 1);
}

static int faster_first(const void *left, const void *right)
{
    double gap_ns = *(const double *)left - *(const double *)right;
    return (gap_ns > 0) - (gap_ns < 0);
}

static GArray *sorted_visits(const SfCpuPair *pair)
{
    GArray *sorted = g_array_copy(pair->visits_ns);
    g_array_sort(sorted, faster_first);
    return sorted;
}

/* Never between two values, which may belong to different states. */
static double quantile(const GArray *sorted, double share)
{
    return sorted->len ? g_array_index(sorted, double, lround(share * (sorted->len - 1))) : NAN;
}

double sf_pair_latency_ns(const SfCpuPair *pair)
{
    g_autoptr(GArray) sorted = sorted_visits(pair);
    return quantile(sorted, 0.5);
}

/* Each level must have been seen twice, and in more than a stray share of the visits. */
static bool has_two_levels(const GArray *sorted)
{
    guint strays = MAX((guint)(TAIL * sorted->len), 1);
    return sorted->len > 2 * strays && g_array_index(sorted, double, sorted->len - 1 - strays) >
                                           STATE_RATIO * g_array_index(sorted, double, strays);
}

SfDistanceLatency sf_latency_at(const SfLatencies *latencies, SfDistance distance)
{
    SfDistanceLatency found = {0};
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < latencies->pairs->len; i++) {
        const SfCpuPair *pair = sf_pair_at(latencies, i);
        if (pair->distance != distance || !pair->visits_ns->len)
            continue;
        g_autoptr(GArray) sorted = sorted_visits(pair);
        found.pairs++;
        found.changed |= has_two_levels(sorted);
        g_array_append_vals(all, sorted->data, sorted->len);
    }
    g_array_sort(all, faster_first);
    found.median_ns = quantile(all, 0.5);
    found.low_ns = quantile(all, TAIL);
    found.high_ns = quantile(all, 1 - TAIL);
    return found;
}
