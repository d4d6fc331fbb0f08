/* A goal as a user writes it, in the terms of the data that it is for. */
#pragma once

#include "base/error.h"
#include "data/result.h"

/* What can be told before the data are read. */
bool sf_check_target(const char *text, GError **error);

/* Gives a throughput, for a text that has passed that. A job time stands for its reciprocal, which
 * is what timed data have. */
bool sf_parse_target(const char *text, const SfResult *result, double *target, GError **error);
