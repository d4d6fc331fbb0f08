#include "measure/gate.h"
#include "model/analyse.h"
#include "model/gate/saved.h"
#include "model/gate/verdict.h"
#include "scripted.h"

static const int TWO[] = {1, 2, 0};
static const int MANY[] = {1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 0};
static const Script USUAL = {.window_noise = 0.01, .process_noise = 0.003};
static const SfLimits NO_LIMITS = {0};

static SfResult *gate_scripts(Script base, Script candidate, const int *sizes, SfSweep sweep)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(sweep.seed + 1);
    SfResult *result = sf_result_new();
    SfExperiment experiment = {.arm_count = 2};
    experiment.arms[0] = scripted_arm(&base, dice, result, sizes);
    experiment.arms[1] = scripted_arm(&candidate, dice, result, sizes);
    result->comparison = sf_comparison_new();
    sf_comparison_add_scenario(result->comparison, NULL, 0.02);
    g_autoptr(SfGate) gate = sf_gate_new(result->comparison, &experiment, &NO_LIMITS);
    sweep.now_s = scripted_now_s;
    sweep.budget_is_firm = true;
    sf_gate_attach(gate, &sweep);
    sf_sweep(&sweep, &experiment, 1, NULL);
    sf_result_analyse(result, NULL);
    sf_gate_conclude(gate, scripted_clock_s);
    return result;
}

static int count_verdicts(Script base, Script candidate, const int *sizes, uint32_t runs,
                          SfVerdict verdict)
{
    int count = 0;
    for (uint32_t seed = 0; seed < runs; seed++) {
        g_autoptr(SfResult) result =
            gate_scripts(base, candidate, sizes, (SfSweep){.seed = seed, .budget_s = 15});
        count += result->comparison->verdict == verdict;
    }
    return count;
}

static Script slower_by(double slowdown)
{
    Script script = USUAL;
    script.slowdown = slowdown;
    return script;
}

TEST(equals_pass_and_losses_are_caught)
{
    assert_int_equal(count_verdicts(USUAL, USUAL, TWO, 50, SF_PASS), 50);
    assert_int_equal(count_verdicts(USUAL, slower_by(0.05), TWO, 50, SF_REGRESSION), 50);
    g_autoptr(SfResult) result =
        gate_scripts(USUAL, slower_by(0.18), TWO, (SfSweep){.budget_s = 30});
    assert_true(scripted_clock_s < 4);
    assert_close(g_array_index(result->comparison->changes, SfChange, 1).change.value, -0.18, 0.01);
    g_autoptr(SfResult) gain = gate_scripts(slower_by(0.2), USUAL, TWO, (SfSweep){.budget_s = 30});
    assert_contains(gain->comparison->conclusion, "faster at N = ");
}

/* The hardest case: every size sits exactly on the threshold, through every look. */
TEST(one_error_rate_holds_over_all_sizes_and_looks)
{
    assert_in_range(count_verdicts(USUAL, slower_by(0.02), MANY, 120, SF_REGRESSION), 0, 6);
    assert_in_range(count_verdicts(USUAL, slower_by(0.02), TWO, 120, SF_REGRESSION), 0, 6);
    assert_in_range(count_verdicts(USUAL, slower_by(0.0201), (const int[]){1, 0}, 120, SF_PASS), 0,
                    6);
}

TEST(a_rare_stall_is_a_regression)
{
    Script stalling = USUAL;
    stalling.stall_every_s = 0.05;
    assert_int_equal(count_verdicts(USUAL, stalling, TWO, 20, SF_REGRESSION), 20);
    g_autoptr(SfResult) brief = gate_scripts(USUAL, stalling, TWO, (SfSweep){.budget_s = 0.4});
    assert_int_equal(brief->comparison->verdict, SF_INCONCLUSIVE);
    assert_contains(brief->comparison->conclusion, "--budget");
}

