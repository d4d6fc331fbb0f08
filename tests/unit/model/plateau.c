#include "model/forecast.h"
#include "scripted.h"

enum {
    RUNS = 200,
    COUNT = 8
};

static const double GRID[COUNT] = {1, 2, 4, 8, 12, 16, 24, 32};

static SfSeries *noisy(SfResult *result, GRand *random, double (*curve)(double), double noise)
{
    double values[COUNT];
    for (int i = 0; i < COUNT; i++)
        values[i] = curve(GRID[i]) * exp(noise * gaussian(random));
    return table(result, GRID, values);
}

static double knee(double n)
{
    return sf_amdahl_speedup(0.02, fmin(n, 6));
}

static double peak(double n)
{
    return sf_usl_speedup(0.05, 0.005, n);
}

TEST(a_noisy_knee_gets_no_peak_and_no_coherency_cost)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(SfResult) result = sf_result_new();
    int named = 0;
    int claimed = 0;
    for (int run = 0; run < RUNS; run++) {
        const SfAnalysis *analysis = noisy(result, random, knee, 0.02)->analysis;
        named += sf_analysis_has_finding(analysis, "plateau");
        assert_false(analysis->fit.model == SF_MODEL_NONE && isfinite(analysis->fit.ceiling.value));
        claimed += isfinite(analysis->fit.peak_n.value) || analysis->fit.beta.low > 0;
    }
    assert_in_range(named, RUNS * 95 / 100, RUNS);
    assert_in_range(claimed, 0, RUNS * 5 / 100);
}

TEST(a_noisy_peak_is_kept_and_never_also_a_plateau)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(SfResult) result = sf_result_new();
    int kept = 0;
    for (int run = 0; run < RUNS; run++) {
        const SfAnalysis *analysis = noisy(result, random, peak, 0.02)->analysis;
        bool peaked = isfinite(analysis->fit.peak_n.value);
        assert_false(peaked && sf_analysis_has_finding(analysis, "plateau"));
        kept += peaked;
    }
    assert_in_range(kept, RUNS * 95 / 100, RUNS);
}

TEST(a_steady_decline_is_no_plateau)
{
    g_autoptr(SfResult) result = sf_result_new();
    SfSeries *series = table(result, SIZES(1, 18, 36, 72, 108, 144, 216),
                             VALUES(64.9, 995.9, 1652.4, 1853.2, 1828.9, 1775, 1702.2));
    assert_omits(series, "plateau");
    assert_contains(series->analysis->conclusion, "is highest, 28.6× at N = 72");
    assert_close(series->analysis->sizing.next_n, 88, 0);
}

TEST(a_plateau_does_not_start_before_the_rise_ends)
{
    g_autoptr(SfResult) result = sf_result_new();
    SfSeries *series = table(result, SIZES(1, 2, 3, 4, 5, 6, 7, 8),
                             VALUES(1, 1.53, 2.05, 2.46, 2.91, 3.2, 3.16, 3.16));
    assert_false(series->analysis->plateau_n < 6);
}

TEST(an_unproven_peak_still_bounds_the_advice)
{
    g_autoptr(SfResult) result = sf_result_new();
    const SfAnalysis *analysis =
        table(result, SIZES(2, 4, 8, 12, 16), VALUES(120, 220, 400, 440, 490))->analysis;
    assert_contains(analysis->conclusion, "hints at a peak near N = 16.5");
    assert_true(analysis->sizing.next_n <= 17);
}

TEST(a_large_fall_on_a_rough_curve_is_a_cliff)
{
    g_autoptr(SfResult) result = sf_result_new();
    SfSeries *series = table(result, SIZES(1, 2, 3, 4, 5, 6, 7, 8, 9, 10),
                             VALUES(1, 1.6, 1.87, 1.64, 0.76, 0.78, 0.62, 0.57, 0.4, 0.37));
    assert_contains(finding(series, "cliff"), "between N = 4 and 5");
}

static double amdahl(double n)
{
    return sf_amdahl_speedup(0.1, n);
}

TEST(a_prediction_stays_under_the_claimed_limit)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_autoptr(SfResult) result = sf_result_new();
    int checked = 0;
    for (int run = 0; run < RUNS; run++) {
        const SfAnalysis *analysis = noisy(result, random, amdahl, 0.03)->analysis;
        if (!sf_analysis_has_finding(analysis, "stable-serial-fraction"))
            continue;
        double limit = analysis->fit.amdahl_gamma.value / analysis->fit.amdahl_serial.value;
        assert_true(sf_predict(analysis, 1e4).value < limit * (1 + 1e-9));
        assert_true(sf_predict(analysis, 1e4).value >= sf_predict(analysis, 33).value * 0.95);
        checked++;
    }
    assert_in_range(checked, RUNS / 2, RUNS);
}

TEST(a_linear_curve_has_no_peak_or_ceiling_at_all)
{
    g_autoptr(SfResult) result = sf_result_new();
    const SfFit *fit = &table(result, SIZES(1, 2, 4, 8), VALUES(10, 20, 40, 80))->analysis->fit;
    assert_true(isnan(fit->peak_n.low) && isnan(fit->ceiling.low));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_noisy_knee_gets_no_peak_and_no_coherency_cost),
        cmocka_unit_test(a_noisy_peak_is_kept_and_never_also_a_plateau),
        cmocka_unit_test(a_steady_decline_is_no_plateau),
        cmocka_unit_test(a_plateau_does_not_start_before_the_rise_ends),
        cmocka_unit_test(an_unproven_peak_still_bounds_the_advice),
        cmocka_unit_test(a_large_fall_on_a_rough_curve_is_a_cliff),
        cmocka_unit_test(a_prediction_stays_under_the_claimed_limit),
        cmocka_unit_test(a_linear_curve_has_no_peak_or_ceiling_at_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
