#include "run/child/window.h"

#include "run/child/usage.h"

#include <stdatomic.h>

/* Batches grow from one operation to about this long, so the clock costs under 0.1%. */
static const int64_t BATCH_NS = 40000;
/* How long an edge waits for a worker that is stuck in an operation. */
static const int64_t LEAST_OVERTIME_NS = 20000000;
/* The share of a window from which one batch is a stall. A slow operation takes up to a third. */
static const double OWN_STALL = 0.4;
/* No processor does this many operations in one batch: that is under 0.01 ns each. */
static const uint64_t IMPOSSIBLE_BATCH = UINT64_C(1) << 24;

/*
 * The start or the end of the window. It falls when the last worker has finished the batch that it
 * was in at the deadline, while the others keep working. So both edges see the steady state, and a
 * stall is counted whole or not at all, rather than cut to fit a short window.
 */
typedef struct {
    _Alignas(SF_APART) atomic_int pending;
    _Alignas(SF_APART) _Atomic int64_t at_ns;
} Edge;

typedef struct {
    _Alignas(SF_APART) double operations;
    int64_t start_ns;
    int64_t end_ns;
    int64_t longest_ns;
    SfUsage usage;
    bool idle; /* `run` took no time, whatever it was asked to do */
} Outcome;

typedef struct {
    SfTeam *team;
    SfWindowKind kind;
    int64_t warmup_ns;
    int64_t window_ns;
    Outcome *outcomes;
    SfObserver *observers; /* NULL unless the kind needs them */
    Edge opening;
    Edge closing;
    _Alignas(SF_APART) uint64_t agreed_batch[2]; /* in lockstep; alternate ones are in use */
} Window;

/* One worker's progress. It lives on that worker's stack. */
typedef struct {
    struct scalefit_worker *w;
    void (*run)(struct scalefit_worker *w, uint64_t ops);
    uint64_t chunk; /* 0 unless workers share CPUs */
    uint64_t batch;
    uint64_t last_ops;
    int64_t last_start_ns;
    int64_t now_ns;
    int64_t longest_ns; /* of a batch */
    bool idle;
} Pace;

static void run_ops(Pace *pace, uint64_t ops)
{
    pace->run(pace->w, ops);
    pace->w->done += ops;
}

/*
 * When workers share a CPU, a queue lock can slow by a factor of 100,000 from one operation to the
 * next. So the batch is cut short at the scheduler's next tick, which is cheap to see.
 */
static uint64_t run_until_tick(Pace *pace)
{
    int64_t tick_ns = sf_clock_ns(CLOCK_MONOTONIC_COARSE);
    uint64_t done = 0;
    do {
        uint64_t ops = MIN(pace->chunk, pace->batch - done);
        run_ops(pace, ops);
        done += ops;
    } while (done < pace->batch && sf_clock_ns(CLOCK_MONOTONIC_COARSE) == tick_ns);
    return done;
}

static void run_batch(Pace *pace)
{
    pace->last_ops = pace->batch;
    if (pace->chunk)
        pace->last_ops = run_until_tick(pace);
    else
        run_ops(pace, pace->batch);
    pace->last_start_ns = pace->now_ns;
    pace->now_ns = sf_now_ns();

    int64_t took_ns = pace->now_ns - pace->last_start_ns;
    pace->longest_ns = MAX(pace->longest_ns, took_ns);
    pace->idle |= pace->batch >= IMPOSSIBLE_BATCH;
    if (took_ns < BATCH_NS * 2 / 3)
        pace->batch = MIN(pace->batch * 2, IMPOSSIBLE_BATCH);
    else if (took_ns > BATCH_NS * 2)
        pace->batch = MAX(pace->last_ops * BATCH_NS / took_ns, 1);
}

/* Works until the edge has fallen, and returns this worker's count at that instant. */
static double cross(Pace *pace, Edge *edge, int64_t deadline_ns, int64_t overtime_ns,
                    int64_t *at_ns)
{
    /* A worker that first gets a CPU after the edge has fallen has no warm-up left to do. */
    while (pace->now_ns < deadline_ns && !atomic_load_explicit(&edge->at_ns, memory_order_relaxed))
        run_batch(pace);
    bool last = atomic_fetch_sub(&edge->pending, 1) == 1;
    while (!(*at_ns = atomic_load(&edge->at_ns))) {
        if (last || pace->now_ns > deadline_ns + overtime_ns)
            atomic_compare_exchange_strong(&edge->at_ns, at_ns, pace->now_ns);
        else
            run_batch(pace);
    }
    /* The batch that spans the edge is shared out by time. */
    double beyond =
        (double)(pace->now_ns - *at_ns) / (double)MAX(pace->now_ns - pace->last_start_ns, 1);
    return (double)pace->w->done - (double)pace->last_ops * CLAMP(beyond, 0, 1);
}

