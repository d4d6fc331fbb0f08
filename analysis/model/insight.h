/* Fairness, lock latency and the causes of a shortfall, from per-worker counts and profiles. */
#pragma once

#include "data/result.h"

/* Sets each point's insight, and adds findings to series->analysis. Needs the points' figures. */
void sf_series_inspect(SfSeries *series);

/* The parts of it. Disturbed windows never count. */
SfFairness sf_point_fairness(const SfPoint *point, double confidence);
SfLatency sf_point_latency(const SfPoint *point, double confidence);
/* A percentile of `point` over that of `base`, window by window: they were profiled side by side.
 */
SfEstimate sf_wait_ratio(const SfPoint *point, const SfPoint *base, SfPercentile percentile,
                         double confidence);
void sf_explain_point(const SfSeries *series, const SfPoint *point, SfExplanation *explanation);

/* Gathers one figure from each window into a mean over blocks. Blocks must come in order. */
typedef struct {
    int32_t block;
    double block_sum, block_weight;
    double blocks, sum, squares;
} SfBlockMean;

void sf_block_mean_add(SfBlockMean *mean, int32_t block, double value, double weight);
/* With an interval, given two blocks. */
SfEstimate sf_block_mean(SfBlockMean mean, double confidence);
