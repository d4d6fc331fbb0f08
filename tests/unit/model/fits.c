#include "scripted.h"

#define SWEEP SIZES(1, 2, 3, 4, 6, 8, 12, 16, 24, 32)

/* SPEC SDM91 on a Sun SPARCcenter 2000, with the parameters that R's usl package finds. */
TEST(absolute_loss_agrees_with_r_at_any_scale)
{
    const double scales[] = {1, 1e9, 1e-6};
    for (size_t i = 0; i < G_N_ELEMENTS(scales); i++) {
        double values[] = {64.9, 995.9, 1652.4, 1853.2, 1828.9, 1775, 1702.2};
        for (size_t j = 0; j < G_N_ELEMENTS(values); j++)
            values[j] *= scales[i];
        g_autoptr(SfResult) result = sf_result_new();
        SfSeries *series = table(result, SIZES(1, 18, 36, 72, 108, 144, 216), values);
        sf_result_analyse(result, &(SfAnalysisOptions){.loss = SF_LOSS_ABSOLUTE});
        const SfFit *fit = &series->analysis->fit;
        assert_close(fit->alpha.value, 0.0277285, 2e-7);
        assert_close(fit->beta.value, 0.0001044, 1e-7);
        assert_close(fit->gamma.value / scales[i], 89.9952, 5e-4);
        assert_close(fit->peak_n.value, 96.52, 0.005);
    }
}