/* Between its windows at many sizes, a side rests for longer than its timer's period. */
TEST(a_stall_by_the_clock_is_counted_at_any_number_of_sizes)
{
    Script stalling = USUAL;
    stalling.timer_s = 0.05;
    const int *const sweeps[] = {TWO, MANY};
    for (uint32_t seed = 0; seed < 20; seed++) {
        stalling.hides_stalls = seed >= 10;
        g_autoptr(SfResult) result = gate_scripts(USUAL, stalling, sweeps[seed % 2],
                                                  (SfSweep){.seed = seed, .budget_s = 60});
        assert_int_equal(result->comparison->verdict, SF_REGRESSION);
        assert_close(g_array_index(result->comparison->changes, SfChange, 1).change.value, -0.1,
                     0.04);
        assert_int_equal(sf_analysis_has_finding(sf_series_at(result, 1)->analysis, "stalls"),
                         !stalling.hides_stalls);
        assert_false(sf_analysis_has_finding(sf_series_at(result, 0)->analysis, "stalls"));
    }
    assert_int_equal(count_verdicts(stalling, stalling, TWO, 20, SF_REGRESSION), 0);
}

TEST(a_buffer_that_drains_between_windows_hides_nothing)
{
    Script buffered = USUAL;
    buffered.buffer_s = 0.004;
    g_autoptr(SfResult) result = gate_scripts(USUAL, buffered, TWO, (SfSweep){.budget_s = 30});
    assert_close(g_array_index(result->comparison->changes, SfChange, 0).change.value, -0.5, 0.02);
    const SfSeries *series = sf_series_at(result, 1);
    assert_true(sf_analysis_has_finding(series->analysis, "not-steady"));
    assert_true(sf_trial_at(sf_point_at(series, 0), 0)->seconds > 0.1);
    g_autoptr(SfResult) plain = gate_scripts(USUAL, USUAL, MANY, (SfSweep){.budget_s = 30});
    assert_false(sf_series_at(plain, 1)->long_windows);
}

TEST(a_neighbour_cannot_hide_a_stall_or_fake_a_loss)
{
    Script base = USUAL;
    base.disturbed_share = 0.4;
    Script stalling = base;
    stalling.stall_every_s = 0.05;
    assert_int_equal(count_verdicts(base, base, TWO, 20, SF_REGRESSION), 0);
    assert_int_equal(count_verdicts(base, stalling, TWO, 20, SF_PASS), 0);
    base.disturbed_share = stalling.disturbed_share = 1;
    stalling.runner.has_helpers = true;
    assert_int_equal(count_verdicts(base, stalling, TWO, 5, SF_REGRESSION), 5);
    assert_int_equal(count_verdicts(stalling, stalling, TWO, 5, SF_INCONCLUSIVE), 5);
    g_autoptr(SfResult) result = gate_scripts(USUAL, base, TWO, (SfSweep){.budget_s = 3});
    assert_int_equal(result->comparison->verdict, SF_INCONCLUSIVE);
    assert_contains(result->comparison->conclusion, "other work took the CPUs");
}

TEST(a_pass_says_how_far_it_reaches)
{
    g_autoptr(SfResult) result = gate_scripts(USUAL, USUAL, TWO, (SfSweep){.budget_s = 30});
    assert_int_equal(result->comparison->verdict, SF_PASS);
    assert_true(scripted_clock_s < 4);
    assert_contains(result->comparison->conclusion, "At N = 2, NEW's longest unbroken run was 1.8");
    assert_contains(result->comparison->conclusion, "a later slowdown of under ");
    assert_contains(result->comparison->conclusion, "rarer than once in 6");
    assert_null(strstr(result->comparison->conclusion, "starves"));
    sf_analysis_add_finding(sf_series_at(result, 1)->analysis, "starvation", "A worker starves.");
    sf_comparison_conclude(result->comparison, result->series, NAN);
    assert_contains(result->comparison->conclusion, "NEW starves a worker");
}

static Script changing(double at_s, double by)
{
    Script script = USUAL;
    script.changes_at_s = at_s;
    script.changed_by = by;
    return script;
}

