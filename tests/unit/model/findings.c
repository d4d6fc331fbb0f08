#include "scripted.h"

TEST(a_curve_that_falls_from_its_first_size)
{
    g_autoptr(SfResult) result = sf_result_new();
    SfSeries *series =
        table(result, SIZES(7, 13, 31, 61, 121, 241), VALUES(100, 48, 21, 11, 8.9, 5.8));
    const double efficiencies[] = {0.26, 0.048, 0.013, 0.0052, 0.0017};
    for (guint i = 0; i < G_N_ELEMENTS(efficiencies); i++)
        assert_close(sf_point_at(series, i + 1)->efficiency.value / efficiencies[i], 1, 0.03);
    assert_close(sf_series_find(series, 13)->serial_fraction.value, 3.35, 0.005);
    assert_close(sf_series_find(series, 61)->serial_fraction.value, 10.14, 0.005);
    assert_close(sf_series_find(series, 241)->serial_fraction.value, 17.73, 0.005);
    assert_close(series->analysis->best_n, 7, 0);
    assert_finds(series, "serial-fraction-over-100");
    assert_finds(series, "retrograde");
    assert_finds(series, "no-unit-baseline");
    assert_contains(series->analysis->conclusion, "at or below 7");
    assert_contains(series->analysis->conclusion, "still falling at 241");
}

TEST(a_plateau_is_not_a_peak)
{
    g_autoptr(SfResult) result = sf_result_new();
    SfSeries *series = table(result, SIZES(1, 2, 4, 8, 16, 32), VALUES(1, 2, 4, 4, 4, 4));
    assert_contains(finding(series, "plateau"), "from N = 4");
    assert_true(isnan(series->analysis->fit.peak_n.value));
    assert_true(isnan(series->analysis->fit.beta.value));
    assert_close(series->analysis->best_n, 4, 0);
}

TEST(a_cliff_is_placed_and_breaks_the_fit)
{
    g_autoptr(SfResult) result = sf_result_new();
    SfSeries *series =
        table(result, SIZES(1, 2, 4, 8, 10, 12, 16, 32), VALUES(1, 2, 3.9, 7.5, 8.5, 2.5, 2, 1.5));
    assert_contains(finding(series, "cliff"), "between N = 10 and 12");
    assert_finds(series, "poor-fit");
    assert_true(isnan(sf_fit_throughput(&series->analysis->fit, 8)));

    sf_series_add_boundary(series, 10, "numa");
    sf_series_analyse(series, NULL);
    assert_contains(finding(series, "cliff"), "numa boundary");
}

TEST(one_stray_value_is_not_a_cliff)
{
    g_autoptr(SfResult) result = sf_result_new();
    assert_omits(table(result, SIZES(1, 2, 3, 4, 5, 6, 7, 8), VALUES(1, 2, 3, 4, 2, 6, 7, 8)),
                 "cliff");
}

TEST(superlinear_fractions_are_shown)
{
    g_autoptr(SfResult) result = sf_result_new();
    SfSeries *series = table(result, SIZES(1, 2, 4), VALUES(1, 2.33, 9.3));
    assert_finds(series, "superlinear");
    assert_close(sf_point_at(series, 1)->serial_fraction.value, -0.14, 0.005);
    assert_close(sf_point_at(series, 2)->serial_fraction.value, -0.19, 0.005);
}

TEST(a_tiny_but_certain_excess_is_not_superlinear)
{
    g_autoptr(SfResult) result = sf_result_new();
    Script script = {
        .sizes = SIZES(1, 2), .alpha = -0.002, .short_blocks = 10, .window_noise = 0.0005};
    SfSeries *series = scripted(result, &script, 1);
    sf_series_analyse(series, NULL);
    assert_true(sf_point_at(series, 1)->speedup.low > 2);
    assert_omits(series, "superlinear");
    assert_contains(series->analysis->conclusion, "close to linear");
}

