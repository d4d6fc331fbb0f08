/* Pinned threads that sleep until they are given a job. */
#pragma once

#include "worker/protocol.h"

typedef struct SfThreads SfThreads;
typedef void (*SfThreadJob)(void *context, int index);

/* Thread i will run on places[i % place_count], which must outlive the threads. */
SfThreads *sf_threads_new(const SfPlace *places, int place_count);
void sf_threads_free(SfThreads *threads);

/*
 * Runs `job` on the first `count` threads, starting them if need be, and waits for all. Fails if a
 * thread cannot be made or pinned, or is found on another CPU after the job.
 */
bool sf_threads_run(SfThreads *threads, int count, SfThreadJob job, void *context, SfFault *fault);

/* How many have been started. */
int sf_threads_started(const SfThreads *threads);