TEST(what_changes_with_age_is_compared_once_it_has)
{
    g_autoptr(SfResult) result =
        gate_scripts(USUAL, changing(1.5, 0.6), MANY, (SfSweep){.budget_s = 30});
    assert_int_equal(result->comparison->verdict, SF_REGRESSION);
    assert_close(g_array_index(result->comparison->changes, SfChange, 0).change.value, -0.4, 0.02);
    assert_true(sf_analysis_has_finding(sf_series_at(result, 1)->analysis, "changes-with-age"));
    assert_int_equal(count_verdicts(USUAL, changing(1, 0.93), TWO, 20, SF_PASS), 0);
    /* Only BASE gets faster; both get slower; NEW is slow only at first. */
    assert_int_equal(count_verdicts(changing(0.2, 1.3), USUAL, TWO, 20, SF_REGRESSION), 20);
    assert_int_equal(count_verdicts(changing(1, 0.6), changing(1, 0.6), TWO, 20, SF_REGRESSION), 0);
    Script cold = changing(0.5, 2);
    cold.slowdown = 0.5;
    assert_int_equal(count_verdicts(USUAL, cold, TWO, 20, SF_REGRESSION), 0);
}

TEST(page_faults_of_a_new_process_are_not_timed)
{
    Script untouched = USUAL;
    untouched.fill_s = 0.3;
    g_autoptr(SfResult) result = gate_scripts(USUAL, untouched, TWO, (SfSweep){.budget_s = 60});
    assert_int_equal(result->comparison->verdict, SF_PASS);
    assert_close(sf_point_at(sf_series_at(result, 1), 0)->throughput.value, 1e6, 1e4);
    untouched.fill_s = INFINITY;
    g_autoptr(SfResult) leaky = gate_scripts(USUAL, untouched, TWO, (SfSweep){.budget_s = 60});
    assert_int_equal(leaky->comparison->verdict, SF_REGRESSION);
    assert_true(sf_analysis_has_finding(sf_series_at(leaky, 1)->analysis, "memory-grows"));
}

TEST(a_pause_too_rare_for_the_audit_is_no_pass)
{
    Script pausing = USUAL;
    pausing.stall_every_s = 0.5;
    assert_int_equal(count_verdicts(USUAL, pausing, TWO, 20, SF_PASS), 0);
    assert_int_equal(count_verdicts(pausing, pausing, TWO, 20, SF_REGRESSION), 0);
}

TEST(a_budget_too_short_for_the_pauses_or_the_endurance_test_is_no_pass)
{
    Script pausing = USUAL;
    pausing.stall_every_s = 0.8;
    for (uint32_t seed = 0; seed < 10; seed++) {
        g_autoptr(SfResult) result =
            gate_scripts(USUAL, pausing, TWO, (SfSweep){.seed = seed, .budget_s = 8});
        assert_int_not_equal(result->comparison->verdict, SF_PASS);
    }
    g_autoptr(SfResult) brief = gate_scripts(USUAL, USUAL, TWO, (SfSweep){.budget_s = 1});
    assert_contains(brief->comparison->conclusion, "no time to check");
}

TEST(slow_spells_that_halt_nobody_are_no_pass)
{
    Script faltering = USUAL;
    faltering.spells_every_s = 0.33;
    assert_int_equal(count_verdicts(USUAL, faltering, TWO, 20, SF_PASS), 0);
    g_autoptr(SfResult) result = gate_scripts(USUAL, faltering, TWO, (SfSweep){.budget_s = 60});
    assert_int_equal(result->comparison->verdict, SF_REGRESSION);
    assert_close(g_array_index(result->comparison->changes, SfChange, 0).change.value, -0.15, 0.04);
    assert_int_equal(count_verdicts(faltering, faltering, TWO, 20, SF_PASS), 20);
}

