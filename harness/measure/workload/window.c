#include "measure/workload/window.h"

#include <string.h>

G_STATIC_ASSERT((int)SF_EVENTS == SF_COUNTERS && (int)SF_TIMED_PHASES == SF_MOST_PHASES &&
                (int)SF_TIMED_NAME_SIZE == SF_PHASE_NAME_SIZE);

/*
 * The share of a window that a worker may lose. Among hundreds, one always loses a little, and
 * sleepers queue behind each other as they wake.
 */
static const double LEAST_TOLERATED = 0.02;
static const double MOST_TOLERATED = 0.1;
/* Waking on an idle CPU counts as time in the queue, up to about this. */
static const double WAKE_NS = 50000;
/* The share of a window from which one batch is a stall. A slow operation takes up to a third. */
static const double OWN_STALL = 0.4;
/* A halt stands out if it is well above a usual batch, and above so many usual operations. */
static const double LEAST_STALL_NS = 150000;
static const double STALL_OPERATIONS = 6;

/* One of a run's windows. */
typedef struct {
    const SfTeamRun *run;
    int index;
    double foreign; /* the part of the time taken from workers that helpers cannot account for */
} Window;

static const SfShare *share_of(Window window, int worker)
{
    return &window.run->shares[worker * window.run->windows + window.index];
}

/* The time for which it wanted its CPU in vain: all its time off it, if it never chose to sleep. */
static double wanted_ns(const SfUsage *usage)
{
    return (double)(usage->sleeps ? usage->queued_ns : MAX(usage->wall_ns - usage->cpu_ns, 0));
}

/* Helpers take the CPU from workers, and that is part of the workload's cost. */
static double find_foreign_part(const SfTeamRun *run)
{
    double total_ns = 0;
    for (int i = 0; i < run->count * run->windows; i++)
        total_ns += wanted_ns(&run->shares[i].usage);
    return total_ns > 0 ? CLAMP(1 - run->helper_cpu_s * 1e9 / total_ns, 0, 1) : 1;
}

static double taken_ns(Window window, int worker)
{
    return window.foreign * wanted_ns(&share_of(window, worker)->usage);
}

static double taken_from_all_ns(Window window)
{
    double total_ns = 0;
    for (int i = 0; i < window.run->count; i++)
        total_ns += taken_ns(window, i);
    return total_ns;
}

/* How long every worker was in its slowest batch at once. An unfair lock always has one working. */
static double halt_ns(Window window, bool warming)
{
    SfBatch common = {0, INT64_MAX};
    for (int i = 0; i < window.run->count; i++) {
        const SfShare *share = share_of(window, i);
        SfBatch own = warming ? share->slowest_warming : share->slowest;
        common = (SfBatch){MAX(common.start_ns, own.start_ns), MIN(common.end_ns, own.end_ns)};
    }
    return (double)sf_batch_ns(common);
}

/* A team's first warm-up faults its pages in, which is no habit of the workload's. */
static float find_stall_s(Window window, double seconds)
{
    const SfTeamRun *run = window.run;
    if (run->flags & SCALEFIT_STEADY || run->crowded)
        return 0;
    double operations = 0;
    for (int i = 0; i < run->count; i++)
        operations += share_of(window, i)->operations / run->count;
    double warming_ns = run->is_first ? 0 : halt_ns(window, true);
    double own_ns = fmax(warming_ns, halt_ns(window, false)) - taken_from_all_ns(window);
    bool stands_out =
        own_ns > LEAST_STALL_NS && own_ns / 1e9 * operations > STALL_OPERATIONS * seconds;
    return stands_out ? (float)(round(own_ns / 1e3) / 1e6) : 0;
}

/*
 * Whoever holds a lock when the CPU is taken makes all the others wait too. Only the largest loss
 * is allowed for, since the small ones of hundreds of workers would add up to hide any pause.
 */
static double find_pause_s(Window window)
{
    double most_taken_ns = 0;
    for (int i = 0; i < window.run->count; i++)
        most_taken_ns = fmax(most_taken_ns, taken_ns(window, i));
    /* In lockstep only the first operation is timed alone: the others' delay is the pause. */
    if (window.run->flags & SCALEFIT_LOCKSTEP) {
        const SfShare *share = share_of(window, 0);
        double due_ns = share->operations * (double)sf_batch_ns(share->slowest);
        return fmax((double)(share->end_ns - share->start_ns) - due_ns - most_taken_ns, 0) / 1e9;
    }
    double total_ns = 0;
    for (int i = 0; i < window.run->count; i++)
        total_ns += fmax((double)sf_batch_ns(share_of(window, i)->slowest) - most_taken_ns, 0);
    return total_ns / window.run->count / 1e9;
}

