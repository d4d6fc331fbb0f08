#include "run/child/window.h"

#include "run/child/pace.h"
#include "run/child/usage.h"

/* The share of a window from which one batch is a stall. A slow operation takes up to a third. */
static const double OWN_STALL = 0.4;
/* A halt stands out if it is well above a usual batch, and above so many usual operations. */
static const int64_t LEAST_STALL_NS = 150000;
static const double STALL_OPERATIONS = 6;

typedef struct {
    _Alignas(SF_APART) SfStint stint;
    SfUsage usage;
} Outcome;

typedef struct {
    SfCourse course;
    SfTeam *team;
    SfWindowKind kind;
    bool is_first; /* of its team */
    Outcome *outcomes;
    SfObserver *observers; /* NULL unless the kind needs them */
} Window;

static void work(void *context, int index)
{
    Window *window = context;
    const SfTeam *team = window->team;
    struct scalefit_worker *w = &team->workers[index].public;
    bool lockstep = team->workload->code.flags & SCALEFIT_LOCKSTEP;
    w->stress = window->kind == SF_WINDOW_STRESS;

    sf_barrier_wait(team->barrier, index);
    SfUsage before = sf_usage_now();
    /* Cutting a fork-join round short would misstate its phases' shares. */
    if (window->observers)
        sf_observer_begin(&window->observers[index], w, window->kind == SF_WINDOW_PHASES,
                          lockstep ? 0 : window->course.warmup_ns);
    SfStint stint = sf_pace_worker(team, index, &window->course);
    if (window->observers)
        sf_observer_end(&window->observers[index], w);
    window->outcomes[index] = (Outcome){stint, sf_usage_since(&before)};
}

static int64_t taken_ns(const Window *window)
{
    int64_t total_ns = 0;
    for (int i = 0; i < window->team->count; i++)
        total_ns += sf_usage_taken_ns(&window->outcomes[i].usage);
    return total_ns;
}

/* How long every worker was in its slowest batch at once. An unfair lock always has one working. */
static int64_t halt_ns(const Window *window, bool warming)
{
    SfBatch common = {0, INT64_MAX};
    for (int i = 0; i < window->team->count; i++) {
        const SfStint *stint = &window->outcomes[i].stint;
        SfBatch own = warming ? stint->slowest_warming : stint->slowest;
        common = (SfBatch){MAX(common.start_ns, own.start_ns), MIN(common.end_ns, own.end_ns)};
    }
    return sf_batch_ns(common);
}

/* A team's first warm-up faults its pages in, which is no habit of the workload's. */
static float find_stall_s(const Window *window, double seconds)
{
    const SfTeam *team = window->team;
    if (team->workload->code.flags & SCALEFIT_STEADY || team->crowded)
        return 0;
    double operations = 0;
    for (int i = 0; i < team->count; i++)
        operations += window->outcomes[i].stint.operations / team->count;
    int64_t warming_ns = window->is_first ? 0 : halt_ns(window, true);
    int64_t own_ns = MAX(warming_ns, halt_ns(window, false)) - taken_ns(window);
    bool stands_out =
        own_ns > LEAST_STALL_NS && (double)own_ns / 1e9 * operations > STALL_OPERATIONS * seconds;
    return stands_out ? (float)(round((double)own_ns / 1e3) / 1e6) : 0;
}

/*
 * A stall makes a window long, so a busy neighbour disturbs nearly every window that has one. Such
 * a window stays, if the time that was taken cannot account for its longest batch.
 */
static SfDisturbance find_disturbance(const Window *window)
{
    const SfTeam *team = window->team;
    bool waits = team->workload->code.flags & SCALEFIT_WAITS;
    /* Busy workers that share a CPU preempt each other, which is no outside evidence. */
    if (team->crowded && !waits)
        return SF_UNDISTURBED;
    SfDisturbance disturbance = SF_UNDISTURBED;
    int64_t longest_ns = 0;
    for (int i = 0; i < team->count; i++) {
        const Outcome *outcome = &window->outcomes[i];
        disturbance =
            disturbance ? disturbance : sf_usage_disturbance(&outcome->usage, team->count, waits);
        longest_ns = MAX(longest_ns, sf_batch_ns(outcome->stint.slowest));
    }
    bool stalled =
        (double)(longest_ns - taken_ns(window)) > OWN_STALL * (double)window->course.window_ns;
    return stalled && !waits ? SF_UNDISTURBED : disturbance;
}

/* The workload's own threads take the CPU from its workers, and that is part of its cost. */
static void excuse_own_threads(const Window *window, int64_t process_cpu_ns)
{
    int64_t own_ns = process_cpu_ns;
    for (int i = 0; i < window->team->count; i++)
        own_ns -= window->outcomes[i].usage.cpu_ns;
    for (int i = 0; own_ns > 0 && i < window->team->count; i++) {
        window->outcomes[i].usage.cpu_ns += own_ns;
        window->outcomes[i].usage.queued_ns = MAX(window->outcomes[i].usage.queued_ns - own_ns, 0);
    }
}

static bool add_up(const Window *window, SfTrial *trial, SfDetail *detail, GError **error)
{
    const SfTeam *team = window->team;
    uint32_t flags = team->workload->code.flags;
    /* In lockstep the workers did each operation between them. */
    double worth = team->public.work / (flags & SCALEFIT_LOCKSTEP ? team->count : 1);
    int64_t start_ns = INT64_MAX;
    int64_t end_ns = 0;
    trial->workers = g_new(double, team->count);
    for (int i = 0; i < team->count; i++) {
        const SfStint *stint = &window->outcomes[i].stint;
        if (stint->idle)
            return sf_fail(error,
                           "its operations take no time: the compiler has probably optimised "
                           "the work away (store its result in w->local), or run() ignores ops");
        trial->workers[i] = worth * (round(stint->operations * 64) / 64);
        trial->operations += trial->workers[i];
        if (window->observers)
            sf_detail_add(detail, &window->observers[i], worth);
        start_ns = MIN(start_ns, stint->start_ns);
        end_ns = MAX(end_ns, stint->end_ns);
    }
    trial->disturbance = find_disturbance(window);
    trial->seconds = (double)(end_ns - start_ns) / 1e9;
    trial->stall_s = find_stall_s(window, trial->seconds);
    return true;
}

bool sf_window_measure(SfTeam *team, SfWindowKind kind, double warmup_s, double window_s,
                       SfTrial *trial, SfDetail *detail, GError **error)
{
    Window window = {.team = team,
                     .kind = kind,
                     .is_first = team->workers[0].public.done == 0,
                     .course = {.warmup_ns = (int64_t)(warmup_s * 1e9),
                                .window_ns = (int64_t)(window_s * 1e9),
                                .opening.pending = team->count,
                                .closing.pending = team->count},
                     .outcomes = g_aligned_alloc0(team->count, sizeof(Outcome), SF_APART)};
    if (kind == SF_WINDOW_WAITS || kind == SF_WINDOW_PHASES)
        window.observers = g_aligned_alloc0(team->count, sizeof(SfObserver), SF_APART);
    int64_t cpu_ns = sf_clock_ns(CLOCK_PROCESS_CPUTIME_ID);
    bool measured = sf_threads_run(team->threads, team->count, work, &window, error);
    if (sf_threads_have_company(team->threads))
        excuse_own_threads(&window, sf_clock_ns(CLOCK_PROCESS_CPUTIME_ID) - cpu_ns);
    measured = measured && add_up(&window, trial, detail, error);
    g_aligned_free(window.observers);
    g_aligned_free(window.outcomes);
    return measured;
}