TEST(what_a_rest_would_restore_is_timed_without_one)
{
    Script queueing = changing(0.5, 0.6);
    queueing.rest_restores = true;
    g_autoptr(SfResult) result = gate_scripts(USUAL, queueing, TWO, (SfSweep){.budget_s = 60});
    assert_int_equal(result->comparison->verdict, SF_REGRESSION);
    assert_close(g_array_index(result->comparison->changes, SfChange, 0).change.value, -0.4, 0.02);
}

TEST(a_lead_that_is_still_fading_is_no_pass)
{
    Script fading = slower_by(-2);
    fading.fades_per_s = 0.4;
    g_autoptr(SfResult) result = gate_scripts(USUAL, fading, TWO, (SfSweep){.budget_s = 200});
    assert_int_equal(result->comparison->verdict, SF_INCONCLUSIVE);
    assert_contains(result->comparison->conclusion, "was still slowing");
    g_autoptr(SfResult) both = gate_scripts(fading, fading, TWO, (SfSweep){.budget_s = 200});
    assert_int_equal(both->comparison->verdict, SF_PASS);
    assert_contains(both->comparison->conclusion, "was still slowing");
}

TEST(slow_operations_get_the_endurance_test_too)
{
    Script base = USUAL;
    Script ageing = changing(1.7, 0.6);
    base.runner.window_s = ageing.runner.window_s = 0.6;
    g_autoptr(SfResult) result = gate_scripts(base, ageing, TWO, (SfSweep){.budget_s = 200});
    assert_int_equal(result->comparison->verdict, SF_REGRESSION);
}

TEST(noise_alone_seldom_sends_a_comparison_to_long_windows)
{
    Script noisy = {.window_noise = 0.04};
    int long_ones = 0;
    for (uint32_t seed = 0; seed < 100; seed++) {
        g_autoptr(SfResult) result =
            gate_scripts(noisy, noisy, TWO, (SfSweep){.seed = seed, .budget_s = 30});
        long_ones += sf_series_at(result, 1)->long_windows;
    }
    assert_in_range(long_ones, 0, 5);
}

TEST(an_audit_that_cannot_agree_or_cannot_run_verifies_nothing)
{
    Script wavering = USUAL;
    wavering.long_noise = 0.1;
    g_autoptr(SfResult) mixed = gate_scripts(USUAL, wavering, TWO, (SfSweep){.budget_s = 30});
    assert_true(sf_series_at(mixed, 1)->long_windows);
    Script beside = USUAL;
    beside.disturbed_share = 0.2;
    Script buffered = beside;
    buffered.buffer_s = 0.004;
    assert_int_equal(count_verdicts(beside, buffered, TWO, 20, SF_INCONCLUSIVE), 20);
    g_autoptr(SfResult) result = gate_scripts(beside, buffered, TWO, (SfSweep){.budget_s = 30});
    assert_contains(result->comparison->conclusion, "could be hidden");
}

TEST(a_rare_slow_run_of_a_command_is_no_pass)
{
    Script command = {
        .runner = {.steady = true, .whole_runs = true}, .trial_s = 0.016, .window_noise = 0.003};
    Script erratic = command;
    erratic.slow_run_in = 40;
    assert_in_range(count_verdicts(command, erratic, TWO, 100, SF_PASS), 0, 6);
    assert_int_equal(count_verdicts(command, command, TWO, 20, SF_PASS), 20);
    assert_true(scripted_clock_s < 4);
}

TEST(doubt_says_what_would_settle_it)
{
    Script noisy = {.process_noise = 0.04};
    g_autoptr(SfResult) result = gate_scripts(noisy, noisy, TWO, (SfSweep){.budget_s = 3});
    assert_int_equal(result->comparison->verdict, SF_INCONCLUSIVE);
    assert_contains(result->comparison->conclusion, "would pass with --threshold");
}