TEST(a_fall_within_the_noise_is_not_retrograde)
{
    int found = 0;
    for (guint32 seed = 0; seed < 200; seed++) {
        g_autoptr(SfResult) result = sf_result_new();
        Script script = {
            .sizes = SIZES(1, 2, 4, 8), .alpha = 1, .short_blocks = 8, .block_noise = 0.2};
        SfSeries *series = scripted(result, &script, seed);
        sf_series_analyse(series, NULL);
        found += sf_analysis_has_finding(series->analysis, "retrograde");
    }
    assert_in_range(found, 0, 10);
}

TEST(amdahl_data_have_a_stable_fraction_and_a_ceiling)
{
    g_autoptr(SfResult) result = sf_result_new();
    Script script = {
        .sizes = SIZES(1, 2, 4, 8), .alpha = 0.2, .short_blocks = 10, .window_noise = 0.005};
    SfSeries *series = scripted(result, &script, 1);
    sf_series_analyse(series, NULL);
    assert_int_equal(series->analysis->fit.model, SF_MODEL_AMDAHL);
    assert_finds(series, "stable-serial-fraction");
    assert_true(covers(series->analysis->fit.ceiling, 5));

    g_autofree char *first = g_strdup(series->analysis->conclusion);
    sf_series_analyse(series, NULL);
    assert_string_equal(series->analysis->conclusion, first);
    assert_int_equal(series->analysis->findings->len, 1);
}

TEST(weak_scaling_is_read_with_gustafsons_law)
{
    g_autoptr(SfResult) result = sf_result_new();
    SfSeries *series = table(result, SIZES(1, 2, 4, 8), VALUES(1, 1.8, 3.4, 6.6));
    series->weak = true;
    sf_series_analyse(series, NULL);
    assert_finds(series, "weak-scaling");
    assert_close(sf_point_at(series, 3)->serial_fraction.value, 0.2, 1e-9);
    assert_true(isnan(series->analysis->fit.alpha.value));
    assert_contains(series->analysis->conclusion, "Gustafson");
}

TEST(series_with_little_in_them)
{
    g_autoptr(SfResult) result = sf_result_new();
    SfSeries *empty = sf_result_add_series(result, "empty");
    SfSeries *plan = sf_result_add_series(result, "plan");
    sf_series_point(plan, 1);
    sf_series_point(plan, 2);
    sf_result_analyse(result, NULL);
    assert_string_equal(empty->analysis->conclusion, "Nothing was measured.");
    assert_true(isnan(plan->analysis->best_n) && isnan(sf_point_at(plan, 1)->throughput.value));

    assert_contains(table(result, SIZES(1, 2), VALUES(0, 0))->analysis->conclusion, "No operation");
    SfSeries *one = table(result, SIZES(1), VALUES(5));
    assert_contains(one->analysis->conclusion, "one size cannot show");
    assert_finds(one, "too-few-sizes");
}

TEST(a_size_that_did_no_work_leads_the_conclusion)
{
    g_autoptr(SfResult) result = sf_result_new();
    SfSeries *series = table(result, SIZES(1, 2, 4, 8), VALUES(1, 2, 4, 0));
    assert_close(sf_point_at(series, 3)->speedup.value, 0, 0);
    assert_contains(series->analysis->conclusion, "No operation was completed at N = 8");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_curve_that_falls_from_its_first_size),
        cmocka_unit_test(a_plateau_is_not_a_peak),
        cmocka_unit_test(a_cliff_is_placed_and_breaks_the_fit),
        cmocka_unit_test(one_stray_value_is_not_a_cliff),
        cmocka_unit_test(superlinear_fractions_are_shown),
        cmocka_unit_test(a_tiny_but_certain_excess_is_not_superlinear),
        cmocka_unit_test(a_fall_within_the_noise_is_not_retrograde),
        cmocka_unit_test(amdahl_data_have_a_stable_fraction_and_a_ceiling),
        cmocka_unit_test(weak_scaling_is_read_with_gustafsons_law),
        cmocka_unit_test(series_with_little_in_them),
        cmocka_unit_test(a_size_that_did_no_work_leads_the_conclusion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
