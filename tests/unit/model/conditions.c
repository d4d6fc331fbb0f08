#include "scripted.h"

static SfSeries *steady(SfResult *result, const double *sizes)
{
    Script script = {.sizes = sizes, .alpha = 0.1, .short_blocks = 30, .window_noise = 0.005};
    return scripted(result, &script, 1);
}

/* Of every `period` trials, the first `count` lose most of their CPU. */
static void disturb(SfPoint *point, guint count, guint period)
{
    for (guint i = 0; i < point->trials->len; i++) {
        if (i % period < count) {
            sf_trial_at(point, i)->disturbance = SF_PREEMPTED;
            sf_trial_at(point, i)->operations *= 0.3;
        }
    }
}

TEST(disturbance_is_reported_once_it_is_notable)
{
    for (guint count = 1; count <= 3; count += 2) {
        g_autoptr(SfResult) result = sf_result_new();
        SfSeries *series = steady(result, SIZES(1, 2));
        disturb(sf_point_at(series, 1), count, 10);
        sf_series_analyse(series, NULL);
        assert_int_equal(sf_analysis_has_finding(series->analysis, "disturbed"), count == 3);
        assert_close(sf_point_at(series, 1)->serial_fraction.value, 0.1, 0.005);
    }
}

TEST(constant_disturbance_is_not_blamed_on_contention)
{
    g_autoptr(SfResult) result = sf_result_new();
    SfSeries *series = steady(result, SIZES(1, 2));
    disturb(sf_point_at(series, 1), 112, 120);
    sf_series_analyse(series, NULL);
    assert_true(sf_point_at(series, 1)->speedup.value < 1);
    assert_contains(finding(series, "disturbed"), "not to be trusted");
    assert_contains(series->analysis->conclusion, "not to be trusted");
    assert_omits(series, "retrograde");
    assert_omits(series, "serial-fraction-over-100");
    assert_finds(series, "too-few-sizes");
}

TEST(oversubscribed_sizes_stay_out_of_the_fit)
{
    g_autoptr(SfResult) result = sf_result_new();
    SfSeries *series = steady(result, SIZES(1, 2, 3, 4, 8));
    series->quota_limited = true;
    sf_point_at(series, 4)->oversubscribed = true;
    disturb(sf_point_at(series, 4), 1, 1);
    sf_series_analyse(series, NULL);
    assert_contains(finding(series, "oversubscribed"), "N = 8");
    assert_finds(series, "cpu-quota");
    assert_omits(series, "retrograde");
    assert_omits(series, "disturbed");
    assert_close(series->analysis->fit.amdahl_serial.value, 0.1, 0.002);
}

/* From round `change` on, latency is 222 ns and the second size does `factor` times its work. */
static SfSeries *changing(SfResult *result, guint change, double factor)
{
    SfSeries *series = steady(result, SIZES(1, 2));
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (guint i = 0; i < sf_point_at(series, 0)->trials->len; i++) {
        double latency_ns = (i < change ? 30 : 222) * g_rand_double_range(random, 0.85, 1.15);
        for (guint size = 0; size < 2; size++)
            sf_trial_at(sf_point_at(series, size), i)->latency_ns =
                (float)(i % 11 == 0 ? 40 * latency_ns : latency_ns);
        sf_trial_at(sf_point_at(series, 1), i)->operations *= i < change ? 1 : factor;
    }
    sf_series_analyse(series, NULL);
    return series;
}

TEST(jitter_and_strays_are_not_states)
{
    g_autoptr(SfResult) result = sf_result_new();
    SfSeries *series = changing(result, 1000, 1);
    assert_omits(series, "machine-changed");
    assert_int_equal(series->analysis->states->len, 0);
}

TEST(states_have_their_own_figures)
{
    g_autoptr(SfResult) result = sf_result_new();
    SfSeries *series = changing(result, 80, 0.6);
    assert_int_equal(series->analysis->states->len, 2);
    const SfState *states = &g_array_index(series->analysis->states, SfState, 0);
    assert_close(states[0].latency_ns, 30, 3);
    assert_close(states[1].latency_ns, 222, 20);
    assert_close(states[0].share, 2.0 / 3, 0.02);
    assert_close(g_array_index(states[0].speedup, SfEstimate, 1).value, 2 / 1.1, 0.02);
    assert_close(g_array_index(states[1].speedup, SfEstimate, 1).value, 1.2 / 1.1, 0.02);
    assert_contains(finding(series, "machine-changed"), "depend on the state");
    assert_contains(series->analysis->conclusion, "machine states");

    assert_contains(finding(changing(result, 80, 1), "machine-changed"), "No figure differs");
}

TEST(uneven_workers_are_named)
{
    for (int slowdown = 1; slowdown <= 3; slowdown += 2) {
        g_autoptr(SfResult) result = sf_result_new();
        SfSeries *series = steady(result, SIZES(1, 2));
        SfPoint *point = sf_point_at(series, 1);
        for (guint i = 0; i < point->trials->len; i++) {
            SfTrial *trial = sf_trial_at(point, i);
            trial->workers = g_new(double, 2);
            trial->workers[1] = trial->operations / (1 + slowdown);
            trial->workers[0] = trial->operations - trial->workers[1];
        }
        sf_series_analyse(series, NULL);
        assert_close(point->imbalance, slowdown, 1e-9);
        if (slowdown == 1)
            assert_omits(series, "imbalance");
        else
            assert_contains(finding(series, "imbalance"), "worker 0 did 3.00×");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(disturbance_is_reported_once_it_is_notable),
        cmocka_unit_test(constant_disturbance_is_not_blamed_on_contention),
        cmocka_unit_test(oversubscribed_sizes_stay_out_of_the_fit),
        cmocka_unit_test(jitter_and_strays_are_not_states),
        cmocka_unit_test(states_have_their_own_figures),
        cmocka_unit_test(uneven_workers_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
