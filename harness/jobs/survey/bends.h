/* Where curves bend between the sizes that have been measured. */
#pragma once

#include "data/result.h"

/*
 * Analyses series that have the same sizes, and returns the few unmeasured sizes (int)
 * that most of them want: to narrow a step, a saturation point or a peak.
 */
GArray *sf_sizes_at_bends(SfSeries *const *series, size_t count);
