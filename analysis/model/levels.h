/* Telling a machine's states apart by the core-to-core latency that was probed in each round. */
#pragma once

#include "data/result.h"

typedef struct {
    double latency_ns; /* the median */
    double share;      /* of the rounds */
    GArray *rounds;    /* int32_t, ascending */
} SfLevel;

/*
 * The levels (SfLevel, ascending) that the point's rounds fall into; none if too few were probed.
 * Two are distinct if they lie much further apart than the probes of neighbouring blocks do.
 */
GArray *sf_find_levels(const SfPoint *point);

/* An SfTrialFilter's `keeps`, whose context is an SfLevel. */
bool sf_level_holds(const SfTrial *trial, const void *level);

/* By the same rule, whether two runs were mostly in different states. */
bool sf_levels_differ(const SfPoint *one, const SfPoint *other);

/* The median of the latencies that were probed with its trials; NaN without them. */
double sf_point_probed_ns(const SfPoint *point);
