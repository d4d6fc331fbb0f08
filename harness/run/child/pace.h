/* One worker's part in a window: batches of operations, counted between edges that all share. */
#pragma once

#include "run/child/team.h"

#include <stdatomic.h>

/*
 * The start or the end of the window. It falls when the last worker has finished the batch that it
 * was in at the deadline, while the others keep working. So both edges see the steady state, and a
 * stall is counted whole or not at all, rather than cut to fit a short window.
 */
typedef struct {
    _Alignas(SF_APART) atomic_int pending;
    _Alignas(SF_APART) _Atomic int64_t at_ns;
} SfEdge;

/* What the workers of one window share. */
typedef struct {
    int64_t warmup_ns;
    int64_t window_ns;
    SfEdge opening;
    SfEdge closing;
    _Alignas(SF_APART) uint64_t agreed_batch[2]; /* in lockstep; alternate ones are in use */
} SfCourse;

typedef struct {
    int64_t start_ns;
    int64_t end_ns;
} SfBatch;

typedef struct {
    double operations;
    int64_t start_ns;
    int64_t end_ns;
    SfBatch slowest; /* of the window */
    SfBatch slowest_warming;
    bool idle; /* `run` took no time, whatever it was asked to do */
} SfStint;

static inline int64_t sf_batch_ns(SfBatch batch)
{
    return batch.end_ns - batch.start_ns;
}

/* Warms up and works through the window. Every worker of the team must call it. */
SfStint sf_pace_worker(const SfTeam *team, int index, SfCourse *course);
