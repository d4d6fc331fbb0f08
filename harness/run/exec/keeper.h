/*
 * The process that runs a command for scalefit. It adopts whatever the command leaves behind, and
 * outlives scalefit, even a kill -9, for long enough to end it all.
 */
#pragma once

#include "run/exec/job.h"

typedef struct SfKeeper SfKeeper;

SfKeeper *sf_keeper_start(const SfJob *job, GError **error);
/* Returns once nothing of the command is left. */
void sf_keeper_free(SfKeeper *keeper);

/* As sf_job_run. A signal ends it with SF_ERROR_INTERRUPTED. */
bool sf_keeper_run(SfKeeper *keeper, int n, double timeout_s, SfTrial *trial, SfMetricUnit *unit,
                   GError **error);
