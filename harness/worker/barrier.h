/* A barrier whose cost grows with log N, so that it does not pose as a workload's own. */
#pragma once

#include <stdbool.h>

typedef struct SfBarrier SfBarrier;

/* Waiters spin, unless they must sleep because they share CPUs. */
SfBarrier *sf_barrier_new(int count, bool sleeps);
void sf_barrier_free(SfBarrier *barrier);
void sf_barrier_wait(SfBarrier *barrier, int index);
