#include "run/child/usage.h"

#include "run/clock.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

/*
 * The share of a window that a worker may lose. Among hundreds, one always loses a little, and
 * sleepers queue behind each other as they wake.
 */
static const double LEAST_TOLERATED = 0.02;
static const double MOST_TOLERATED = 0.1;
/* Waking on an idle CPU counts as time in the queue, up to about this. */
static const int64_t WAKE_NS = 50000;

/* The second of the three numbers in schedstat. Opened each time: threads outnumber descriptors. */
static int64_t queued_ns(void)
{
    char text[96] = "";
    int file = open("/proc/thread-self/schedstat", O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return 0;
    ssize_t length = read(file, text, sizeof text - 1);
    close(file);
    char *second = NULL;
    (void)strtoll(text, &second, 10);
    return length > 0 ? strtoll(second, NULL, 10) : 0;
}

/*
 * Asking for its CPU time makes the scheduler see that a thread's turn is up, and preempt it there
 * and then. So that reading is outermost, and the wall clock innermost.
 */
static void read_cpu(SfUsage *into)
{
    struct rusage usage = {0};
    getrusage(RUSAGE_THREAD, &usage);
    into->sleeps = usage.ru_nvcsw;
    into->preemptions = usage.ru_nivcsw;
    into->cpu_ns = sf_clock_ns(CLOCK_THREAD_CPUTIME_ID);
}

SfUsage sf_usage_now(void)
{
    SfUsage now;
    read_cpu(&now);
    now.queued_ns = queued_ns();
    now.wall_ns = sf_now_ns();
    return now;
}

SfUsage sf_usage_since(const SfUsage *before)
{
    SfUsage now = {.wall_ns = sf_now_ns()};
    now.queued_ns = queued_ns();
    read_cpu(&now);
    return (SfUsage){now.wall_ns - before->wall_ns, now.cpu_ns - before->cpu_ns,
                     now.queued_ns - before->queued_ns, now.sleeps - before->sleeps,
                     now.preemptions - before->preemptions};
}

/* If it never chose to leave the CPU, all its time off it was taken. */
int64_t sf_usage_taken_ns(const SfUsage *usage)
{
    return usage->sleeps ? usage->queued_ns : MAX(usage->wall_ns - usage->cpu_ns, 0);
}

SfDisturbance sf_usage_disturbance(const SfUsage *usage, int count, bool waits)
{
    double share = CLAMP(LEAST_TOLERATED * sqrt(count / 2.0), LEAST_TOLERATED, MOST_TOLERATED);
    double tolerated_ns = (double)usage->wall_ns * (waits ? MOST_TOLERATED : share);
    int64_t waking_ns = usage->preemptions ? 0 : usage->sleeps * WAKE_NS;
    if ((double)(sf_usage_taken_ns(usage) - waking_ns) <= tolerated_ns)
        return SF_UNDISTURBED;
    return usage->preemptions || usage->sleeps ? SF_PREEMPTED : SF_STOLEN;
}
