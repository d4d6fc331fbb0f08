/* Pinned threads that sleep until they are given a job. */
#pragma once

#include "machine/topology.h"

typedef struct SfThreads SfThreads;
typedef void (*SfThreadJob)(void *context, int index);

/* Thread i will run on cpus[i % cpus->len]. Both arguments must outlive the threads. */
SfThreads *sf_threads_new(const SfTopology *topology, const GArray *cpus);
void sf_threads_free(SfThreads *threads);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SfThreads, sf_threads_free)

/*
 * Runs `job` on the first `count` threads, starting them if need be, and waits for all. Fails if a
 * thread cannot be made or pinned, or is found on another CPU after the job.
 */
bool sf_threads_run(SfThreads *threads, int count, SfThreadJob job, void *context, GError **error);

/* Whether the process has gained other threads than these since they were made. */
bool sf_threads_have_company(const SfThreads *threads);

/* Whether some of the first `count` threads share a CPU. */
bool sf_threads_crowded(const SfThreads *threads, int count);

/* How many CPUs the first `count` threads are on. */
int sf_threads_cpu_count(const SfThreads *threads, int count);

const SfCpu *sf_threads_cpu(const SfThreads *threads, int index);
