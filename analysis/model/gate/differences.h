/* What makes two separate measurements incomparable. Each returns the cause, or NULL if none. */
#pragma once

#include "data/result.h"

char *sf_machine_difference(const SfMachine *a, const SfMachine *b);
char *sf_result_difference(const SfResult *base, const SfResult *candidate);

/* The lock is not a setting: it is what is being compared. */
char *sf_series_difference(const SfSeries *base, const SfSeries *candidate);

char *sf_point_difference(const SfPoint *base, const SfPoint *candidate);
