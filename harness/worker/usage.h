/* What the kernel says of a thread's time: the outside evidence on which a window is set aside. */
#pragma once

#include <stdint.h>

typedef struct {
    int64_t wall_ns;
    int64_t cpu_ns;    /* a guest's kernel leaves out what the hypervisor stole */
    int64_t queued_ns; /* ready to run but not running; 0 if the kernel does not say */
    long sleeps;
    long preemptions;
} SfUsage;

/* The calling thread's usage since `*mark`, which starts as zero and is then moved to now. */
SfUsage sf_usage_take(SfUsage *mark);
