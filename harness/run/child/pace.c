#include "run/child/pace.h"

/* Batches grow from one operation to about this long, so the clock costs under 0.1%. */
static const int64_t BATCH_NS = 40000;
/* How long an edge waits for a worker that is stuck in an operation. */
static const int64_t LEAST_OVERTIME_NS = 20000000;
/* No processor does this many operations in one batch: that is under 0.01 ns each. */
static const uint64_t IMPOSSIBLE_BATCH = UINT64_C(1) << 24;

/* One worker's progress. It lives on that worker's stack. */
typedef struct {
    struct scalefit_worker *w;
    void (*run)(struct scalefit_worker *w, uint64_t ops);
    uint64_t chunk; /* 0 unless workers share CPUs */
    uint64_t batch;
    uint64_t last_ops;
    int64_t last_start_ns;
    int64_t now_ns;
    SfBatch slowest;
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
    if (took_ns > sf_batch_ns(pace->slowest))
        pace->slowest = (SfBatch){pace->last_start_ns, pace->now_ns};
    pace->idle |= pace->batch >= IMPOSSIBLE_BATCH;
    if (took_ns < BATCH_NS * 2 / 3)
        pace->batch = MIN(pace->batch * 2, IMPOSSIBLE_BATCH);
    else if (took_ns > BATCH_NS * 2)
        pace->batch = MAX(pace->last_ops * BATCH_NS / took_ns, 1);
}

/* Works until the edge has fallen, and returns this worker's count at that instant. */
static double cross(Pace *pace, SfEdge *edge, int64_t deadline_ns, int64_t overtime_ns,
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

static void work_freely(SfCourse *course, Pace *pace, SfStint *stint)
{
    int64_t overtime_ns = MAX(LEAST_OVERTIME_NS, course->window_ns);
    double before = cross(pace, &course->opening, pace->now_ns + course->warmup_ns, overtime_ns,
                          &stint->start_ns);
    stint->slowest_warming = pace->slowest;
    pace->slowest = (SfBatch){0};
    double after = cross(pace, &course->closing, stint->start_ns + course->window_ns, overtime_ns,
                         &stint->end_ns);
    stint->operations = after - before;
    stint->idle = pace->idle;
    stint->slowest = pace->slowest;
}

/* Whole operations, in batches that the first worker chooses, for about `length_ns`. */
static void work_in_lockstep(SfCourse *course, Pace *pace, int64_t length_ns, SfStint *stint)
{
    int index = (int)pace->w->index;
    pace->w->barrier(pace->w);
    stint->start_ns = sf_now_ns();
    uint64_t done = 0;
    for (uint64_t batch = 1, turn = 0; batch; batch = course->agreed_batch[turn], turn ^= 1) {
        run_ops(pace, batch);
        done += batch;
        stint->end_ns = sf_now_ns();
        /* Later batches are too long for a stall to stand out in them. */
        if (done == 1)
            stint->slowest = (SfBatch){stint->start_ns, stint->end_ns};
        stint->idle = batch >= IMPOSSIBLE_BATCH && stint->end_ns - stint->start_ns < BATCH_NS;
        if (index == 0) {
            double spent_ns = (double)MAX(stint->end_ns - stint->start_ns, 1);
            double room = (double)done * ((double)length_ns / spent_ns - 1) + 0.5;
            course->agreed_batch[turn] =
                stint->idle ? 0 : (uint64_t)CLAMP(room, 0, 8.0 * (double)done);
        }
        pace->w->barrier(pace->w);
    }
    stint->operations = (double)done;
}

SfStint sf_pace_worker(const SfTeam *team, int index, SfCourse *course)
{
    const SfWorkload *workload = team->workload;
    Pace pace = {.w = &team->workers[index].public,
                 .run = workload->code.run,
                 .batch = 1,
                 .now_ns = sf_now_ns()};
    if (team->crowded)
        pace.chunk = workload->lock.name ? 1 : 16;
    SfStint stint = {0};
    if (workload->code.flags & SCALEFIT_LOCKSTEP) {
        if (!(workload->code.flags & SCALEFIT_WAITS))
            work_in_lockstep(course, &pace, course->warmup_ns, &stint);
        stint.slowest_warming = stint.slowest;
        work_in_lockstep(course, &pace, course->window_ns, &stint);
    } else {
        work_freely(course, &pace, &stint);
    }
    return stint;
}
