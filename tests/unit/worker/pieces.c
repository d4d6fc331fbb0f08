#include "support/check.h"
#include "worker/barrier.h"
#include "worker/memory.h"
#include "worker/probe.h"
#include "worker/spin.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>

TEST(two_teams_take_turns_in_the_same_pages)
{
    int arena = sf_arena_new();
    SfFault fault = {0};
    SfMemory first;
    SfMemory second;
    assert_true(sf_memory_init(&first, 64, 8, 2, arena, 3, &fault));
    assert_true(sf_memory_init(&second, 64, 8, 2, arena, 3, &fault));
    volatile int *mine = sf_memory_shared(&first);
    volatile int *theirs = sf_memory_shared(&second);
    assert_true(sf_memory_enter(&first, 9, &fault));
    *mine = 41;
    sf_memory_leave(&first);
    assert_true(sf_memory_enter(&second, 9, &fault));
    assert_int_equal(*theirs, 0);
    *theirs = 5;
    assert_int_equal(*mine, 5);
    sf_memory_leave(&second);
    assert_true(sf_memory_enter(&first, 10, &fault));
    assert_int_equal(*mine, 41);
    sf_memory_clear(&first);
    sf_memory_clear(&second);
    close(arena);
}

/* The kernel refuses to copy from a page that cannot be read. */
TEST(a_gap_keeps_huge_pages_within_one_workers_memory)
{
    const size_t bytes = 3 << 20;
    SfMemory memory;
    assert_true(sf_memory_init(&memory, 64, bytes, 3, -1, 0, &(SfFault){0}));
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    for (int i = 0; i < 3; i++) {
        const char *local = sf_memory_local(&memory, i);
        assert_int_equal(write(ends[1], local - 1, 1), -1);
        assert_int_equal(write(ends[1], local, 1), 1);
        assert_int_equal(write(ends[1], local + bytes - 1, 1), 1);
    }
    close(ends[0]);
    close(ends[1]);
    sf_memory_clear(&memory);
}

TEST(threads_on_one_cpu_never_run_at_once)
{
    SfPlace place = {.cpu = sched_getcpu()};
    SfThreads *threads = sf_threads_new(&place, 1);
    bool concurrent = true;
    assert_true(sf_probe_concurrency(threads, &concurrent, &(SfFault){0}));
    assert_false(concurrent);
    sf_threads_free(threads);
}

enum {
    SEATS = 5,
    EPISODES = 20
};

static SfBarrier *barrier;
static atomic_int seated, arrivals, early;

static void *meet(G_GNUC_UNUSED void *unused)
{
    int index = seated++;
    for (int episode = 1; episode <= EPISODES; episode++) {
        arrivals++;
        sf_barrier_wait(barrier, index);
        early += arrivals < episode * SEATS;
    }
    return NULL;
}

TEST(nobody_passes_the_barrier_early)
{
    pthread_t threads[SEATS];
    barrier = sf_barrier_new(SEATS, false);
    for (int i = 0; i < SEATS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, meet, NULL), 0);
    for (int i = 0; i < SEATS; i++)
        pthread_join(threads[i], NULL);
    sf_barrier_free(barrier);
    assert_int_equal(early, 0);
}

TEST(spinning_can_be_checked_without_repeating_it)
{
    assert_int_equal(sf_spin(3, 1000), scalefit_spin_result(3, 1000));
    assert_int_not_equal(sf_spin(3, 1000), scalefit_spin_result(3, 999));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_teams_take_turns_in_the_same_pages),
        cmocka_unit_test(a_gap_keeps_huge_pages_within_one_workers_memory),
        cmocka_unit_test(threads_on_one_cpu_never_run_at_once),
        cmocka_unit_test(nobody_passes_the_barrier_early),
        cmocka_unit_test(spinning_can_be_checked_without_repeating_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
