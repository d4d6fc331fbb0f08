#include "worker/pace.h"

#include "bare/basics.h"

/* Batches grow from one operation to about this long, so the clock costs under 0.1%. */
static const int64_t BATCH_NS = 40000;
/* How long an edge waits for a worker that is stuck in an operation. */
static const int64_t LEAST_OVERTIME_NS = 20000000;
/* No processor does this many operations in one batch: that is under 0.01 ns each. */
static const uint64_t IMPOSSIBLE_BATCH = UINT64_C(1) << 24;

static int64_t read_tick_ns(void)
{
    return sf_clock_ns(CLOCK_MONOTONIC_COARSE);
}

const SfClocks sf_real_clocks = {sf_now_ns, read_tick_ns, sf_usage_take};

/* One worker's progress. It lives on that worker's stack. */
typedef struct {
    SfCourse *course;
    struct scalefit_worker *w;
    uint64_t batch;
    uint64_t last_ops;
    int64_t last_start_ns;
    int64_t now_ns;
    SfBatch slowest;
    bool idle;
} Pace;

static void run_ops(Pace *pace, uint64_t ops)
{
    pace->course->run(pace->w, ops);
    pace->w->done += ops;
}

/*
 * When workers share a CPU, a queue lock can slow by a factor of 100,000 from one operation to the
 * next. So the batch is cut short at the scheduler's next tick, which is cheap to see.
 */
static uint64_t run_until_tick(Pace *pace)
{
    const SfCourse *course = pace->course;
    int64_t tick_ns = course->clocks.tick_ns();
    uint64_t done = 0;
    do {
        uint64_t ops = SF_MIN(course->chunk, pace->batch - done);
        run_ops(pace, ops);
        done += ops;
    } while (done < pace->batch && course->clocks.tick_ns() == tick_ns);
    return done;
}

static void run_batch(Pace *pace)
{
    pace->last_ops = pace->batch;
    if (pace->course->chunk)
        pace->last_ops = run_until_tick(pace);
    else
        run_ops(pace, pace->batch);
    pace->last_start_ns = pace->now_ns;
    pace->now_ns = pace->course->clocks.now_ns();

    int64_t took_ns = pace->now_ns - pace->last_start_ns;
    if (took_ns > sf_batch_ns(pace->slowest))
        pace->slowest = (SfBatch){pace->last_start_ns, pace->now_ns};
    pace->idle |= pace->batch >= IMPOSSIBLE_BATCH;
    if (took_ns < BATCH_NS * 2 / 3)
        pace->batch = SF_MIN(pace->batch * 2, IMPOSSIBLE_BATCH);
    else if (took_ns > BATCH_NS * 2)
        pace->batch = SF_MAX(pace->last_ops * BATCH_NS / took_ns, 1);
}

/* Works until the edge has fallen, and returns this worker's count at that instant. */
static double cross(Pace *pace, SfEdge *edge, int64_t deadline_ns, int64_t *at_ns)
{
    int64_t overtime_ns = SF_MAX(LEAST_OVERTIME_NS, pace->course->window_ns);
    /* A worker that first gets a CPU after the edge has fallen has no warm-up left to do. */
    while (pace->now_ns < deadline_ns && !atomic_load_explicit(&edge->at_ns, memory_order_relaxed))
        run_batch(pace);
    bool last = atomic_fetch_add(&edge->arrived, 1) + 1 == (int)pace->w->count;
    while (!(*at_ns = atomic_load(&edge->at_ns))) {
        if (last || pace->now_ns > deadline_ns + overtime_ns)
            atomic_compare_exchange_strong(&edge->at_ns, at_ns, pace->now_ns);
        else
            run_batch(pace);
    }
    /* The batch that spans the edge is shared out by time. */
    double beyond =
        (double)(pace->now_ns - *at_ns) / (double)SF_MAX(pace->now_ns - pace->last_start_ns, 1);
    return (double)pace->w->done - (double)pace->last_ops * SF_CLAMP(beyond, 0, 1);
}

static void work_freely(Pace *pace, SfUsage *mark, SfShare *shares)
{
    SfCourse *course = pace->course;
    int64_t edge_ns = 0;
    double before = cross(pace, &course->edges[0], pace->now_ns + course->warmup_ns, &edge_ns);
    SfBatch warming = pace->slowest;
    for (int i = 0; i < course->windows; i++) {
        int64_t start_ns = edge_ns;
        pace->slowest = (SfBatch){0};
        double after = cross(pace, &course->edges[i + 1], start_ns + course->window_ns, &edge_ns);
        shares[i] = (SfShare){.operations = after - before,
                              .start_ns = start_ns,
                              .end_ns = edge_ns,
                              .slowest = pace->slowest,
                              .slowest_warming = i ? (SfBatch){0} : warming,
                              .usage = course->clocks.take_usage(mark),
                              .idle = pace->idle};
        before = after;
    }
}

/* Whole operations for about `length_ns`, in batches of up to `most` that the first worker picks.
 */
static SfShare work_in_lockstep(Pace *pace, int64_t length_ns, double most)
{
    SfCourse *course = pace->course;
    pace->w->barrier(pace->w);
    SfShare share = {.start_ns = course->clocks.now_ns()};
    for (uint64_t batch = 1, turn = 0; batch; batch = course->agreed_batch[turn], turn ^= 1) {
        run_ops(pace, batch);
        share.operations += (double)batch;
        share.end_ns = course->clocks.now_ns();
        int64_t spent_ns = SF_MAX(share.end_ns - share.start_ns, 1);
        /* Later batches are too long for a stall to stand out in them. */
        if (share.operations == 1)
            share.slowest = (SfBatch){share.start_ns, share.end_ns};
        share.idle = batch >= IMPOSSIBLE_BATCH && spent_ns < BATCH_NS;
        if (pace->w->index == 0) {
            double room = share.operations * ((double)length_ns / (double)spent_ns - 1) + 0.5;
            course->agreed_batch[turn] =
                share.idle ? 0 : (uint64_t)SF_CLAMP(room, 0, SF_MIN(8 * share.operations, most));
        }
        pace->w->barrier(pace->w);
    }
    return share;
}

static Pace begin(SfCourse *course, struct scalefit_worker *w, SfUsage *mark)
{
    course->clocks.take_usage(mark);
    return (Pace){.course = course, .w = w, .batch = 1, .now_ns = course->clocks.now_ns()};
}

void sf_pace_worker(SfCourse *course, struct scalefit_worker *w, SfShare *shares)
{
    SfUsage mark = {0};
    Pace pace = begin(course, w, &mark);
    if (!course->lockstep) {
        work_freely(&pace, &mark, shares);
        return;
    }
    const double any = (double)INT64_MAX;
    SfShare warming =
        course->warmup_ns ? work_in_lockstep(&pace, course->warmup_ns, any) : (SfShare){0};
    for (int i = 0; i < course->windows; i++) {
        shares[i] = work_in_lockstep(&pace, course->window_ns, any);
        shares[i].usage = course->clocks.take_usage(&mark);
    }
    shares->slowest_warming = warming.slowest;
}

void sf_pace_rests(SfCourse *course, struct scalefit_worker *w, SfShare *share)
{
    SfUsage mark = {0};
    Pace pace = begin(course, w, &mark);
    *share = work_in_lockstep(&pace, course->window_ns, 1);
}
