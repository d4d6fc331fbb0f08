#include "worker/helpers.h"

#include "bare/clock.h"
#include "bare/family.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>

static nlink_t tasks_before;

/* The process's threads, and a constant. */
static nlink_t count_tasks(void)
{
    struct stat folder = {0};
    (void)fstatat(AT_FDCWD, "/proc/self/task", &folder, 0);
    return folder.st_nlink;
}

void sf_helpers_begin(void)
{
    tasks_before = count_tasks();
#ifdef __SANITIZE_THREAD__
    tasks_before++; /* the sanitizer starts one with the first thread */
#endif
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

bool sf_has_helpers(int own_threads)
{
    return count_tasks() > tasks_before + own_threads || sf_has_children();
}

static void add_cpu_time(const SfRelative *relative, void *total_s)
{
    clockid_t clock;
    struct timespec used = {0};
    if (clock_getcpuclockid(relative->pid, &clock) == 0)
        clock_gettime(clock, &used);
    *(double *)total_s += (double)used.tv_sec + (double)used.tv_nsec / 1e9 + relative->reaped_cpu_s;
}

double sf_family_cpu_s(void)
{
    struct rusage reaped = {0};
    getrusage(RUSAGE_CHILDREN, &reaped);
    double total_s = (double)(reaped.ru_utime.tv_sec + reaped.ru_stime.tv_sec) +
                     (double)(reaped.ru_utime.tv_usec + reaped.ru_stime.tv_usec) / 1e6;
    if (sf_has_children())
        sf_visit_descendants(add_cpu_time, &total_s);
    return total_s + (double)sf_clock_ns(CLOCK_PROCESS_CPUTIME_ID) / 1e9;
}
