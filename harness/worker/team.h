/* A workload set up for one size: its memory and workers, from `setup` to `teardown`. */
#pragma once

#include "worker/barrier.h"
#include "worker/load.h"
#include "worker/memory.h"
#include "worker/threads.h"

typedef struct {
    _Alignas(SF_APART) struct scalefit_worker public; /* first, so that callbacks can cast */
    SfBarrier *barrier;
    SfFault fault; /* from its set-up */
    SfObserver observer;
    SfShare shares[SF_MOST_WINDOWS];
} SfWorker;

typedef struct SfTeam SfTeam;

struct SfTeam {
    SfTeam *next; /* in its owner's list */
    struct scalefit_team public;
    const SfWorkload *workload;
    SfThreads *threads;
    SfMemory memory;
    SfBarrier *barrier;
    int count;
    bool crowded; /* workers share CPUs */
    SfCourse course;
    SfWorker workers[];
};

/* `seed` is as in worker/memory.h. */
SfTeam *sf_team_new(const SfWorkload *workload, SfThreads *threads, int count, uint32_t seed,
                    SfFault *fault);

/* After its memory has been in use. Returns whether the workload has helpers. */
bool sf_team_rest(SfTeam *team);

/* Verifies, tears down and frees the team. */
bool sf_team_retire(SfTeam *team, SfFault *fault);
