/*
 * The figures of each point. Throughput is a ratio of sums, and no trial is dropped for its value.
 * Disturbed trials are set aside, unless that leaves under three of the blocks. An interval needs
 * two blocks, or two unpaired trials; otherwise its ends are NaN. All of it takes O(trials).
 */
#pragma once

#include "model/rate.h"

/* The interval of a throughput or a speed-up at this point, with what may last beyond the run. */
SfEstimate sf_point_estimate(const SfSeries *series, const SfPoint *point, SfRate rate);

/* The widest half-interval among the speed-ups, or of a lone size's throughput, as a fraction. */
double sf_series_precision(const SfSeries *series);

/*
 * Sets each point's figures. The baseline is
 * the smallest size that did any work.
 */
void sf_series_summarise(SfSeries *series);
