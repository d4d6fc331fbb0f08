/* A workload set up for one size: its memory and workers, from `setup` to `teardown`. */
#pragma once

#include "run/child/barrier.h"
#include "run/child/load.h"
#include "run/child/memory.h"
#include "run/child/threads.h"
#include "run/clock.h"

typedef struct {
    _Alignas(SF_APART) struct scalefit_worker public; /* first, so that callbacks can cast */
    SfBarrier *barrier;
    char *complaint; /* from `setup_worker` */
} SfWorker;

typedef struct {
    struct scalefit_team public;
    const SfWorkload *workload;
    SfThreads *threads;
    SfMemory *memory;
    SfBarrier *barrier;
    SfWorker *workers;
    int count;
    bool crowded;     /* workers share CPUs */
    bool has_threads; /* the workload has started some of its own */
    double setup_s;   /* how long the workload's own set-up took */
} SfTeam;

/* `arena` and `lot` are as in run/child/memory.h. */
SfTeam *sf_team_new(const SfWorkload *workload, SfThreads *threads, int count, int arena,
                    uint32_t lot, GError **error);

/* After its memory has been in use. */
void sf_team_rest(SfTeam *team);

/* Verifies, tears down and frees the team. */
bool sf_team_retire(SfTeam *team, GError **error);
