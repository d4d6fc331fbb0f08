#include "model/forecast.h"

#include "scripted.h"

#include <float.h>

static SfSeries *clean_usl(SfResult *result, const double *sizes, double alpha, double beta)
{
    SfSeries *series = sf_result_add_series(result, "clean");
    for (const double *n = sizes; *n > 0; n++)
        sf_point_add_throughput(sf_series_point(series, *n), 70 * sf_usl_speedup(alpha, beta, *n));
    sf_series_analyse(series, NULL);
    return series;
}

TEST(clean_data_are_followed_below_within_and_past_their_sizes)
{
    const double *grids[] = {SIZES(4, 8, 16, 32, 48), SIZES(1, 8, 32),
                             SIZES(2, 4, 8, 16, 32, 64, 128, 256, 512)};
    const double laws[][2] = {{0.03, 0.0001}, {0, 0},        {0.2, 0},
                              {0.5, 0},       {0.02, 0.004}, {6.7, 0.6}};
    for (size_t i = 0; i < G_N_ELEMENTS(grids) * G_N_ELEMENTS(laws); i++) {
        g_autoptr(SfResult) result = sf_result_new();
        const double *law = laws[i / G_N_ELEMENTS(grids)];
        const SfSeries *series = clean_usl(result, grids[i % G_N_ELEMENTS(grids)], law[0], law[1]);
        for (const double *n = SIZES(1, 3, 8, 11, 40, 100, 400, 2000); *n > 0; n++)
            assert_close(sf_predict(series->analysis, *n).value /
                             sf_usl_speedup(law[0], law[1], *n),
                         70, 0.01);
    }
}

TEST(a_lasting_plateau_goes_on)
{
    g_autoptr(SfResult) result = sf_result_new();
    SfSeries *series = table(result, SIZES(1, 2, 4, 8, 16, 32), VALUES(1, 2, 4, 4, 4, 4));
    for (const double *n = SIZES(4, 6, 13, 64); *n > 0; n++)
        assert_close(sf_predict(series->analysis, *n).value, 4, 1e-3);
}

TEST(the_band_spans_a_cliff_and_widens_with_distance)
{
    g_autoptr(SfResult) result = sf_result_new();
    const SfAnalysis *analysis =
        table(result, SIZES(1, 2, 4, 8, 10, 12, 16, 32), VALUES(1, 2, 3.9, 7.5, 8.5, 2.5, 2, 1.5))
            ->analysis;
    assert_true(covers(sf_predict(analysis, 11), 8.5) && covers(sf_predict(analysis, 11), 2.5));
    assert_close(sf_predict(analysis, 10).value, 8.5, 1e-9);
    SfEstimate near = sf_predict(analysis, 40);
    SfEstimate far = sf_predict(analysis, 128);
    assert_true(far.high / far.low > near.high / near.low);
}

TEST(the_band_allows_for_scaling_to_stop_at_the_last_size)
{
    g_autoptr(SfResult) result = sf_result_new();
    SfSeries *series = table(result, SIZES(1, 2, 4, 8), VALUES(10, 19.9, 39.5, 78));
    assert_true(covers(sf_predict(series->analysis, 16), 78));
}

TEST(one_size_predicts_nothing)
{
    g_autoptr(SfResult) result = sf_result_new();
    assert_true(isnan(sf_predict(table(result, SIZES(4), VALUES(5))->analysis, 8).value));
}

/* Sizes and values wander freely, so few of these curves follow any law. */
static size_t wild_curve(GRand *random, double *sizes, double *values, size_t most)
{
    size_t count = (size_t)g_rand_int_range(random, 2, (gint32)most + 1);
    double roughness = g_rand_double(random) * g_rand_double(random);
    double slope = g_rand_double_range(random, -1.5, 1.5);
    sizes[0] = g_rand_boolean(random) ? 1 : exp(3 * gaussian(random));
    values[0] = 1;
    for (size_t i = 1; i < count; i++) {
        double ratio = g_rand_double_range(random, 1.01, 3);
        slope += 0.3 * gaussian(random);
        sizes[i] = sizes[i - 1] * ratio;
        values[i] = values[i - 1] * pow(ratio, slope) * exp(roughness * gaussian(random));
    }
    return count;
}

