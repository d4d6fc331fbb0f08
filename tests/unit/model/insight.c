#include "model/insight.h"
#include "model/analyse.h"
#include "model/gate/limits.h"
#include "support/check.h"

enum {
    BLOCKS = 10
};

/* In odd blocks the two workers swap their counts. */
static SfPoint *add_trials(SfSeries *series, int n, double first, double second)
{
    SfPoint *point = sf_series_point(series, n);
    for (int block = 0; block < BLOCKS; block++) {
        double workers[] = {block % 2 ? second : first, block % 2 ? first : second};
        SfTrial trial = {.operations = n == 1 ? first : first + second,
                         .seconds = 1,
                         .round = block,
                         .block = block,
                         .latency_ns = 100,
                         .workers = g_memdup2(workers, sizeof workers)};
        g_array_append_val(point->trials, trial);
    }
    return point;
}

static void add_profiles(SfPoint *point, const SfPhase *phases, guint phase_count,
                         const SfWaits *waits, guint wait_count)
{
    for (int block = 0; block < BLOCKS; block++) {
        SfProfile profile = sf_profile_empty();
        profile.block = block;
        profile.operations = 10;
        profile.counters[SF_CYCLES] = 70;
        profile.longest_wait_ns = 9000 + block;
        g_array_append_vals(profile.phases, phases, phase_count);
        g_array_append_vals(profile.waits, waits, wait_count);
        sf_point_add_profile(point, profile);
    }
}

TEST(starving_each_worker_in_turn_is_starvation)
{
    g_autoptr(SfResult) result = sf_result_new();
    SfSeries *series = sf_result_add_series(result, "lock");
    const SfPoint *point = add_trials(series, 2, 99, 1);
    sf_result_analyse(result, NULL);
    assert_close(g_array_index(point->insight->fairness.shares, double, 0), 0.5, 1e-12);
    assert_close(point->insight->fairness.jain.value, 10000.0 / (2 * 9802), 1e-12);
    assert_close(point->insight->fairness.least_share.value, 0.02, 1e-12);
    assert_true(sf_analysis_has_finding(series->analysis, "starvation"));
}

TEST(percentiles_come_from_the_histogram_and_can_be_gated)
{
    g_autoptr(SfResult) result = sf_result_new();
    SfPoint *point = add_trials(sf_result_add_series(result, "lock"), 2, 50, 50);
    add_profiles(point, NULL, 0, (SfWaits[]){{20, 9000}, {400, 950}, {8000, 50}}, 3);
    sf_result_analyse(result, NULL);
    const SfLatency *latency = &point->insight->latency;
    assert_close(latency->percentiles_ns[SF_P50].value, 20, 0);
    assert_close(latency->percentiles_ns[SF_P99].value, 400, 0);
    assert_close(latency->percentiles_ns[SF_P999].value, 8000, 0);
    assert_close(latency->longest_ns, 9009, 0);

    SfPoint *slower = add_trials(sf_result_add_series(result, "slower"), 2, 50, 50);
    add_profiles(slower, NULL, 0, (SfWaits[]){{20, 9000}, {825, 1000}}, 2);
    assert_close(sf_wait_ratio(slower, point, SF_P99, 0.95).value, 2, 1e-9);
    g_ptr_array_remove_index(result->series, 1);

    const double cases[][2] = {{500, SF_PASS}, {401, SF_INCONCLUSIVE}, {300, SF_REGRESSION}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_clear_pointer(&result->comparison, sf_comparison_free);
        sf_result_check_limits(
            result, &(SfLimits){.least_fairness = 0.9, .most_wait_ns[SF_P99] = cases[i][0]});
        assert_int_equal(result->comparison->verdict, (int)cases[i][1]);
    }
}

TEST(the_shortfall_is_divided_among_its_causes)
{
    g_autoptr(SfResult) result = sf_result_new();
    SfSeries *series = sf_result_add_series(result, "mixed");
    /* An operation takes 1 s alone, and 2 s of the two workers' time. */
    add_profiles(add_trials(series, 1, 100, 0), (SfPhase[]){{"serial", 0.2, 0}, {"parse", 0.8, 0}},
                 2, NULL, 0);
    SfPoint *point = add_trials(series, 2, 50, 50);
    const SfPhase phases[] = {{"serial", 0.4, 0},
                              {"lock", 0.3, 0.25},
                              {"unlock", 0.1, 0},
                              {"barrier", 0.1, 0},
                              {"parse", 1.1, 0.1}};
    add_profiles(point, phases, G_N_ELEMENTS(phases), NULL, 0);
    sf_result_analyse(result, NULL);
    const SfExplanation *explanation = &point->insight->explanation;
    const double expected[SF_CAUSES] = {0.1, 0.2, 0.05, 0.05, 0.1};
    for (int cause = 0; cause < SF_CAUSES; cause++)
        assert_close(explanation->shortfall[cause].value, expected[cause], 1e-9);
    assert_close(explanation->per_operation[SF_CYCLES], 7, 1e-12);
    assert_true(isnan(explanation->per_operation[SF_INSTRUCTIONS]));
    assert_true(sf_analysis_has_finding(series->analysis, "explained"));
}

TEST(sharing_in_a_guest_widens_intervals_and_names_the_state)
{
    g_autoptr(SfResult) result = sf_result_new();
    SfSeries *series = sf_result_add_series(result, "shared");
    add_trials(series, 1, 1e6, 0);
    const SfPoint *point = add_trials(series, 2, 5e5, 5e5);
    sf_result_analyse(result, NULL);
    assert_close(point->speedup.high, 1, 1e-6);
    /* Nothing is added for being in a guest, unless the run itself shows cause. */
    series->in_guest = series->state_bound = true;
    sf_result_analyse(result, NULL);
    assert_close(point->speedup.high, 1, 1e-6);
    for (guint i = 0; i < point->trials->len; i++)
        sf_trial_at(point, i)->operations *= sf_trial_at(point, i)->block % 2 ? 1.05 : 0.95;
    sf_result_analyse(result, NULL);
    double bound = point->speedup.high;
    assert_true(bound > 1.1);
    series->state_bound = false;
    sf_result_analyse(result, NULL);
    assert_true(point->speedup.high < bound);
    series->state_bound = true;
    sf_result_analyse(result, NULL);
    assert_true(sf_analysis_has_finding(series->analysis, "state-bound"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(starving_each_worker_in_turn_is_starvation),
        cmocka_unit_test(percentiles_come_from_the_histogram_and_can_be_gated),
        cmocka_unit_test(sharing_in_a_guest_widens_intervals_and_names_the_state),
        cmocka_unit_test(the_shortfall_is_divided_among_its_causes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