static void work_freely(Window *window, Pace *pace, Outcome *outcome)
{
    int64_t overtime_ns = MAX(LEAST_OVERTIME_NS, window->window_ns);
    double before = cross(pace, &window->opening, pace->now_ns + window->warmup_ns, overtime_ns,
                          &outcome->start_ns);
    pace->longest_ns = 0;
    double after = cross(pace, &window->closing, outcome->start_ns + window->window_ns, overtime_ns,
                         &outcome->end_ns);
    outcome->operations = after - before;
    outcome->idle = pace->idle;
    outcome->longest_ns = pace->longest_ns;
}

/* Whole operations, in batches that the first worker chooses, for about `length_ns`. */
static void work_in_lockstep(Window *window, Pace *pace, int64_t length_ns, Outcome *outcome)
{
    int index = (int)pace->w->index;
    pace->w->barrier(pace->w);
    outcome->start_ns = sf_now_ns();
    uint64_t done = 0;
    for (uint64_t batch = 1, turn = 0; batch; batch = window->agreed_batch[turn], turn ^= 1) {
        run_ops(pace, batch);
        done += batch;
        outcome->end_ns = sf_now_ns();
        outcome->idle = batch >= IMPOSSIBLE_BATCH && outcome->end_ns - outcome->start_ns < BATCH_NS;
        if (index == 0) {
            double spent_ns = (double)MAX(outcome->end_ns - outcome->start_ns, 1);
            double room = (double)done * ((double)length_ns / spent_ns - 1) + 0.5;
            window->agreed_batch[turn] =
                outcome->idle ? 0 : (uint64_t)CLAMP(room, 0, 8.0 * (double)done);
        }
        pace->w->barrier(pace->w);
    }
    outcome->operations = (double)done;
}

static void work(void *context, int index)
{
    Window *window = context;
    const SfTeam *team = window->team;
    const SfWorkload *workload = team->workload;
    Pace pace = {.w = &team->workers[index].public, .run = workload->code.run, .batch = 1};
    if (team->crowded)
        pace.chunk = workload->lock.name ? 1 : 16;
    Outcome outcome = {0};
    bool lockstep = workload->code.flags & SCALEFIT_LOCKSTEP;
    pace.w->stress = window->kind == SF_WINDOW_STRESS;

    sf_barrier_wait(team->barrier, index);
    SfUsage before = sf_usage_now();
    /* Cutting a fork-join round short would misstate its phases' shares. */
    if (window->observers)
        sf_observer_begin(&window->observers[index], pace.w, window->kind == SF_WINDOW_PHASES,
                          lockstep ? 0 : window->warmup_ns);
    pace.now_ns = sf_now_ns();
    if (lockstep) {
        if (!(workload->code.flags & SCALEFIT_WAITS))
            work_in_lockstep(window, &pace, window->warmup_ns, &outcome);
        work_in_lockstep(window, &pace, window->window_ns, &outcome);
    } else {
        work_freely(window, &pace, &outcome);
    }
    if (window->observers)
        sf_observer_end(&window->observers[index], pace.w);
    outcome.usage = sf_usage_since(&before);
    window->outcomes[index] = outcome;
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
    int64_t taken_ns = 0;
    for (int i = 0; i < team->count; i++) {
        const Outcome *outcome = &window->outcomes[i];
        disturbance = disturbance ? disturbance : sf_usage_disturbance(&outcome->usage, waits);
        longest_ns = MAX(longest_ns, outcome->longest_ns);
        taken_ns += sf_usage_taken_ns(&outcome->usage);
    }
    bool stalled = (double)(longest_ns - taken_ns) > OWN_STALL * (double)window->window_ns;
    return stalled && !waits ? SF_UNDISTURBED : disturbance;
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
        const Outcome *outcome = &window->outcomes[i];
        if (outcome->idle)
            return sf_fail(error,
                           "its operations take no time: the compiler has probably optimised "
                           "the work away (store its result in w->local), or run() ignores ops");
        trial->workers[i] = worth * (round(outcome->operations * 64) / 64);
        trial->operations += trial->workers[i];
        if (window->observers)
            sf_detail_add(detail, &window->observers[i], worth);
        start_ns = MIN(start_ns, outcome->start_ns);
        end_ns = MAX(end_ns, outcome->end_ns);
    }
    trial->disturbance = find_disturbance(window);
    trial->seconds = (double)(end_ns - start_ns) / 1e9;
    return true;
}

bool sf_window_measure(SfTeam *team, SfWindowKind kind, double warmup_s, double window_s,
                       SfTrial *trial, SfDetail *detail, GError **error)
{
    Window window = {.team = team,
                     .kind = kind,
                     .warmup_ns = (int64_t)(warmup_s * 1e9),
                     .window_ns = (int64_t)(window_s * 1e9),
                     .outcomes = g_aligned_alloc0(team->count, sizeof(Outcome), SF_APART),
                     .opening.pending = team->count,
                     .closing.pending = team->count};
    if (kind == SF_WINDOW_WAITS || kind == SF_WINDOW_PHASES)
        window.observers = g_aligned_alloc0(team->count, sizeof(SfObserver), SF_APART);
    bool measured = sf_threads_run(team->threads, team->count, work, &window, error) &&
                    add_up(&window, trial, detail, error);
    g_aligned_free(window.observers);
    g_aligned_free(window.outcomes);
    return measured;
}