TEST(every_curve_of_two_sizes_or_more_has_a_prediction)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int run = 0; run < 3000; run++) {
        double sizes[16];
        double values[16];
        g_autoptr(SfResult) result = sf_result_new();
        SfSeries *series = table_of(result, sizes, values, wild_curve(random, sizes, values, 16));
        series->weak = run % 4 == 0;
        sf_series_analyse(series, &(SfAnalysisOptions){.target = 3, .least_efficiency = 0.5});
        for (const double *n = SIZES(1e-12, 0.1, 0.5, 1, 1.5, 7, 100, 1e12); *n > 0; n++) {
            SfEstimate band = sf_predict(series->analysis, *n);
            assert_true(band.low > DBL_MIN && covers(band, band.value) && band.high < DBL_MAX);
        }
    }
}

static void assert_same(double one, double other)
{
    if (isfinite(one))
        assert_close(other, one, 1e-4 * fabs(one) + 1e-9);
    else
        assert_false(isfinite(other));
}

static void assert_same_analysis(const SfAnalysis *one, const SfAnalysis *other, double unit)
{
    assert_int_equal(one->fit.model, other->fit.model);
    assert_int_equal(one->findings->len, other->findings->len);
    assert_int_equal(one->regimes->len, other->regimes->len);
    assert_same(one->best_n, other->best_n);
    assert_same(one->fit.alpha.value, other->fit.alpha.value);
    assert_same(one->fit.beta.high, other->fit.beta.high);
    assert_same(one->fit.gamma.value, other->fit.gamma.value / unit);
    assert_same(sf_predict(one, 50).value, sf_predict(other, 50).value / unit);
    assert_same(sf_predict(one, 50).low, sf_predict(other, 50).low / unit);
}

TEST(units_and_row_order_change_nothing)
{
    enum {
        ROWS = 24
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (int run = 0; run < 500; run++) {
        double sizes[2][ROWS];
        double values[2][ROWS];
        double alpha = g_rand_double_range(random, 0, 0.3);
        double step = run % 2 ? 0.5 : 1;
        double unit = pow(10, g_rand_double_range(random, -12, 12));
        for (int i = 0; i < ROWS; i++) {
            double n = sizes[0][i] = g_rand_int_range(random, 1, 33);
            values[0][i] = sf_usl_speedup(alpha, 0.002, n) * (n > 16 ? step : 1) *
                           exp(0.03 * gaussian(random));
            int place = g_rand_int_range(random, 0, i + 1);
            if (place < i) {
                sizes[1][i] = sizes[1][place];
                values[1][i] = values[1][place];
            }
            sizes[1][place] = n;
            values[1][place] = values[0][i] * unit;
        }
        g_autoptr(SfResult) result = sf_result_new();
        assert_same_analysis(table_of(result, sizes[0], values[0], ROWS)->analysis,
                             table_of(result, sizes[1], values[1], ROWS)->analysis, unit);
    }
}

TEST(thousands_of_sizes_are_pooled_without_bias)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    g_autoptr(SfResult) result = sf_result_new();
    SfSeries *series = sf_result_add_series(result, "dense");
    for (int i = 0; i < 30000; i++) {
        double n = 1 + i / 100.0;
        sf_point_add_throughput(sf_series_point(series, n),
                                sf_usl_speedup(0.03, 1e-4, n) * exp(0.02 * gaussian(random)));
    }
    sf_series_analyse(series, NULL);
    assert_close(series->analysis->fit.alpha.value, 0.03, 5e-4);
    assert_close(series->analysis->fit.peak_n.value, 98.5, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clean_data_are_followed_below_within_and_past_their_sizes),
        cmocka_unit_test(a_lasting_plateau_goes_on),
        cmocka_unit_test(the_band_spans_a_cliff_and_widens_with_distance),
        cmocka_unit_test(the_band_allows_for_scaling_to_stop_at_the_last_size),
        cmocka_unit_test(one_size_predicts_nothing),
        cmocka_unit_test(every_curve_of_two_sizes_or_more_has_a_prediction),
        cmocka_unit_test(units_and_row_order_change_nothing),
        cmocka_unit_test(thousands_of_sizes_are_pooled_without_bias),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
