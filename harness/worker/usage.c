#include "worker/usage.h"

#include "bare/basics.h"
#include "bare/clock.h"

#include <stdlib.h>
#include <sys/resource.h>

/* The second of the three numbers in schedstat. Opened each time: threads outnumber descriptors. */
static int64_t queued_ns(void)
{
    char text[96];
    sf_read_small_file("/proc/thread-self/schedstat", text, sizeof text);
    char *second = NULL;
    (void)strtoll(text, &second, 10);
    return strtoll(second, NULL, 10);
}

static void read_cpu(SfUsage *into)
{
    struct rusage usage = {0};
    getrusage(RUSAGE_THREAD, &usage);
    into->sleeps = usage.ru_nvcsw;
    into->preemptions = usage.ru_nivcsw;
    into->cpu_ns = sf_clock_ns(CLOCK_THREAD_CPUTIME_ID);
}

/*
 * Asking for its CPU time makes the scheduler see that a thread's turn is up, and preempt it there
 * and then. So that reading comes first at the start and last at the end, outside the wall clock's.
 */
SfUsage sf_usage_take(SfUsage *mark)
{
    SfUsage before = *mark;
    if (!before.wall_ns)
        read_cpu(mark);
    else
        mark->wall_ns = sf_now_ns();
    mark->queued_ns = queued_ns();
    if (!before.wall_ns)
        mark->wall_ns = sf_now_ns();
    else
        read_cpu(mark);
    return (SfUsage){mark->wall_ns - before.wall_ns, mark->cpu_ns - before.cpu_ns,
                     mark->queued_ns - before.queued_ns, mark->sleeps - before.sleeps,
                     mark->preemptions - before.preemptions};
}
