#include "scripted.h"

static const SfRegime *regime(const SfSeries *series, guint index)
{
    assert_true(index < series->analysis->regimes->len);
    return &g_array_index(series->analysis->regimes, SfRegime, index);
}

/* Amdahl's law at N = 1 to 24, times `factor` from `from_n` to `to_n`. */
static SfSeries *stepped(SfResult *result, int from_n, int to_n, double factor)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    SfSeries *series = sf_result_add_series(result, "stepped");
    for (int n = 1; n <= 24; n++)
        sf_point_add_throughput(sf_series_point(series, n),
                                sf_amdahl_speedup(0.04, n) *
                                    (n >= from_n && n <= to_n ? factor : 1) *
                                    exp(0.004 * gaussian(random)));
    sf_series_add_boundary(series, 12, "package");
    sf_series_analyse(series, NULL);
    return series;
}

TEST(a_step_is_tied_to_its_boundary_and_each_side_is_fitted)
{
    g_autoptr(SfResult) result = sf_result_new();
    SfSeries *series = stepped(result, 13, 24, 0.85);
    assert_int_equal(series->analysis->steps->len, 1);
    const SfStep *step = &g_array_index(series->analysis->steps, SfStep, 0);
    assert_close(step->from_n, 12, 0);
    assert_close(step->change, -0.15, 0.02);
    assert_string_equal(step->boundary, "package");
    assert_contains(finding(series, "step"), "package boundary");
    assert_true(isnan(series->analysis->fit.peak_n.value));
    assert_close(regime(series, 0)->fit.amdahl_serial.value, 0.04, 0.003);
    assert_close(regime(series, 1)->from_n, 13, 0);
    assert_close(regime(series, 1)->fit.amdahl_serial.value, 0.04, 0.005);
    assert_close(sf_fit_throughput(&regime(series, 1)->fit, 20), 0.85 * sf_amdahl_speedup(0.04, 20),
                 0.05);
}

TEST(a_step_may_go_up)
{
    g_autoptr(SfResult) result = sf_result_new();
    assert_contains(finding(stepped(result, 8, 24, 1.4), "step"), "above");
}

TEST(one_stray_value_is_not_a_step)
{
    g_autoptr(SfResult) result = sf_result_new();
    assert_int_equal(stepped(result, 9, 9, 0.6)->analysis->steps->len, 0);
    assert_int_equal(stepped(result, 9, 9, 1.6)->analysis->steps->len, 0);
}

TEST(a_level_gap_between_two_drops_is_not_a_step)
{
    g_autoptr(SfResult) result = sf_result_new();
    const GArray *steps = table(result, SIZES(1, 2, 8, 9, 16, 17, 128, 129, 256),
                                VALUES(100, 60, 60, 30, 30, 12, 12, 12, 12))
                              ->analysis->steps;
    assert_true(steps->len >= 2);
    for (guint i = 0; i < steps->len; i++)
        assert_true(g_array_index(steps, SfStep, i).change < 0);
}

TEST(a_plateau_is_a_regime_without_a_law)
{
    g_autoptr(SfResult) result = sf_result_new();
    SfSeries *series = table(result, SIZES(1, 2, 4, 8, 16, 32), VALUES(1, 2, 4, 4, 4, 4));
    assert_int_equal(regime(series, 0)->fit.model, SF_MODEL_LINEAR);
    assert_int_equal(regime(series, 1)->trend, SF_TREND_LEVEL);
    assert_int_equal(regime(series, 1)->fit.model, SF_MODEL_NONE);
    assert_close(series->analysis->plateau_n, 4, 0);
    assert_close(series->analysis->saturation_n, 4, 0);
    assert_true(isnan(table(result, SIZES(1, 2, 4), VALUES(1, 2, 4))->analysis->saturation_n));
}

TEST(a_superlinear_stretch_is_a_regime)
{
    g_autoptr(SfResult) result = sf_result_new();
    SfSeries *series =
        table(result, SIZES(1, 2, 4, 8, 16, 32, 64, 128), VALUES(1, 2, 4.2, 12, 30, 50, 70, 80));
    assert_int_equal(regime(series, 0)->trend, SF_TREND_SUPERLINEAR);
    assert_close(regime(series, 0)->to_n, 16, 0);
    assert_int_equal(regime(series, 1)->trend, SF_TREND_RISING);
}

TEST(a_bend_parts_two_laws)
{
    g_autoptr(SfResult) result = sf_result_new();
    SfSeries *series = sf_result_add_series(result, "smt");
    for (int n = 4; n <= 128; n += 4)
        sf_point_add_throughput(sf_series_point(series, n), n <= 64 ? n : 64 + 0.3 * (n - 64));
    sf_series_analyse(series, NULL);
    assert_string_equal(series->analysis->fit.lack_of_fit.test, "pattern");
    assert_close(regime(series, 0)->to_n, 64, 8);
    assert_close(regime(series, 0)->exponent, 1, 0.02);
}

TEST(weak_scaling_whose_fraction_rises_gets_none)
{
    g_autoptr(SfResult) result = sf_result_new();
    SfSeries *series = table(result, SIZES(1, 4, 16, 64, 256), VALUES(1, 3.64, 12.8, 42.7, 135));
    series->weak = true;
    sf_series_analyse(series, NULL);
    assert_finds(series, "rising-serial-fraction");
    assert_contains(finding(series, "poor-fit"), "Gustafson");
    assert_true(isnan(series->analysis->fit.gustafson_serial.value));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_is_tied_to_its_boundary_and_each_side_is_fitted),
        cmocka_unit_test(a_step_may_go_up),
        cmocka_unit_test(a_level_gap_between_two_drops_is_not_a_step),
        cmocka_unit_test(one_stray_value_is_not_a_step),
        cmocka_unit_test(a_plateau_is_a_regime_without_a_law),
        cmocka_unit_test(a_superlinear_stretch_is_a_regime),
        cmocka_unit_test(a_bend_parts_two_laws),
        cmocka_unit_test(weak_scaling_whose_fraction_rises_gets_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
