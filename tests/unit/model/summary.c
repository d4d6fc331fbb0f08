#include "model/summary.h"

#include "scripted.h"

static SfEstimate second_over_first(const SfSeries *series)
{
    return sf_rate_estimate(sf_rate_ratio(sf_point_at(series, 1), sf_point_at(series, 0), NULL),
                            0.95);
}

TEST(throughput_is_a_ratio_of_sums_and_keeps_stalls)
{
    g_autoptr(SfResult) result = sf_result_new();
    SfPoint *point = sf_series_point(sf_result_add_series(result, "stalls"), 1);
    for (int round = 0; round < 10; round++)
        add_window(point, round, round, 1000);
    sf_trial_at(point, 3)->seconds = 11 * WINDOW_S;
    assert_close(sf_rate(point, NULL).value, 500, 1e-9);
}

TEST(pairing_cancels_drift_and_skips_unmatched_rounds)
{
    g_autoptr(SfResult) result = sf_result_new();
    SfSeries *series = sf_result_add_series(result, "drifts");
    for (int round = 39; round >= 0; round--) {
        double speed = round < 20 ? 1000 : 900;
        add_window(sf_series_point(series, 1), round / 4, round, speed);
        if (round % 7 != 0 && round < 33)
            add_window(sf_series_point(series, 2), round / 4, round, 2 * speed);
    }
    sf_series_summarise(series);
    const SfPoint *two = sf_point_at(series, 1);
    assert_close(two->speedup.low, 2, 1e-6);
    assert_close(two->speedup.high, 2, 1e-6);
    assert_close(two->serial_fraction.value, 0, 1e-9);
    assert_true(two->throughput.high > 1.02 * two->throughput.value);
    assert_true(isnan(sf_point_at(series, 0)->serial_fraction.value));
}

TEST(a_round_is_set_aside_if_either_side_was_disturbed)
{
    g_autoptr(SfResult) result = sf_result_new();
    SfSeries *series = scripted(result, &(Script){.sizes = SIZES(1, 2), .short_blocks = 5}, 1);
    for (guint side = 0; side < 2; side++) {
        SfTrial *trial = sf_trial_at(sf_point_at(series, side), 3 + side);
        trial->operations /= 10 + side;
        trial->disturbance = SF_PREEMPTED;
    }
    assert_close(second_over_first(series).value, 2, 1e-9);
}

TEST(one_block_gives_no_interval)
{
    g_autoptr(SfResult) result = sf_result_new();
    Script script = {.sizes = SIZES(1, 2), .long_blocks = 1, .window_noise = 0.01};
    SfEstimate ratio = second_over_first(scripted(result, &script, 1));
    assert_close(ratio.value, 2, 0.02);
    assert_true(isnan(ratio.low) && isnan(ratio.high));
}

TEST(unpaired_repeats_get_welch_intervals)
{
    g_autoptr(SfResult) result = sf_result_new();
    SfSeries *series = sf_result_add_series(result, "table");
    for (int i = -1; i <= 1; i++) {
        sf_point_add_throughput(sf_series_point(series, 1), 100 + i);
        sf_point_add_throughput(sf_series_point(series, 2), 200 + 2 * i);
    }
    sf_point_add_throughput(sf_series_point(series, 4), 300);
    sf_series_summarise(series);
    double error = 0.01 / sqrt(3);
    assert_close(log(sf_point_at(series, 0)->throughput.high / 100), 4.303 * error, 1e-4);
    assert_close(log(sf_point_at(series, 1)->speedup.high / 2), 2.776 * sqrt(2) * error, 1e-4);
    assert_close(second_over_first(series).low, sf_point_at(series, 1)->speedup.low, 1e-12);
    assert_close(sf_point_at(series, 2)->speedup.value, 3, 1e-12);
    assert_true(isnan(sf_point_at(series, 2)->speedup.low));
}

TEST(intervals_cover_with_one_long_block)
{
    enum {
        RUNS = 1000
    };
    /* The noise of a block, the chance of a stall, and the widest acceptable mean half-width. */
    const double cases[][3] = {
        {0, 0, 0.007}, {0.002, 0, 0.008}, {0.004, 0, 0.012}, {0.02, 0, 0.055}, {0.003, 0.02, 0.08}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Script script = {.sizes = SIZES(1, 2),
                         .short_blocks = 8,
                         .long_blocks = 1,
                         .window_noise = 0.01,
                         .block_noise = cases[i][0],
                         .stall_chance = cases[i][1]};
        int covered = 0;
        double half_widths = 0;
        for (guint32 seed = 0; seed < RUNS; seed++) {
            g_autoptr(SfResult) result = sf_result_new();
            SfEstimate ratio = second_over_first(scripted(result, &script, seed));
            covered += covers(ratio, 2);
            half_widths += log(ratio.high / ratio.value);
        }
        assert_in_range(covered, 930, RUNS);
        assert_true(half_widths / RUNS < cases[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(throughput_is_a_ratio_of_sums_and_keeps_stalls),
        cmocka_unit_test(pairing_cancels_drift_and_skips_unmatched_rounds),
        cmocka_unit_test(a_round_is_set_aside_if_either_side_was_disturbed),
        cmocka_unit_test(one_block_gives_no_interval),
        cmocka_unit_test(unpaired_repeats_get_welch_intervals),
        cmocka_unit_test(intervals_cover_with_one_long_block),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
