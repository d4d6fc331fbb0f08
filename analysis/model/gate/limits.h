/* Optional gates on a lock's fairness and latency. */
#pragma once

#include "data/result.h"

/* Zero is no limit. */
typedef struct {
    double least_fairness; /* Jain's index */
    double least_share;
    double most_wait_ns[SF_PERCENTILES];
    double wait_threshold; /* how much longer NEW's p99 wait may be than BASE's */
} SfLimits;

int sf_limit_count(const SfLimits *limits);

/* Adds a check, whose name starts with `who`, for each limit. `base` may be NULL. */
void sf_check_limits(SfComparison *comparison, const SfLimits *limits, const SfPoint *point,
                     const SfPoint *base, const char *who, double confidence);

/* Gates every series of a result that has no other side. Sets result->comparison. */
void sf_result_check_limits(SfResult *result, const SfLimits *limits);
