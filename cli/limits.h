/* The options that gate on a lock's fairness and latency, and the status of a verdict. */
#pragma once

#include "cli/command.h"
#include "model/gate/limits.h"

extern const SfOption sf_limit_options[];

/* Also reads --latency-threshold, where the command has it. */
bool sf_read_limits(const SfArgs *args, SfLimits *limits, GError **error);

/* Success without a comparison. */
SfExit sf_verdict_status(const SfResult *result);

/* Refuses a limit that no series of the plan or result could break, since it would always pass. */
bool sf_limits_apply(const SfArgs *args, const SfResult *result, GError **error);
