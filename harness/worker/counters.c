#include "worker/counters.h"

#include <errno.h>
#include <linux/perf_event.h>
#include <math.h>
#include <sys/syscall.h>
#include <unistd.h>

static const uint64_t EVENTS[SF_EVENTS] = {
    PERF_COUNT_HW_CPU_CYCLES,
    PERF_COUNT_HW_INSTRUCTIONS,
    PERF_COUNT_HW_CACHE_MISSES,
};

SfCounters sf_counters_open(uint32_t type)
{
    SfCounters counters = {0};
    for (int i = 0; i < SF_EVENTS; i++) {
        struct perf_event_attr event = {.type = type,
                                        .size = sizeof event,
                                        .config = EVENTS[i],
                                        .read_format = PERF_FORMAT_TOTAL_TIME_ENABLED |
                                                       PERF_FORMAT_TOTAL_TIME_RUNNING,
                                        .exclude_kernel = 1,
                                        .exclude_hv = 1};
        counters.files[i] =
            (int)syscall(SYS_perf_event_open, &event, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
        if (counters.files[i] < 0)
            counters.refusal = errno;
    }
    return counters;
}

void sf_counters_close(const SfCounters *counters, double counts[SF_EVENTS])
{
    for (int i = 0; i < SF_EVENTS; i++) {
        struct {
            uint64_t count, enabled_ns, running_ns;
        } reading = {0};
        counts[i] = NAN;
        if (counters->files[i] < 0)
            continue;
        /* When the kernel shares a counter between events, each gets only part of the time. */
        if (syscall(SYS_read, counters->files[i], &reading, sizeof reading) == sizeof reading &&
            reading.running_ns)
            counts[i] =
                (double)reading.count * (double)reading.enabled_ns / (double)reading.running_ns;
        syscall(SYS_close, counters->files[i]);
    }
}
