/* Finding a workload's code, built in or among the libraries that the process started with. */
#pragma once

#include "bare/message.h"
#include "worker/protocol.h"

#include <scalefit/lock.h>
#include <scalefit/workload.h>

/* The build lists every file of workloads/ here. Both end with NULL. */
extern const struct scalefit_workload *const sf_built_in_workloads[];
extern const struct scalefit_lock *const sf_built_in_locks[];

/* It lasts until the process ends. */
typedef struct {
    struct scalefit_workload code;
    struct scalefit_lock lock; /* its name is NULL if the workload takes no lock */
    struct scalefit_value *values;
    SfSetting setting;
    const SfPlace *places;
} SfWorkload;

/* Puts the answer to SF_REQUEST_DESCRIBE, for a built-in name or a path. */
bool sf_workload_describe(const char *name, bool lock_only, SfMessage *reply, SfFault *fault);

/* Takes the rest of SF_REQUEST_LOAD. The message must last as long as the workload. */
bool sf_workload_load(SfWorkload *workload, SfMessage *request, SfFault *fault);

/* Fills in `team` for `count` workers, up to and including the `configure` hook. */
bool sf_workload_configure(const SfWorkload *workload, int count, struct scalefit_team *team,
                           SfFault *fault);

/* How many of the first `count` places lie under the same L3 as `place`. */
int sf_l3_sharers(const SfPlace *places, int count, const SfPlace *place);
