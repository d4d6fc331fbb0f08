/*
 * Workers on clocks that only their operations move. Each is a thread, and only the one that is
 * furthest behind may go on, so every run is the same.
 */
#include "worker/pace.h"
#include "support/check.h"

#include <pthread.h>

enum {
    MOST_WORKERS = 3,
    MOST_WINDOWS = 4,
};

static const int64_t MS = 1000000;

typedef struct {
    struct scalefit_worker public;
    double operation_ns;
    int64_t now_ns;      /* at first, when it starts */
    int64_t stall_at_ns; /* if set, the first operation after this takes `stall_ns` longer */
    int64_t stall_ns;
    int64_t slow_until_ns; /* until then it goes at half speed */

    uint64_t calls;
    uint64_t largest_call;
    int barriers;
    bool away; /* finished, or at the barrier */
    SfShare shares[MOST_WINDOWS];
} Worker;

static Worker workers[MOST_WORKERS];
static SfCourse course;
static bool resting;
static _Thread_local Worker *self;
static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t moved = PTHREAD_COND_INITIALIZER;

static bool is_furthest_behind(void)
{
    for (const Worker *other = workers; other < workers + self->public.count; other++)
        if (!other->away &&
            (other->now_ns < self->now_ns || (other->now_ns == self->now_ns && other < self)))
            return false;
    return !self->away;
}

static void await_turn(void)
{
    pthread_cond_broadcast(&moved);
    while (!is_furthest_behind())
        pthread_cond_wait(&moved, &turn);
}

static int64_t now_ns(void)
{
    return self->now_ns;
}

static int64_t tick_ns(void)
{
    return self->now_ns / MS;
}

static SfUsage take_usage(SfUsage *mark)
{
    SfUsage usage = {.wall_ns = self->now_ns - mark->wall_ns};
    mark->wall_ns = self->now_ns;
    return usage;
}

static void run(G_GNUC_UNUSED struct scalefit_worker *w, uint64_t ops)
{
    self->calls++;
    self->largest_call = MAX(self->largest_call, ops);
    self->now_ns += 1 + (int64_t)((double)ops * self->operation_ns) *
                            (self->now_ns < self->slow_until_ns ? 2 : 1);
    if (self->stall_at_ns && self->now_ns > self->stall_at_ns) {
        self->now_ns += self->stall_ns;
        self->stall_at_ns = 0;
    }
    await_turn();
}

static void barrier(struct scalefit_worker *w)
{
    self->away = true;
    self->barriers++;
    bool last = true;
    for (unsigned i = 0; i < w->count; i++)
        last &= workers[i].barriers == self->barriers;
    for (unsigned i = 0; last && i < w->count; i++) {
        workers[i].away = false;
        workers[i].now_ns = self->now_ns;
    }
    await_turn();
}

static void *work(void *worker)
{
    self = worker;
    pthread_mutex_lock(&turn);
    await_turn();
    (resting ? sf_pace_rests : sf_pace_worker)(&course, &self->public, self->shares);
    self->away = true;
    pthread_cond_broadcast(&moved);
    pthread_mutex_unlock(&turn);
    return NULL;
}

static void set_course(int windows)
{
    course = (SfCourse){.clocks = {now_ns, tick_ns, take_usage},
                        .run = run,
                        .warmup_ns = MS,
                        .window_ns = 2 * MS,
                        .windows = windows};
    resting = false;
}

static void run_team(const Worker *team, unsigned count)
{
    pthread_t threads[MOST_WORKERS];
    for (unsigned i = 0; i < count; i++) {
        workers[i] = team[i];
        workers[i].public =
            (struct scalefit_worker){.index = i, .count = count, .barrier = barrier};
    }
    for (unsigned i = 0; i < count; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, work, &workers[i]), 0);
    for (unsigned i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
}

static double length_ns(const SfShare *share)
{
    return (double)(share->end_ns - share->start_ns);
}

TEST(unequal_workers_are_counted_between_the_same_two_instants)
{
    set_course(1);
    run_team((const Worker[]){{.operation_ns = 10},
                              {.operation_ns = 30000},
                              {.operation_ns = 170000, .now_ns = MS / 2}},
             3);
    for (int i = 0; i < 3; i++) {
        const SfShare *share = workers[i].shares;
        assert_int_equal(share->start_ns, workers[0].shares->start_ns);
        assert_int_equal(share->end_ns, workers[0].shares->end_ns);
        assert_close(share->operations * workers[i].operation_ns / length_ns(share), 1, 1e-3);
    }
    /* Even the worker that started late has had its whole warm-up. */
    assert_true(workers[0].shares->start_ns >= MS + MS / 2);
    assert_close(length_ns(workers[0].shares), 2.1e6, 0.1e6);
}