TEST(alpha_is_not_capped)
{
    g_autoptr(SfResult) result = sf_result_new();
    const double *sizes = SIZES(1, 2, 4, 8, 16);
    const double values[] = {87.4, 20.8, 11.8, 8.5, 5.9};
    const SfAnalysis *analysis = table(result, sizes, values)->analysis;
    assert_close(analysis->fit.alpha.value, 6.7, 0.1);
    assert_close(analysis->fit.peak_n.value, 1, 0);
    assert_close(analysis->best_n, 1, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        assert_close(sf_fit_throughput(&analysis->fit, sizes[i]) / values[i], 1, 0.06);
}

TEST(a_peak_at_the_last_size)
{
    g_autoptr(SfResult) result = sf_result_new();
    SfSeries *series =
        table(result, SIZES(1, 2, 4, 8, 12, 16), VALUES(60, 120, 220, 400, 440, 490));
    assert_int_equal(series->analysis->fit.model, SF_MODEL_USL);
    assert_close(series->analysis->fit.peak_n.value, 16.5, 0.5);
    assert_close(series->analysis->fit.alpha.low, 0, 0);
    assert_contains(series->analysis->conclusion, "little or nothing from more workers");

    series = table(result, SIZES(8, 1, 16, 4, 2, 12, 8), VALUES(400, 60, 490, 220, 120, 440, 400));
    assert_close(series->analysis->fit.peak_n.value, 16.5, 0.5);
    series = table(result, SIZES(2, 4, 8, 12, 16), VALUES(120, 220, 400, 440, 490));
    assert_close(series->analysis->fit.peak_n.value, 16.5, 0.5);
    assert_omits(series, "stable-serial-fraction");
}

TEST(linear_data_have_no_peak)
{
    g_autoptr(SfResult) result = sf_result_new();
    const SfAnalysis *analysis = table(result, SIZES(1, 2, 4, 8), VALUES(10, 20, 40, 80))->analysis;
    assert_int_equal(analysis->fit.model, SF_MODEL_LINEAR);
    assert_false(isfinite(analysis->fit.peak_n.value));
    assert_close(sf_fit_throughput(&analysis->fit, 16), 160, 1e-6);
    assert_int_equal(analysis->findings->len, 0);
}

TEST(sizes_below_one_fit)
{
    g_autoptr(SfResult) result = sf_result_new();
    const double *sizes = SIZES(0.2, 0.5, 1.5, 3, 6);
    double values[5];
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        values[i] = 3 * sf_usl_speedup(0.4, 0.03, sizes[i]);
    const SfFit *fit = &table(result, sizes, values)->analysis->fit;
    assert_close(fit->alpha.value, 0.4, 1e-6);
    assert_close(fit->beta.value, 0.03, 1e-6);
    assert_close(fit->gamma.value, 3, 1e-6);
}

TEST(sizes_far_past_the_peak_do_not_give_parameters)
{
    g_autoptr(SfResult) result = sf_result_new();
    SfSeries *series = table(result, SIZES(64, 128, 256, 512), VALUES(104, 50, 24.6, 12.1));
    assert_true(isnan(series->analysis->fit.alpha.value));
    assert_true(isnan(sf_fit_throughput(&series->analysis->fit, 100)));
    assert_contains(finding(series, "no-unit-baseline"), "apart");
}

TEST(two_sizes_give_only_a_sum)
{
    g_autoptr(SfResult) result = sf_result_new();
    Script script = {.sizes = SIZES(1, 2), .alpha = 0.2, .short_blocks = 10, .window_noise = 0.005};
    SfSeries *series = scripted(result, &script, 1);
    sf_series_analyse(series, NULL);
    const SfFit *fit = &series->analysis->fit;
    assert_int_equal(fit->model, SF_MODEL_NONE);
    assert_true(isnan(fit->alpha.value) && isnan(fit->beta.value) && isnan(fit->ceiling.value));
    assert_true(covers(fit->amdahl_serial, 0.2));
    assert_close(fit->amdahl_serial.high, sf_point_at(series, 1)->serial_fraction.high, 0);
    assert_contains(finding(series, "too-few-sizes"), "alpha + 2 beta");
    assert_contains(series->analysis->conclusion, "two sizes cannot show");
}

TEST(three_sizes_never_fit_perfectly)
{
    g_autoptr(SfResult) result = sf_result_new();
    SfSeries *series = table(result, SIZES(1, 4, 8), VALUES(10277, 4969, 7972));
    assert_finds(series, "too-few-sizes");
    assert_int_equal(series->analysis->fit.model, SF_MODEL_NONE);
    assert_false(series->analysis->fit.beta.value < 0);

    Script script = {.sizes = SIZES(1, 4, 8),
                     .alpha = 0.05,
                     .beta = 0.01,
                     .short_blocks = 10,
                     .window_noise = 0.01};
    series = scripted(result, &script, 1);
    sf_series_analyse(series, NULL);
    const SfFit *fit = &series->analysis->fit;
    assert_finds(series, "too-few-sizes");
    assert_true(covers(fit->beta, 0.01) && fit->beta.high > 1.05 * fit->beta.low);
    assert_true(isnan(fit->peak_n.value));
}

TEST(precise_data_near_the_usl_are_not_a_poor_fit)
{
    g_autoptr(SfResult) result = sf_result_new();
    Script script = {
        .sizes = SWEEP, .alpha = 0.05, .beta = 0.002, .short_blocks = 5, .window_noise = 0.001};
    SfSeries *series = scripted(result, &script, 1);
    for (guint i = 0; i < series->points->len; i++)
        for (guint j = 0; j < sf_point_at(series, i)->trials->len; j++)
            sf_trial_at(sf_point_at(series, i), j)->operations *= 1 + 0.025 * sin(1.5 * i);
    series->timed_waits = true;
    sf_series_analyse(series, NULL);
    assert_omits(series, "poor-fit");
    assert_omits(series, "plateau");
    assert_finds(series, "rising-serial-fraction");
    assert_finds(series, "timed-waits");
    assert_int_equal(series->analysis->fit.model, SF_MODEL_USL);
    assert_true(covers(series->analysis->fit.peak_n, sf_usl_peak(0.05, 0.002)));
    assert_contains(series->analysis->conclusion, "puts the peak");
}

TEST(a_measured_step_is_a_poor_fit)
{
    g_autoptr(SfResult) result = sf_result_new();
    Script script = {.sizes = SWEEP, .alpha = 0.02, .short_blocks = 5, .window_noise = 0.01};
    SfSeries *series = scripted(result, &script, 1);
    for (guint i = 6; i < series->points->len; i++)
        for (guint j = 0; j < sf_point_at(series, i)->trials->len; j++)
            sf_trial_at(sf_point_at(series, i), j)->operations *= 0.75;
    sf_series_analyse(series, NULL);
    assert_finds(series, "poor-fit");
    assert_true(isnan(series->analysis->fit.beta.value));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(absolute_loss_agrees_with_r_at_any_scale),
        cmocka_unit_test(alpha_is_not_capped),
        cmocka_unit_test(a_peak_at_the_last_size),
        cmocka_unit_test(linear_data_have_no_peak),
        cmocka_unit_test(sizes_below_one_fit),
        cmocka_unit_test(sizes_far_past_the_peak_do_not_give_parameters),
        cmocka_unit_test(two_sizes_give_only_a_sum),
        cmocka_unit_test(three_sizes_never_fit_perfectly),
        cmocka_unit_test(precise_data_near_the_usl_are_not_a_poor_fit),
        cmocka_unit_test(a_measured_step_is_a_poor_fit),

    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
