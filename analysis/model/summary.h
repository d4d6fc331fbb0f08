/*
 * The figures of each point. Throughput is a ratio of sums, and no trial is dropped for its value.
 * Disturbed trials are set aside, unless that leaves under three of the blocks. An interval needs
 * two blocks, or two unpaired trials; otherwise its ends are NaN. All of it takes O(trials).
 */
#pragma once

#include "model/rate.h"

SfEstimate sf_point_throughput(const SfPoint *point, double confidence);

/*
 * The throughput of `point` over that of `base`, from the rounds that both have. The two may belong
 * to different series that share round and block numbers. Unpaired trials get Welch's interval.
 */
SfEstimate sf_paired_ratio(const SfPoint *point, const SfPoint *base, double confidence);

/*
 * Sets each point's throughput, speedup, efficiency, serial_fraction and imbalance. The baseline is
 * the smallest size that did any work.
 */
void sf_series_summarise(SfSeries *series);
