/* The runner of a built-in workload or a plug-in: scalefit's side of its worker programs. */
#pragma once

#include "measure/host.h"
#include "measure/runner.h"

typedef struct {
    const GArray *cpus; /* int: worker i will run on cpus[i % cpus->len] */
    double timeout_s;   /* 0 for the usual */
    bool weak;
    bool explain;
    bool any_size; /* the user has not limited N */
} SfWorkloadSettings;

/*
 * Has a worker check `spec`, and describes it in the series, whose `achieved` it keeps up to date.
 * The host and the series must outlive the runner.
 */
SfRunner *sf_workload_runner_new(SfHost *host, const char *spec, SfWorkloadSettings settings,
                                 SfSeries *series, GError **error);

/* Work of the same shape as the model's, with nothing shared and no serial step. */
SfRunner *sf_control_runner_new(SfHost *host, const SfRunner *model, SfWorkloadSettings settings,
                                GError **error);
