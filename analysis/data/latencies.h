/* Core-to-core latency: the time for a cache line to pass one way between two CPUs. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* How far apart two CPUs are, nearest first. */
typedef enum {
    SF_SAME_CORE,
    SF_SAME_L3,      /* and the same NUMA node */
    SF_SAME_NUMA,    /* the same package too, but not the same L3 */
    SF_SAME_PACKAGE, /* but another NUMA node */
    SF_OTHER_PACKAGE,
    SF_DISTANCES
} SfDistance;

/* As in JSON, such as "same-l3"; ends with NULL. */
extern const char *const sf_distance_names[];
/* For people, such as "within an L3 group". */
extern const char *const sf_distance_phrases[];

/* It stands for both directions. */
typedef struct {
    int a; /* OS CPU numbers */
    int b;
    SfDistance distance;
    GArray *visits_ns; /* double, in order of time: each the mean over several addresses */
} SfCpuPair;

typedef struct {
    GArray *pairs; /* SfCpuPair */
    bool sampled;  /* a few pairs at each distance, rather than the whole matrix */
    int addresses; /* that each visit tries */
} SfLatencies;

SfLatencies *sf_latencies_new(void);
void sf_latencies_free(SfLatencies *latencies);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SfLatencies, sf_latencies_free)

/* The pair has no visit yet, and is valid until the next is added. */
SfCpuPair *sf_latencies_add(SfLatencies *latencies, int a, int b, SfDistance distance);

static inline SfCpuPair *sf_pair_at(const SfLatencies *latencies, guint index)
{
    return &g_array_index(latencies->pairs, SfCpuPair, index);
}

/* The median visit: always a level that was seen, even if the machine had two. NaN if none. */
double sf_pair_latency_ns(const SfCpuPair *pair);

/* All visits at one distance. The times are NaN if there are none. */
typedef struct {
    int pairs;
    double median_ns;
    double low_ns; /* 90% of the visits lie between these two */
    double high_ns;
    bool changed; /* some pair had levels far apart at different times */
} SfDistanceLatency;

SfDistanceLatency sf_latency_at(const SfLatencies *latencies, SfDistance distance);
