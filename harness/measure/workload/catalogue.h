/* The built-in workloads and locks. */
#pragma once

#include "base/error.h"
#include "worker/load.h"

/* Both return NULL with an error that offers the nearest name. */
const struct scalefit_workload *sf_find_workload(const char *name, GError **error);
const struct scalefit_lock *sf_find_lock(const char *name, GError **error);
