#include "worker/run.h"

#include "bare/basics.h"
#include "worker/helpers.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* When workers share CPUs, so many operations of a workload without a lock share a look at the
 * tick. */
static const uint64_t CROWDED_CHUNK = 16;

typedef struct {
    SfTeam *team;
    SfRunKind kind;
} Run;

static bool is_observed(SfRunKind kind)
{
    return kind == SF_RUN_WAITS || kind == SF_RUN_PHASES;
}

static void work(void *context, int index)
{
    const Run *run = context;
    SfCourse *course = &run->team->course;
    SfWorker *worker = &run->team->workers[index];
    struct scalefit_worker *w = &worker->public;
    w->stress = run->kind == SF_RUN_STRESS  ? SCALEFIT_STRESS_RACES
                : run->kind == SF_RUN_RESTS ? SCALEFIT_STRESS_RESTS
                                            : 0;
    sf_barrier_wait(worker->barrier, index);
    /* Cutting a fork-join round short would misstate its phases' shares. */
    if (is_observed(run->kind))
        sf_observer_begin(&worker->observer, w, run->kind == SF_RUN_PHASES,
                          course->lockstep ? 0 : course->warmup_ns);
    if (run->kind == SF_RUN_RESTS)
        sf_pace_rests(course, w, worker->shares);
    else
        sf_pace_worker(course, w, worker->shares);
    if (is_observed(run->kind))
        sf_observer_end(&worker->observer, w);
}

static void set_course(SfTeam *team, const SfRequest *request)
{
    const SfWorkload *workload = team->workload;
    SfCourse *course = &team->course;
    course->clocks = sf_real_clocks;
    course->run = workload->code.run;
    course->lockstep = workload->code.flags & SCALEFIT_LOCKSTEP;
    course->chunk = !team->crowded ? 0 : workload->lock.name ? 1 : CROWDED_CHUNK;
    course->warmup_ns = (int64_t)(request->warmup_s * 1e9);
    course->window_ns = (int64_t)(request->window_s * 1e9);
    course->windows = request->windows;
    memset(course->edges, 0, (request->windows + 1) * sizeof(SfEdge));
}

static double resident_pages(void)
{
    char text[128];
    sf_read_small_file("/proc/self/statm", text, sizeof text);
    char *second = NULL;
    (void)strtoll(text, &second, 10);
    return (double)strtoll(second, NULL, 10);
}

static void put_detail(const SfTeam *team, SfMessage *reply)
{
    /* In lockstep the workers did each operation between them. */
    double worth = team->public.work / (team->course.lockstep ? team->count : 1);
    SfDetail detail = {0};
    for (int i = 0; i < team->count; i++)
        sf_detail_add(&detail, &team->workers[i].observer, worth);
    sf_put(reply, &detail, sizeof detail);
}

bool sf_team_run(SfTeam *team, const SfRequest *request, SfMessage *reply, SfFault *fault)
{
    if (!sf_memory_enter(&team->memory, request->round_seed, fault))
        return false;
    set_course(team, request);
    double pages_before = resident_pages();
    double cpu_before_s = sf_family_cpu_s();
    bool ran = sf_threads_run(team->threads, team->count, work, &(Run){team, request->run}, fault);
    double cpu_s = sf_family_cpu_s() - cpu_before_s;
    double pages = resident_pages();
    SfRunReport report = {.has_helpers = sf_team_rest(team),
                          .helper_cpu_s = cpu_s,
                          .grown_pages = pages - pages_before,
                          .resident_bytes = pages * getpagesize()};
    for (int i = 0; i < team->count; i++)
        for (int window = 0; window < request->windows; window++)
            report.helper_cpu_s -= (double)team->workers[i].shares[window].usage.cpu_ns / 1e9;
    sf_put(reply, &report, sizeof report);
    for (int i = 0; i < team->count; i++)
        sf_put(reply, team->workers[i].shares, request->windows * sizeof(SfShare));
    if (is_observed(request->run))
        put_detail(team, reply);
    return ran;
}
