/* What happens inside a workload: where its time goes, how long it waits, and how fair it is. */
#pragma once

#include "data/estimate.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    SF_MOST_PHASES = 16,
    SF_PHASE_NAME_SIZE = 32,
};

typedef struct {
    char name[SF_PHASE_NAME_SIZE];
    double seconds;   /* of all workers together */
    double off_cpu_s; /* the part of them spent asleep or waiting for a CPU */
} SfPhase;

/* A bar of a histogram: this many acquisitions waited about `ns`, to within 3%. */
typedef struct {
    double ns;
    double count;
} SfWaits;

typedef enum {
    SF_CYCLES,
    SF_INSTRUCTIONS,
    SF_CACHE_MISSES,
    SF_COUNTERS,
} SfCounter;

/* A window with the workload's phases timed. That slows it, so it is never among the trials. */
typedef struct {
    int32_t block;
    bool disturbed;
    double operations;
    GArray *phases; /* SfPhase; empty without --explain */
    GArray *waits;  /* SfWaits for a lock, in ascending ns */
    double longest_wait_ns;
    double counters[SF_COUNTERS]; /* in user code; NaN where the machine has none */
} SfProfile;

/* The rest comes from analysis. */

typedef enum {
    SF_P50,
    SF_P99,
    SF_P999,
    SF_PERCENTILES,
} SfPercentile;

/* Of acquiring a lock. */
typedef struct {
    double samples; /* 0 if it was not measured */
    SfEstimate percentiles_ns[SF_PERCENTILES];
    double longest_ns;
} SfLatency;

/* Within one window, averaged over the windows. Unknown for one worker. */
typedef struct {
    SfEstimate jain;        /* Jain's index: 1 for equal shares, 1/N if one worker has it all */
    SfEstimate least_share; /* the idlest worker's operations over an equal share */
    bool starved;
    GArray *shares; /* double: each worker's share of all the operations of the run; or NULL */
} SfFairness;

typedef enum {
    SF_CAUSE_SERIAL,
    SF_CAUSE_LOCK,
    SF_CAUSE_BARRIER,
    SF_CAUSE_OFF_CPU,
    SF_CAUSE_SLOWER,
    SF_CAUSES,
} SfCause;

typedef struct {
    char name[SF_PHASE_NAME_SIZE];
    double share; /* of the workers' time */
} SfPhaseShare;

typedef struct {
    GArray *phases; /* SfPhaseShare; NULL without --explain, and the rest is then unknown */
    /* Shares of linear throughput. They add up to 1 - efficiency, and a gain is negative. */
    SfEstimate shortfall[SF_CAUSES];
    double per_operation[SF_COUNTERS];
    double predicted_throughput; /* of a lock, from its times and the machine's latency; or NaN */
} SfExplanation;

typedef struct {
    SfLatency latency;
    SfFairness fairness;
    SfExplanation explanation;
} SfInsight;

typedef struct {
    const char *key;   /* in JSON */
    const char *label; /* for people */
} SfTerm;

extern const SfTerm sf_counter_terms[SF_COUNTERS];
extern const SfTerm sf_percentile_terms[SF_PERCENTILES];
extern const SfTerm sf_cause_terms[SF_CAUSES];

/* One with nothing in it, to be cleared with sf_profile_clear. */
SfProfile sf_profile_empty(void);
void sf_profile_clear(void *profile);

/* One in which nothing is known. */
SfInsight *sf_insight_new(void);
void sf_insight_free(SfInsight *insight);
