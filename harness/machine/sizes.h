/* The worker counts of a sweep, as a GArray of distinct, ascending int. */
#pragma once

#include "machine/placement.h"

/*
 * From 1 to `most`, which may be below or above the number of CPUs: every size while there are few,
 * else a sparse grid that has both sides of each of the placement's boundaries.
 */
GArray *sf_sizes_default(const SfPlacement *placement, int most);

/*
 * Reads "1,2,4", "1..16", "1-16", "max", "1..max" and mixtures of them; `max` is what "max" stands
 * for. Sizes may exceed `max`, up to SF_MOST_CPUS. The caller prefixes an error with its source.
 */
GArray *sf_sizes_parse(const char *text, int max, GError **error);
