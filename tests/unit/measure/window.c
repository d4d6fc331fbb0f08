/* From what the workers report to a trial. */
#include "measure/workload/window.h"
#include "measure/workload/teams.h"
#include "support/check.h"

static const int64_t MS = 1000000;

/* A worker that had its CPU from 1 ms to `end_ms`, in batches of 40 us. */
static SfShare steady_share(double operations, int64_t end_ms)
{
    return (SfShare){.operations = operations,
                     .start_ns = MS,
                     .end_ns = end_ms * MS,
                     .slowest = {MS, MS + 40000},
                     .usage = {.wall_ns = end_ms * MS, .cpu_ns = end_ms * MS}};
}

static SfWindow add_up(SfTeamRun run)
{
    run.windows = 1;
    run.work = run.work > 0 ? run.work : 1;
    run.window_s = 0.002;
    SfWindow window = {0};
    assert_true(sf_add_up_windows(&run, &window, NULL));
    g_free(window.trial.workers);
    return window;
}

TEST(throughput_is_the_sum_over_one_window)
{
    const SfShare shares[] = {steady_share(3000, 3), steady_share(1000, 3)};
    SfTrial trial = add_up((SfTeamRun){.count = 2, .shares = shares, .work = 2}).trial;
    assert_close(trial.operations, 8000, 0);
    assert_close(trial.seconds, 0.002, 1e-12);
    assert_int_equal(trial.disturbance, SF_UNDISTURBED);
    assert_close(trial.stall_s, 0, 0);

    const SfShare rounds[] = {steady_share(5, 3), steady_share(5, 3)};
    assert_close(add_up((SfTeamRun){.count = 2, .shares = rounds, .flags = SCALEFIT_LOCKSTEP})
                     .trial.operations,
                 5, 0);
}

TEST(each_window_takes_its_own_shares)
{
    SfShare shares[] = {steady_share(1, 3), steady_share(2, 3), steady_share(10, 3),
                        steady_share(20, 3)};
    SfTeamRun run = {.count = 2, .windows = 2, .work = 1, .window_s = 0.002, .shares = shares};
    SfWindow windows[2] = {0};
    assert_true(sf_add_up_windows(&run, windows, NULL));
    for (int i = 0; i < 2; i++) {
        assert_close(windows[i].trial.operations, 11 * (i + 1), 0);
        assert_close(windows[i].trial.workers[1], 10 * (i + 1), 0);
        g_free(windows[i].trial.workers);
    }
    GError *error = NULL;
    shares[3].idle = true;
    assert_false(sf_add_up_windows(&run, windows, &error));
    assert_error(error, "optimised the work away");
}

static SfDisturbance judge(SfUsage usage, SfTeamRun run)
{
    g_autofree SfShare *shares = g_new(SfShare, run.count);
    for (int i = 0; i < run.count; i++)
        shares[i] = steady_share(1000, 3);
    shares[run.count - 1].usage = usage;
    run.shares = shares;
    return add_up(run).trial.disturbance;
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
        assert_int_equal(judge(cases[i].usage, (SfTeamRun){.count = 2}), cases[i].expected);
    const SfUsage slight = {.wall_ns = 2000000, .cpu_ns = 1900000};
    assert_int_equal(judge(slight, (SfTeamRun){.count = 2}), SF_STOLEN);
    assert_int_equal(judge(slight, (SfTeamRun){.count = 256}), SF_UNDISTURBED);
}

TEST(what_helpers_and_fellow_workers_take_is_the_workloads_cost)
{
    const SfUsage preempted = {5 * MS, 2 * MS, 3 * MS, 0, 1};
    assert_int_equal(judge(preempted, (SfTeamRun){.count = 2, .helper_cpu_s = 0.003}),
                     SF_UNDISTURBED);
    assert_int_equal(judge(preempted, (SfTeamRun){.count = 2, .helper_cpu_s = 0.001}),
                     SF_PREEMPTED);
    assert_int_equal(judge(preempted, (SfTeamRun){.count = 2, .crowded = true}), SF_UNDISTURBED);
}

TEST(a_stall_halts_all_workers_and_is_not_the_neighbours_doing)
{
    SfShare shares[] = {steady_share(1000, 8), steady_share(1000, 8)};
    SfTeamRun run = {.count = 2, .shares = shares};
    shares[0].slowest = (SfBatch){2 * MS, 7 * MS};
    assert_close(add_up(run).trial.stall_s, 0, 0);
    assert_close(add_up(run).pause_s, 0.0025, 1e-4);
    shares[1].slowest = shares[0].slowest;
    assert_close(add_up(run).trial.stall_s, 0.005, 1e-9);

    shares[0].usage = (SfUsage){8 * MS, 7 * MS, MS, 0, 1};
    assert_close(add_up(run).trial.stall_s, 0.004, 1e-9);
    assert_int_equal(add_up(run).trial.disturbance, SF_UNDISTURBED);
    shares[0].usage = (SfUsage){8 * MS, 3 * MS, 5 * MS, 0, 1};
    assert_close(add_up(run).trial.stall_s + add_up(run).pause_s, 0, 0);
    assert_int_equal(add_up(run).trial.disturbance, SF_PREEMPTED);
}

TEST(small_losses_of_many_workers_hide_no_pause)
{
    SfShare shares[256];
    for (size_t i = 0; i < G_N_ELEMENTS(shares); i++) {
        shares[i] = steady_share(1000, 30);
        shares[i].slowest = (SfBatch){0, 10 * MS};
        shares[i].usage = (SfUsage){30 * MS, 30 * MS - MS / 10, MS / 10, 0, 1};
    }
    assert_close(add_up((SfTeamRun){.count = 256, .shares = shares}).pause_s, 0.0099, 1e-9);
}

TEST(a_teams_first_warm_up_is_no_stall)
{
    SfShare share = steady_share(1000, 3);
    share.slowest_warming = (SfBatch){0, MS};
    assert_close(add_up((SfTeamRun){.count = 1, .shares = &share}).trial.stall_s, 0.001, 1e-9);
    assert_close(add_up((SfTeamRun){.count = 1, .shares = &share, .is_first = true}).trial.stall_s,
                 0, 0);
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
        cmocka_unit_test(throughput_is_the_sum_over_one_window),
        cmocka_unit_test(each_window_takes_its_own_shares),
        cmocka_unit_test(only_time_that_was_taken_counts_as_a_disturbance),
        cmocka_unit_test(what_helpers_and_fellow_workers_take_is_the_workloads_cost),
        cmocka_unit_test(a_stall_halts_all_workers_and_is_not_the_neighbours_doing),
        cmocka_unit_test(small_losses_of_many_workers_hide_no_pause),
        cmocka_unit_test(a_teams_first_warm_up_is_no_stall),
        cmocka_unit_test(an_oversubscribed_lock_gets_time_for_every_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