static SfDisturbance judge_worker(Window window, int worker)
{
    const SfUsage *usage = &share_of(window, worker)->usage;
    double tolerated = window.run->flags & SCALEFIT_WAITS
                           ? MOST_TOLERATED
                           : CLAMP(LEAST_TOLERATED * sqrt(window.run->count / 2.0), LEAST_TOLERATED,
                                   MOST_TOLERATED);
    double waking_ns = usage->preemptions ? 0 : (double)usage->sleeps * WAKE_NS;
    if (taken_ns(window, worker) - waking_ns <= tolerated * (double)usage->wall_ns)
        return SF_UNDISTURBED;
    return usage->preemptions || usage->sleeps ? SF_PREEMPTED : SF_STOLEN;
}

/*
 * A stall makes a window long, so a busy neighbour disturbs nearly every window that has one. Such
 * a window stays, if the time that was taken cannot account for its longest batch.
 */
static SfDisturbance find_disturbance(Window window)
{
    const SfTeamRun *run = window.run;
    bool waits = run->flags & SCALEFIT_WAITS;
    /* Busy workers that share a CPU preempt each other, which is no outside evidence. */
    if (run->crowded && !waits)
        return SF_UNDISTURBED;
    SfDisturbance disturbance = SF_UNDISTURBED;
    double longest_ns = 0;
    for (int i = 0; i < run->count; i++) {
        disturbance = disturbance ? disturbance : judge_worker(window, i);
        longest_ns = fmax(longest_ns, (double)sf_batch_ns(share_of(window, i)->slowest));
    }
    bool stalled = longest_ns - taken_from_all_ns(window) > OWN_STALL * run->window_s * 1e9;
    return stalled && !waits ? SF_UNDISTURBED : disturbance;
}

static SfTrial add_up(Window window)
{
    const SfTeamRun *run = window.run;
    /* In lockstep the workers did each operation between them. */
    double worth = run->work / (run->flags & SCALEFIT_LOCKSTEP ? run->count : 1);
    int64_t start_ns = INT64_MAX;
    int64_t end_ns = 0;
    SfTrial trial = {.latency_ns = NAN, .workers = g_new(double, run->count)};
    for (int i = 0; i < run->count; i++) {
        const SfShare *share = share_of(window, i);
        trial.workers[i] = worth * (round(share->operations * 64) / 64);
        trial.operations += trial.workers[i];
        start_ns = MIN(start_ns, share->start_ns);
        end_ns = MAX(end_ns, share->end_ns);
    }
    trial.seconds = (double)(end_ns - start_ns) / 1e9;
    trial.disturbance = find_disturbance(window);
    trial.stall_s = find_stall_s(window, trial.seconds);
    return trial;
}

bool sf_add_up_windows(const SfTeamRun *run, SfWindow *windows, GError **error)
{
    for (int i = 0; i < run->count * run->windows; i++)
        if (run->shares[i].idle)
            return sf_fail(error,
                           "its operations take no time: the compiler has probably optimised "
                           "the work away (store its result in w->local), or run() ignores ops");
    Window window = {run, 0, find_foreign_part(run)};
    for (; window.index < run->windows; window.index++) {
        windows[window.index].trial = add_up(window);
        windows[window.index].pause_s = find_pause_s(window);
    }
    return true;
}

void sf_add_up_detail(const SfDetail *detail, SfProfile *profile)
{
    const SfTimes *times = &detail->times;
    profile->operations = detail->operations;
    profile->longest_wait_ns = times->longest_wait_ns;
    for (int i = 0; i < SF_COUNTERS; i++)
        profile->counters[i] = round(detail->counters[i]);
    for (int i = 0; i < times->phase_count; i++) {
        SfPhase phase = {.seconds = times->phases[i].seconds,
                         .off_cpu_s = times->phases[i].off_cpu_s};
        memcpy(phase.name, times->phases[i].name, sizeof phase.name);
        if (phase.seconds > 0)
            g_array_append_val(profile->phases, phase);
    }
    for (int bar = 0; bar < SF_WAIT_BARS; bar++)
        if (times->waits[bar] > 0)
            g_array_append_vals(profile->waits, &(SfWaits){sf_bar_ns(bar), times->waits[bar]}, 1);
}