TEST(a_slow_start_stays_in_the_warm_up_and_batches_grow)
{
    set_course(1);
    run_team(&(Worker){.operation_ns = 5, .slow_until_ns = MS * 9 / 10}, 1);
    assert_close(workers->shares->operations / length_ns(workers->shares), 0.2, 1e-4);
    assert_in_range(workers->calls, 40, 130);
}

TEST(a_stall_across_an_edge_counts_whole)
{
    set_course(1);
    run_team((const Worker[]){{.operation_ns = 100},
                              {.operation_ns = 100, .stall_at_ns = 2 * MS, .stall_ns = 5 * MS}},
             2);
    const SfShare *stalled = workers[1].shares;
    assert_true(stalled->end_ns > 7 * MS);
    assert_close(stalled->operations * 100, length_ns(stalled) - 5e6, 1e3);
    assert_close(workers[0].shares->operations * 100, length_ns(stalled), 1e3);
    assert_close((double)sf_batch_ns(stalled->slowest), 5e6, 1e5);
}

TEST(an_edge_does_not_wait_for_ever)
{
    set_course(1);
    run_team((const Worker[]){{.operation_ns = 100},
                              {.operation_ns = 100, .stall_at_ns = 2 * MS, .stall_ns = 900 * MS}},
             2);
    assert_close(length_ns(workers[1].shares), 22e6, 0.2e6);
    assert_close(workers[1].shares->operations * 100, 1e6, 0.1e6);
}

TEST(windows_follow_on_without_a_gap)
{
    set_course(MOST_WINDOWS);
    run_team(
        (const Worker[]){{.operation_ns = 100}, {.operation_ns = 100, .slow_until_ns = 5 * MS}}, 2);
    const SfShare *shares = workers[1].shares;
    int64_t used_ns = 0;
    for (int i = 0; i < MOST_WINDOWS; i++) {
        assert_true(i == 0 || shares[i].start_ns == shares[i - 1].end_ns);
        used_ns += shares[i].usage.wall_ns;
    }
    assert_int_equal(used_ns, workers[1].now_ns);
    assert_close(shares[0].operations / length_ns(&shares[0]), 0.005, 1e-5);
    assert_close(shares[3].operations / length_ns(&shares[3]), 0.01, 1e-5);
}

TEST(work_that_takes_no_time_is_noticed)
{
    for (int lockstep = 0; lockstep <= 1; lockstep++) {
        set_course(1);
        course.lockstep = lockstep;
        course.warmup_ns = 0;
        course.window_ns = 2000;
        run_team(&(Worker){.now_ns = MS}, 1);
        assert_true(workers->shares->idle);
        set_course(1);
        course.lockstep = lockstep;
        run_team(&(Worker){.operation_ns = 0.05}, 1);
        assert_false(workers->shares->idle);
    }
}

TEST(workers_that_share_a_cpu_look_at_the_tick_often)
{
    set_course(1);
    course.chunk = 16;
    run_team(&(Worker){.operation_ns = 100}, 1);
    assert_int_equal(workers->largest_call, 16);
    assert_close(workers->shares->operations / length_ns(workers->shares), 0.01, 1e-4);
}

TEST(lockstep_counts_whole_rounds_that_all_agree_on)
{
    set_course(1);
    course.lockstep = true;
    run_team((const Worker[]){{.operation_ns = 300000}, {.operation_ns = 300000, .now_ns = MS}}, 2);
    for (int i = 0; i < 2; i++) {
        assert_close(workers[i].shares->operations, 7, 0);
        assert_close(length_ns(workers[i].shares), 2.1e6, 10);
        assert_int_equal(workers[i].public.done, 10);
    }
}

TEST(between_rests_each_worker_does_one_operation)
{
    set_course(1);
    resting = true;
    run_team((const Worker[]){{.operation_ns = 5000}, {.operation_ns = 10000}}, 2);
    assert_int_equal(workers[0].largest_call, 1);
    assert_in_range(workers[0].calls, 199, 201);
    assert_int_equal(workers[1].calls, workers[0].calls);
    assert_int_equal(workers[1].barriers, workers[1].calls + 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unequal_workers_are_counted_between_the_same_two_instants),
        cmocka_unit_test(a_slow_start_stays_in_the_warm_up_and_batches_grow),
        cmocka_unit_test(a_stall_across_an_edge_counts_whole),
        cmocka_unit_test(an_edge_does_not_wait_for_ever),
        cmocka_unit_test(windows_follow_on_without_a_gap),
        cmocka_unit_test(work_that_takes_no_time_is_noticed),
        cmocka_unit_test(workers_that_share_a_cpu_look_at_the_tick_often),
        cmocka_unit_test(lockstep_counts_whole_rounds_that_all_agree_on),
        cmocka_unit_test(between_rests_each_worker_does_one_operation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
