/* Ratios of sums over trials, with their standard errors. */
#pragma once

#include "data/result.h"

/* A throughput, or a ratio of two. */
typedef struct {
    double value;
    double error; /* the standard error of its logarithm; NaN if unknown */
    double df;    /* of that error */
    /* Standard deviations in logs, for trials that scalefit scheduled; otherwise 0. */
    double drift;           /* of a quarter of the run */
    double block_deviation; /* of a single block */
    double set_aside;       /* the share of rounds left out as disturbed */
    bool tainted;           /* too few clean blocks remained, so disturbed rounds are included */
} SfRate;

/* Chooses trials. Where one is asked for, NULL chooses all. */
typedef struct {
    bool (*keeps)(const SfTrial *trial, const void *context);
    const void *context;
} SfTrialFilter;

/* Whether scalefit scheduled the point's trials, in rounds and blocks. */
bool sf_point_is_paired(const SfPoint *point);

SfRate sf_rate(const SfPoint *point, const SfTrialFilter *filter);
/* `point` over `base`: round by round if both are paired, and otherwise their quotient. */
SfRate sf_rate_ratio(const SfPoint *point, const SfPoint *base, const SfTrialFilter *filter);

/* Some trials, and the power to which their throughput is raised. */
typedef struct {
    const GArray *trials;
    double power;
} SfFactor;

enum {
    SF_MOST_FACTORS = 4
};

/* The product of paired factors, from the rounds that all have. The filter sees the first's trials.
 */
SfRate sf_rate_product(const SfFactor *factors, int count, const SfTrialFilter *filter);

/* Of two independent rates, with Welch's degrees of freedom. */
SfRate sf_rate_quotient(SfRate rate, SfRate base);
/* With an independent error added, whose size is taken as known. */
SfRate sf_rate_widened(SfRate rate, double error);

/*
 * With what lasts longer than a run added, so that more trials do not average it away: the drift,
 * or if the figure is `bound` to where the host put the CPUs, all that differs from block to block.
 */
SfRate sf_rate_lasting(SfRate rate, bool bound);

SfEstimate sf_rate_estimate(SfRate rate, double confidence);
