#include "model/analyse.h"
#include "scripted.h"

#include "measure/precision.h"

static const int FEW[] = {1, 2, 4, 0};
static const int MANY[] = {1, 2, 4, 8, 16, 32, 64, 128, 256, 0};

static SfResult *sweep_script(Script script, const int *sizes, SfSweep sweep, GError **error)
{
    static double precision = 0.005;
    g_autoptr(GRand) dice = g_rand_new_with_seed(sweep.seed + 1);
    SfResult *result = sf_result_new();
    SfExperiment experiment = {.arms = {scripted_arm(&script, dice, result, sizes)},
                               .arm_count = 1};
    sweep.now_s = scripted_now_s;
    sweep.is_settled = sf_is_precise;
    sweep.settled_context = &precision;
    sf_sweep(&sweep, &experiment, 1, error);
    sf_result_analyse(result, NULL);
    return result;
}

static const SfPoint *point_of(const SfResult *result, int n)
{
    return sf_series_find(sf_series_at(result, 0), n);
}

TEST(a_known_curve_of_256_cpus_comes_back)
{
    Script script = {.alpha = 0.03, .beta = 0.0001, .window_noise = 0.02, .process_noise = 0.005};
    g_autoptr(SfResult) result = sweep_script(script, MANY, (SfSweep){.budget_s = 30}, NULL);
    const SfFit *fit = &sf_series_at(result, 0)->analysis->fit;
    assert_int_equal(fit->model, SF_MODEL_USL);
    assert_close(fit->alpha.value, 0.03, 0.001);
    assert_close(fit->peak_n.value, 98.5, 2);
}

TEST(it_stops_when_precise_or_out_of_budget)
{
    SfSweep sweep = {.budget_s = 20, .budget_is_firm = true};
    sf_result_free(
        sweep_script((Script){.runner.steady = true, .window_noise = 0.002}, FEW, sweep, NULL));
    assert_true(scripted_clock_s < 1);
    sf_result_free(sweep_script((Script){.process_noise = 0.2}, FEW, sweep, NULL));
    assert_close(scripted_clock_s, 19.99, 0.01);
}

TEST(slow_trials_outlast_only_a_budget_that_is_not_firm)
{
    Script script = {.trial_s = 1, .window_noise = 0.1};
    g_autoptr(SfResult) soft = sweep_script(script, FEW, (SfSweep){.budget_s = 1}, NULL);
    assert_int_equal(point_of(soft, 4)->trials->len, 5);
    g_autoptr(SfResult) firm =
        sweep_script(script, FEW, (SfSweep){.budget_s = 1, .budget_is_firm = true}, NULL);
    assert_int_equal(point_of(firm, 4)->trials->len, 2);
}

TEST(drift_is_not_booked_as_contention)
{
    Script script = {.runner.steady = true, .drift_at_s = 0.15, .window_noise = 0.002};
    g_autoptr(SfResult) result = sweep_script(script, FEW, (SfSweep){.budget_s = 3}, NULL);
    assert_true(scripted_clock_s > 0.25);
    assert_close(point_of(result, 4)->serial_fraction.value, 0, 0.001);
}

TEST(a_stall_that_only_an_old_process_has_is_counted)
{
    Script script = {.stall_every_s = 0.05};
    g_autoptr(SfResult) result =
        sweep_script(script, (const int[]){1, 0}, (SfSweep){.budget_s = 2.4}, NULL);
    SfEstimate throughput = point_of(result, 1)->throughput;
    assert_close(throughput.value, 1e6 / 1.1, 0.03e6);
}

TEST(stopping_early_keeps_the_intervals_honest)
{
    const uint32_t runs = 400;
    for (int steady = 0; steady <= 1; steady++) {
        Script script = {.runner.steady = steady, .window_noise = 0.01, .process_noise = 0.004};
        int covered = 0;
        for (uint32_t seed = 0; seed < runs; seed++) {
            g_autoptr(SfResult) result = sweep_script(script, (const int[]){1, 2, 0},
                                                      (SfSweep){.seed = seed, .budget_s = 2}, NULL);
            covered +=
                point_of(result, 2)->speedup.low <= 2 && point_of(result, 2)->speedup.high >= 2;
        }
        assert_in_range(covered, runs * 92 / 100, runs);
    }
}

TEST(the_seed_decides_the_order)
{
    Script script = {.window_noise = 0.01};
    g_autoptr(SfResult) first =
        sweep_script(script, FEW, (SfSweep){.seed = 5, .budget_s = 1}, NULL);
    g_autoptr(SfResult) again =
        sweep_script(script, FEW, (SfSweep){.seed = 5, .budget_s = 1}, NULL);
    assert_close(point_of(first, 4)->speedup.value, point_of(again, 4)->speedup.value, 0);
}

TEST(what_a_failure_takes_with_it)
{
    const struct {
        SfErrorCode code;
        int trials_before;
        bool keeps_own, keeps_larger;
    } cases[] = {
        {SF_ERROR_WORKLOAD, 0, false, true},
        {SF_ERROR_WORKLOAD, 9, true, true},
        {SF_ERROR_WRONG, 9, false, true},
        {SF_ERROR_HANG, 0, false, false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        GError *error = NULL;
        Script script = {.runner.steady = true,
                         .failing_n = 2,
                         .failure = cases[i].code,
                         .trials_before_failure = cases[i].trials_before};
        g_autoptr(SfResult) result = sweep_script(script, FEW, (SfSweep){.budget_s = 1}, &error);
        assert_true(g_error_matches(error, SF_ERROR, cases[i].code));
        assert_error(error, "scripted at N = 2: scripted failure");
        assert_non_null(point_of(result, 1));
        assert_int_equal(point_of(result, 2) != NULL, cases[i].keeps_own);
        assert_int_equal(point_of(result, 4) != NULL, cases[i].keeps_larger);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_known_curve_of_256_cpus_comes_back),
        cmocka_unit_test(it_stops_when_precise_or_out_of_budget),
        cmocka_unit_test(slow_trials_outlast_only_a_budget_that_is_not_firm),
        cmocka_unit_test(drift_is_not_booked_as_contention),
        cmocka_unit_test(a_stall_that_only_an_old_process_has_is_counted),
        cmocka_unit_test(stopping_early_keeps_the_intervals_honest),
        cmocka_unit_test(the_seed_decides_the_order),
        cmocka_unit_test(what_a_failure_takes_with_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
