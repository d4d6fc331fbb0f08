/* What the kernel says of a thread's time: the outside evidence on which a window is set aside. */
#pragma once

#include "data/result.h"

typedef struct {
    int64_t wall_ns;
    int64_t cpu_ns;    /* a guest's kernel leaves out what the hypervisor stole */
    int64_t queued_ns; /* ready to run but not running; 0 if the kernel does not say */
    long sleeps;
    long preemptions;
} SfUsage;

/* Of the calling thread, since it started. */
SfUsage sf_usage_now(void);
/* Of the calling thread, since `before`. */
SfUsage sf_usage_since(const SfUsage *before);

/* The time for which it wanted its CPU and did not have it. */
int64_t sf_usage_taken_ns(const SfUsage *usage);

/* Judges one of `count` workers over a window. `waits` is for workloads that only sleep. */
SfDisturbance sf_usage_disturbance(const SfUsage *usage, int count, bool waits);
