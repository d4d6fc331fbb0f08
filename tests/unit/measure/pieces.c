#include "jobs/session.h"
#include "measure/workload/runner.h"
#include "support/check.h"
#include "worker/barrier.h"
#include "worker/memory.h"
#include "worker/spin.h"
#include "worker/usage.h"

#include <pthread.h>
#include <scalefit/workload.h>
#include <stdatomic.h>
#include <unistd.h>

TEST(a_quota_ends_the_default_sweep)
{
    GError *error = NULL;
    g_autoptr(SfSession) session = sf_session_new(sf_host_new("pu:16", "/", NULL), true);
    session->host->machine->quota_cpus = 2.5;
    const void *spec[] = {"serial"};
    assert_true(sf_session_add(session, sf_make_workload, spec, 1, &(SfSettings){0}, NULL));
    assert_int_equal(sf_series_at(session->result, 0)->points->len, 2);
    assert_true(sf_series_at(session->result, 0)->quota_limited);

    SfSettings settings = {.threads = "2,4", .oversubscribe = true};
    assert_true(sf_session_add(session, sf_make_workload, spec, 1, &settings, NULL));
    assert_true(sf_series_find(sf_series_at(session->result, 1), 4)->oversubscribed);
    settings.oversubscribe = false;
    assert_false(sf_session_add(session, sf_make_workload, spec, 1, &settings, &error));
    assert_error(error, "2 CPUs of the quota");
}

TEST(only_time_that_was_taken_counts_as_a_disturbance)
{
    const struct {
        SfUsage usage;
        SfDisturbance expected;
    } cases[] = {
        {{2000000, 1990000, 10000, 0, 1}, SF_UNDISTURBED},
        {{5000000, 2000000, 3000000, 0, 1}, SF_PREEMPTED},
        {{2000000, 1500000, 0, 0, 0}, SF_STOLEN},
        {{7000000, 2000000, 20000, 1, 0}, SF_UNDISTURBED},   /* its own stall */
        {{2000000, 900000, 400000, 200, 0}, SF_UNDISTURBED}, /* a sleeping lock */
        {{5000000, 900000, 3000000, 2, 0}, SF_PREEMPTED},    /* woken on a busy CPU */
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_int_equal(sf_usage_disturbance(&cases[i].usage, 2, false), cases[i].expected);
    const SfUsage slight = {.wall_ns = 2000000, .cpu_ns = 1900000};
    assert_int_equal(sf_usage_disturbance(&slight, 2, false), SF_STOLEN);
    assert_int_equal(sf_usage_disturbance(&slight, 256, false), SF_UNDISTURBED);
}

TEST(two_teams_take_turns_in_the_same_pages)
{
    int arena = sf_arena_new();
    SfMemory *first = sf_memory_new(64, 8, 2, arena, 3, NULL);
    SfMemory *second = sf_memory_new(64, 8, 2, arena, 3, NULL);
    volatile int *mine = sf_memory_shared(first);
    volatile int *theirs = sf_memory_shared(second);
    assert_true(sf_memory_enter(first, 9, NULL));
    *mine = 41;
    sf_memory_leave(first);
    assert_true(sf_memory_enter(second, 9, NULL));
    assert_int_equal(*theirs, 0);
    *theirs = 5;
    assert_int_equal(*mine, 5);
    sf_memory_leave(second);
    assert_true(sf_memory_enter(first, 10, NULL));
    assert_int_equal(*mine, 41);
    sf_memory_free(first);
    sf_memory_free(second);
    close(arena);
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

TEST(an_oversubscribed_lock_gets_time_for_every_turn)
{
    assert_close(sf_usual_timeout_s(0, 1), 10, 0);
    assert_close(sf_usual_timeout_s(2000, 2000), 10, 0);
    assert_close(sf_usual_timeout_s(1024, 512), 20.24, 1e-9);
    assert_close(sf_usual_timeout_s(2000, 2), 300, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quota_ends_the_default_sweep),
        cmocka_unit_test(only_time_that_was_taken_counts_as_a_disturbance),
        cmocka_unit_test(two_teams_take_turns_in_the_same_pages),
        cmocka_unit_test(nobody_passes_the_barrier_early),
        cmocka_unit_test(spinning_can_be_checked_without_repeating_it),
        cmocka_unit_test(an_oversubscribed_lock_gets_time_for_every_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
