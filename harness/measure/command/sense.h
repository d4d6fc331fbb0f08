/* Whether the number that --metric found is a rate or a time, going by the words beside it. */
#pragma once

#include "base/error.h"

typedef enum {
    SF_SENSE_UNKNOWN,
    SF_SENSE_RATE,
    SF_SENSE_TIME,
} SfMetricSense;

/* The number runs from `start` to `end` in `text`, which ends with a NUL. */
SfMetricSense sf_metric_sense(const char *text, int start, int end);

/* Reading a time as a rate, or a rate as a time, would turn every loss into a gain. */
bool sf_metric_check_sense(SfMetricSense sense, double unit_s, GError **error);
