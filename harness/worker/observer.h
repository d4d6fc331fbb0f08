/* Watches one worker from the inside for the length of a window. */
#pragma once

#include "worker/counters.h"
#include "worker/stopwatch.h"

#include <scalefit/workload.h>

typedef struct {
    SfStopwatch watch;
    SfCounters counters;
    double counts[SF_EVENTS];
    uint64_t ops;
} SfObserver;

/* What all of a window's observers saw. Plain data, to pass between processes. */
typedef struct {
    SfTimes times;
    double operations;
    double counters[SF_EVENTS];
    int counter_refusal;
} SfDetail;

/*
 * Both are for the worker's own thread. Without `everything`, only waits for a lock are timed.
 * Whatever ends in the first `warmup_ns` is left out.
 */
void sf_observer_begin(SfObserver *observer, struct scalefit_worker *w, bool everything,
                       int64_t warmup_ns);
void sf_observer_end(SfObserver *observer, struct scalefit_worker *w);

/* Marks a wait at the barrier, and returns the phase to go back to. */
const char *sf_observer_enter_barrier(struct scalefit_worker *w);

/* `worth` is what one of the worker's operations counts for. */
void sf_detail_add(SfDetail *detail, const SfObserver *observer, double worth);
