/* One run of an external command at one size, from its prepare command to its trial. */
#pragma once

#include "measure/command/external.h"
#include "measure/command/load.h"
#include "measure/command/output.h"

typedef struct {
    const SfExternal *external;
    GArray *cpus; /* int: size N gets the first N; NULL to leave the command free */
    bool weak;
    SfLookout lookout; /* starts as zero */
    SfMetricUnit unit; /* of the last run */
} SfJob;

/* Leaves no process behind. An error ends with some of what the command wrote. */
bool sf_job_run(SfJob *job, SfSupervisor *supervisor, int n, double timeout_s, SfTrial *trial,
                GError **error);
