/* One worker's part in a run of windows: batches of operations, counted between shared edges. */
#pragma once

#include "bare/clock.h"
#include "worker/usage.h"

#include <scalefit/workload.h>
#include <stdatomic.h>
#include <stdbool.h>

enum {
    SF_MOST_WINDOWS = 64
};

/*
 * The start or the end of a window. It falls when the last worker has finished the batch that it
 * was in at the deadline, while the others keep working. So both edges see the steady state, and a
 * stall is counted whole or not at all, rather than cut to fit a short window.
 */
typedef struct {
    _Alignas(SF_APART) atomic_int arrived;
    _Alignas(SF_APART) _Atomic int64_t at_ns;
} SfEdge;

/* All that a worker asks of the system. Tests bring their own. */
typedef struct {
    int64_t (*now_ns)(void);
    int64_t (*tick_ns)(void); /* changes only at the scheduler's tick, and is cheaper */
    SfUsage (*take_usage)(SfUsage *mark);
} SfClocks;

extern const SfClocks sf_real_clocks;

/* What the workers share. The edges start as zero. */
typedef struct {
    SfClocks clocks;
    void (*run)(struct scalefit_worker *w, uint64_t ops);
    bool lockstep;
    uint64_t chunk; /* 0, or when workers share CPUs the operations between looks at the tick */
    int64_t warmup_ns;
    int64_t window_ns;
    int windows;
    _Alignas(SF_APART) uint64_t agreed_batch[2]; /* in lockstep; alternate ones are in use */
    SfEdge edges[SF_MOST_WINDOWS + 1];
} SfCourse;

typedef struct {
    int64_t start_ns;
    int64_t end_ns;
} SfBatch;

/* One worker's share of one window. The first window's `usage` includes the warm-up. */
typedef struct {
    double operations;
    int64_t start_ns;
    int64_t end_ns;
    SfBatch slowest;
    SfBatch slowest_warming;
    SfUsage usage;
    bool idle; /* `run` took no time, whatever it was asked to do */
} SfShare;

static inline int64_t sf_batch_ns(SfBatch batch)
{
    return batch.end_ns - batch.start_ns;
}

/* Warms up, and fills in a share for each window. Every worker of the team must call it. */
void sf_pace_worker(SfCourse *course, struct scalefit_worker *w, SfShare *shares);

/*
 * In place of that: for one window, all workers meet, do one operation each, and meet again.
 * Nothing then hides a lost wake-up, since no later release comes.
 */
void sf_pace_rests(SfCourse *course, struct scalefit_worker *w, SfShare *share);
