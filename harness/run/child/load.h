/* Turning a spec into code and values. Runs in a child process, and lasts until that ends. */
#pragma once

#include "run/child/threads.h"
#include "run/workload/catalogue.h"
#include "run/workload/plugin.h"
#include "run/workload/spec.h"

#include <jansson.h>

/* What the parent prepares. */
typedef struct {
    SfSpec *spec;
    const SfPlugin *plugin;      /* if the name is a path */
    const SfPlugin *lock_plugin; /* if the value of `lock` is */
    double steps_per_ns;
    double memory_bytes;
    bool weak;
} SfWorkloadSource;

typedef struct {
    struct scalefit_workload code;
    struct scalefit_lock lock; /* its name is NULL if the workload takes no lock */
    const char *name;          /* the lock's, if the user named only a lock */
    struct scalefit_value *values;
    double memory_bytes;
    bool weak;
} SfWorkload;

bool sf_workload_load(SfWorkload *workload, const SfWorkloadSource *source, GError **error);

/* Fills in `team` for `count` workers, up to and including the `configure` hook. */
bool sf_workload_configure(const SfWorkload *workload, const SfThreads *threads, int count,
                           struct scalefit_team *team, GError **error);

/* An object of name, version, unit, flags, params, and steps for each calibrated parameter. */
json_t *sf_workload_describe(const SfWorkload *workload);