static SfResult *saved_run(double throughput, float latency_ns, int blocks)
{
    SfResult *result = sf_result_new();
    result->machine = sf_machine_new();
    SfSeries *series = sf_result_add_series(result, "lock");
    for (int i = 0; i < 2 * blocks; i++) {
        SfTrial trial = {.operations = throughput * (1 + 0.001 * (i % 3)),
                         .seconds = 1,
                         .round = i / 2,
                         .block = i / 2,
                         .latency_ns = latency_ns};
        g_array_append_val(sf_series_point(series, 1 + i % 2)->trials, trial);
    }
    return result;
}

/* Frees `candidate`. */
static void assert_saved(SfResult *candidate, double threshold, SfVerdict verdict, const char *part)
{
    g_autoptr(SfResult) base = saved_run(100, 50, 10);
    g_autoptr(SfResult) both = sf_compare_saved(base, candidate, threshold, &NO_LIMITS);
    sf_result_free(candidate);
    assert_int_equal(both->comparison->verdict, verdict);
    assert_contains(both->comparison->conclusion, part);
}

TEST(saved_results_allow_for_variation_between_runs)
{
    assert_saved(saved_run(82, 50, 10), 0.02, SF_REGRESSION, "18.0%");
    assert_saved(saved_run(97, 50, 10), 0.02, SF_INCONCLUSIVE, "side by side");
    assert_saved(saved_run(100, 50, 10), 0.1, SF_PASS, "not slower");
}

TEST(saved_results_that_differ_otherwise_never_pass)
{
    assert_saved(saved_run(200, 220, 10), 0.5, SF_INCONCLUSIVE, "another state");
    assert_saved(saved_run(200, 50, 1), 0.5, SF_INCONCLUSIVE, "too few trials");
    SfResult *other = saved_run(50, 50, 10);
    other->machine->cores = 4;
    assert_saved(other, 0.02, SF_INCONCLUSIVE, "cores 0 against 4");
    other = saved_run(200, 50, 10);
    sf_series_at(other, 0)->version = g_strdup("2");
    assert_saved(other, 0.5, SF_INCONCLUSIVE, "workload version none against 2");
    other = saved_run(200, 50, 10);
    g_ptr_array_remove_index(sf_series_at(other, 0)->points, 1);
    assert_saved(other, 0.5, SF_INCONCLUSIVE, "different sizes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equals_pass_and_losses_are_caught),
        cmocka_unit_test(one_error_rate_holds_over_all_sizes_and_looks),
        cmocka_unit_test(a_rare_stall_is_a_regression),
        cmocka_unit_test(a_stall_by_the_clock_is_counted_at_any_number_of_sizes),
        cmocka_unit_test(a_buffer_that_drains_between_windows_hides_nothing),
        cmocka_unit_test(a_neighbour_cannot_hide_a_stall_or_fake_a_loss),
        cmocka_unit_test(a_pass_says_how_far_it_reaches),
        cmocka_unit_test(what_changes_with_age_is_compared_once_it_has),
        cmocka_unit_test(page_faults_of_a_new_process_are_not_timed),
        cmocka_unit_test(a_pause_too_rare_for_the_audit_is_no_pass),
        cmocka_unit_test(a_budget_too_short_for_the_pauses_or_the_endurance_test_is_no_pass),
        cmocka_unit_test(slow_spells_that_halt_nobody_are_no_pass),
        cmocka_unit_test(what_a_rest_would_restore_is_timed_without_one),
        cmocka_unit_test(a_lead_that_is_still_fading_is_no_pass),
        cmocka_unit_test(slow_operations_get_the_endurance_test_too),
        cmocka_unit_test(noise_alone_seldom_sends_a_comparison_to_long_windows),
        cmocka_unit_test(an_audit_that_cannot_agree_or_cannot_run_verifies_nothing),
        cmocka_unit_test(a_rare_slow_run_of_a_command_is_no_pass),
        cmocka_unit_test(doubt_says_what_would_settle_it),
        cmocka_unit_test(saved_results_allow_for_variation_between_runs),
        cmocka_unit_test(saved_results_that_differ_otherwise_never_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
