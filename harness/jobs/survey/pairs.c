#include "jobs/survey/pairs.h"

#include "bare/basics.h"
#include "bare/clock.h"
#include "worker/probe.h"

#include <math.h>

enum {
    MOST_CPUS_IN_A_MATRIX = 32,
    PAIRS_AT_A_DISTANCE = 32,
    /* An address decides which slice of the cache, and which memory controller, is its home. */
    ADDRESSES = 8,
    BYTES_PER_ADDRESS = 16 << 10,
    SAMPLE_SEED = 1,
};

static void add_pair(SfLatencies *latencies, const SfCpu *a, const SfCpu *b)
{
    sf_latencies_add(latencies, MIN(a->os, b->os), MAX(a->os, b->os), sf_cpu_distance(a, b));
}

static bool has_pair(const SfLatencies *latencies, int a, int b)
{
    for (guint i = 0; i < latencies->pairs->len; i++)
        if (sf_pair_at(latencies, i)->a == MIN(a, b) && sf_pair_at(latencies, i)->b == MAX(a, b))
            return true;
    return false;
}

/* Adds a pair at `distance` of which `anchor` is one, if there is a new one. */
static void pair_with(SfLatencies *latencies, const SfTopology *topology, const SfCpu *anchor,
                      SfDistance distance, GRand *dice)
{
    int count = sf_topology_cpu_count(topology);
    int start = g_rand_int_range(dice, 0, count);
    for (int i = 0; i < count; i++) {
        const SfCpu *other = sf_topology_cpu_at(topology, (start + i) % count);
        if (other != anchor && sf_cpu_distance(anchor, other) == distance &&
            !has_pair(latencies, anchor->os, other->os)) {
            add_pair(latencies, anchor, other);
            return;
        }
    }
}

/* Anchors lie evenly over the machine. Those in between are tried only if pairs are scarce. */
static void sample_distance(SfLatencies *latencies, const SfTopology *topology, SfDistance distance,
                            GRand *dice)
{
    int count = sf_topology_cpu_count(topology);
    int gap = (count + PAIRS_AT_A_DISTANCE - 1) / PAIRS_AT_A_DISTANCE;
    guint enough = latencies->pairs->len + PAIRS_AT_A_DISTANCE;
    for (int offset = 0; offset < gap; offset++)
        for (int i = offset; i < count && latencies->pairs->len < enough; i += gap)
            pair_with(latencies, topology, sf_topology_cpu_at(topology, i), distance, dice);
}

SfLatencies *sf_choose_pairs(const SfTopology *topology)
{
    int count = sf_topology_cpu_count(topology);
    if (count < 2)
        return NULL;
    SfLatencies *latencies = sf_latencies_new();
    latencies->addresses = ADDRESSES;
    latencies->sampled = count > MOST_CPUS_IN_A_MATRIX;
    if (latencies->sampled) {
        g_autoptr(GRand) dice = g_rand_new_with_seed(SAMPLE_SEED);
        for (SfDistance distance = 0; distance < SF_DISTANCES; distance++)
            sample_distance(latencies, topology, distance, dice);
        return latencies;
    }
    for (int a = 0; a < count; a++)
        for (int b = a + 1; b < count; b++)
            add_pair(latencies, sf_topology_cpu_at(topology, a), sf_topology_cpu_at(topology, b));
    return latencies;
}

/* In random order, so that a change of the machine's state cannot pose as a distance. */
static SfCpuPair *least_visited(const SfLatencies *latencies, GRand *dice)
{
    SfCpuPair *least = sf_pair_at(latencies, 0);
    int equals = 1;
    for (guint i = 1; i < latencies->pairs->len; i++) {
        SfCpuPair *pair = sf_pair_at(latencies, i);
        if (pair->visits_ns->len < least->visits_ns->len)
            equals = 0;
        if (pair->visits_ns->len <= least->visits_ns->len &&
            g_rand_int_range(dice, 0, ++equals) == 0)
            least = pair;
    }
    return least;
}

/* `memory` is untouched, so it will lie on the node of one of the two. */
static bool probe_addresses(SfThreads *threads, char *memory, GRand *dice, double *mean_ns,
                            SfFault *fault)
{
    for (size_t i = 0; i < ADDRESSES; i++) {
        size_t slot = g_rand_int_range(dice, 0, BYTES_PER_ADDRESS / SF_APART);
        double latency_ns;
        if (!sf_probe_latency(threads, memory + i * BYTES_PER_ADDRESS + slot * SF_APART,
                              &latency_ns, fault))
            return false;
        *mean_ns += latency_ns / ADDRESSES;
    }
    return true;
}

static void warm_up(void *warmup_s, G_GNUC_UNUSED int index)
{
    for (double end_s = sf_now_s() + *(const double *)warmup_s; sf_now_s() < end_s;)
        continue;
}

bool sf_visit_pair(SfLatencies *latencies, double warmup_s, GRand *dice, GError **error)
{
    const size_t bytes = (size_t)ADDRESSES * BYTES_PER_ADDRESS;
    SfCpuPair *pair = least_visited(latencies, dice);
    const SfPlace places[] = {{.cpu = pair->a}, {.cpu = pair->b}};
    char *memory = sf_pages_new(bytes);
    SfThreads *threads = sf_threads_new(places, 2);
    SfFault fault = {0};
    double mean_ns = 0;
    bool probed = sf_threads_run(threads, 2, warm_up, &warmup_s, &fault) &&
                  probe_addresses(threads, memory, dice, &mean_ns, &fault);
    sf_threads_free(threads);
    sf_pages_free(memory, bytes);
    mean_ns = round(mean_ns * 10) / 10;
    if (probed)
        g_array_append_val(pair->visits_ns, mean_ns);
    return probed || sf_fail(error, "%s", fault.text);
}
