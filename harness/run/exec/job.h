/* One run of an external command at one size, from its prepare command to its trial. */
#pragma once

#include "run/exec/external.h"
#include "run/exec/launch.h"
#include "run/exec/load.h"

typedef struct {
    const SfExternal *external;
    GArray *cpus; /* int: size N gets the first N; NULL to leave the command free */
    bool weak;
    SfLookout lookout; /* starts as zero */
    SfMetricUnit unit; /* of the last run */
} SfJob;

/* Leaves no process behind. An error ends with some of what the command wrote. */
bool sf_job_run(SfJob *job, const SfLauncher *launcher, int n, double timeout_s, SfTrial *trial,
                GError **error);
