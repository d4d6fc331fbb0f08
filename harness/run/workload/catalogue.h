/* The built-in workloads and locks. The build lists every file of workloads/ here. */
#pragma once

#include "base/error.h"

#include <scalefit/lock.h>
#include <scalefit/workload.h>

/* Both end with NULL. */
extern const struct scalefit_workload *const sf_built_in_workloads[];
extern const struct scalefit_lock *const sf_built_in_locks[];

/* Both return NULL with an error that offers the nearest name. */
const struct scalefit_workload *sf_find_workload(const char *name, GError **error);
const struct scalefit_lock *sf_find_lock(const char *name, GError **error);
