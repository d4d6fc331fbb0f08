/* The processor's event counters, for the calling thread's user code. Many guests have none. */
#pragma once

#include <stdint.h>

/* Cycles, instructions and cache misses. */
enum {
    SF_EVENTS = 3
};

typedef struct {
    int files[SF_EVENTS];
    int refusal; /* the errno of a counter that did not open, or 0 */
} SfCounters;

/* `type` is a PERF_TYPE_*: hardware, except in tests. Counting starts at once. */
SfCounters sf_counters_open(uint32_t type);

/* A count is NaN if its counter did not open or never got to run. */
void sf_counters_close(const SfCounters *counters, double counts[SF_EVENTS]);
