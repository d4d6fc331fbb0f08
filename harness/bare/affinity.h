/* The CPUs on which the calling thread may run. */
#pragma once

#include <sched.h>
#include <stdbool.h>

/* Holds the most CPUs that Linux can be built for. */
typedef struct {
    cpu_set_t sets[8192 / CPU_SETSIZE];
} SfAffinity;

SfAffinity sf_affinity_get(void);
void sf_affinity_restore(const SfAffinity *affinity);

/*
 * Confines the thread to these OS CPU numbers, and has the kernel confirm it: that drops, without a
 * word, CPUs that have gone offline or left the cpuset.
 */
bool sf_affinity_confine(const int *cpus, int count);
