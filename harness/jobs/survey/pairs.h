/* Measuring core-to-core latency. */
#pragma once

#include "machine/topology.h"

/*
 * Every pair of usable CPUs on a small machine. On a large one, a fixed sample at each distance,
 * so that the time does not grow with the machine. NULL if there is only one CPU.
 */
SfLatencies *sf_choose_pairs(const SfTopology *topology);

/* Adds a visit to a pair that has had the fewest. Its threads are gone when it returns. */
bool sf_visit_pair(SfLatencies *latencies, double warmup_s, GRand *dice, GError **error);
