/* A forked child that answers requests, under a watchdog. The caller must have no other threads. */
#pragma once

#include "base/error.h"

typedef struct SfProcess SfProcess;

/* Runs in the child: appends the answer to `reply`, or fails. */
typedef bool (*SfServe)(void *context, const void *request, GByteArray *reply, GError **error);

/* The child's standard output goes to standard error, and it has no standard input. */
SfProcess *sf_process_start(SfServe serve, void *context, size_t request_size, GError **error);

/*
 * Returns the reply, or NULL with the child's error. A crash is SF_ERROR_WORKLOAD, silence for
 * `timeout_s` is SF_ERROR_HANG, and both end the child, as does SF_ERROR_INTERRUPTED.
 */
GBytes *sf_process_ask(SfProcess *process, const void *request, double timeout_s, GError **error);

bool sf_process_alive(const SfProcess *process);

/* Kills the child and whatever it started. */
void sf_process_free(SfProcess *process);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SfProcess, sf_process_free)
