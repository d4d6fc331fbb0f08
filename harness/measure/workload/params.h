/* A workload's typed parameters. `params` ends with a NULL name, or is NULL. */
#pragma once

#include "measure/workload/spec.h"

#include <jansson.h>
#include <scalefit/workload.h>

/* Returns a value for each parameter, from the spec or its preset. The texts are borrowed. */
struct scalefit_value *sf_params_resolve(const struct scalefit_param *params, const SfSpec *spec,
                                         double steps_per_ns, GError **error);

/* {"params": as in a result file, "steps": of each calibrated one, under the same key}. */
json_t *sf_params_describe(const struct scalefit_param *params, const struct scalefit_value *values,
                           const char *lock_name);
