#include "../model/scripted.h"
#include "lesson/peak.h"
#include "lesson/show.h"
#include "lesson/wording.h"

#include <string.h>

typedef struct {
    SfResult *result;
    SfLesson *lesson;
} Bench;

static void clear_bench(Bench *bench)
{
    sf_lesson_free(bench->lesson);
    sf_result_free(bench->result);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Bench, clear_bench)

static Bench new_bench(void)
{
    Bench bench = {sf_result_new(), sf_lesson_new()};
    bench.lesson->title = g_strdup("</script><b>x&\"");
    bench.lesson->question = g_strdup("How\033[2J fast?");
    bench.lesson->explanation = g_strdup("Because.");
    bench.lesson->remedy = g_strdup("Share less.");
    return bench;
}

static Script script_of(const double *sizes, double alpha, double beta, double noise)
{
    return (Script){sizes, alpha, beta, .short_blocks = 12, .window_noise = noise};
}

static SfSeries *add(Bench *bench, Script script)
{
    SfSeries *series = scripted(bench->result, &script, 1 + bench->result->series->len);
    g_ptr_array_add(bench->lesson->series, series);
    g_ptr_array_add(bench->lesson->specs, g_strdup("scripted"));
    return series;
}

static SfClaim *state_claim(Bench *bench, SfClaim claim)
{
    claim.tolerance = 0.1;
    claim.peak_n = SF_UNKNOWN;
    g_array_append_val(bench->lesson->claims, claim);
    return sf_claim_at(bench->lesson, bench->lesson->claims->len - 1);
}

static SfClaim amdahl(SfSeries *series, double serial)
{
    return (SfClaim){.series = series, .law = sf_lesson_law("amdahl"), .parameters = {serial}};
}

/* Returns what the terminal shows after the measurement. */
static char *judge(const Bench *bench)
{
    sf_result_analyse(bench->result, NULL);
    sf_lesson_judge(bench->lesson);
    return sf_text_lesson_closing(bench->lesson, (SfStyle){0});
}

static void assert_amdahl(Script script, SfClaimOutcome outcome, const char *said)
{
    g_auto(Bench) bench = new_bench();
    const SfClaim *claim = state_claim(&bench, amdahl(add(&bench, script), 0.2));
    sf_lesson_expect(bench.lesson);
    g_autofree char *text = judge(&bench);
    assert_int_equal(claim->outcome, outcome);
    assert_contains(text, said);
    assert_true((strstr(text, "In theory: Because.") == NULL) == (outcome == SF_CLAIM_HELD));
    assert_contains(text, "does not show whether the remedy works");
}

TEST(a_law_is_judged_at_every_size)
{
    assert_amdahl(script_of(SIZES(1, 4, 32), 0.2, 0, 0.005), SF_CLAIM_HELD, "predicted 4.44×");
    assert_amdahl(script_of(SIZES(4, 32), 0.2, 0, 0.005), SF_CLAIM_HELD, "predicted 1.78×");
    assert_amdahl(script_of(SIZES(1, 2), 0.2, 0, 0.005), SF_CLAIM_HELD, "predicted 1.67×");
    assert_amdahl(script_of(SIZES(1, 4, 32), 0.2, 0.01, 0.005), SF_CLAIM_MISSED, "disagrees");
    assert_amdahl(script_of(SIZES(1, 4, 32), 0.1, 0, 0.005), SF_CLAIM_MISSED, "disagrees");
    /* This one is right at N = 32, and wrong only on the way there. */
    assert_amdahl(script_of(SIZES(1, 4, 32), 0, 0.00625, 0.005), SF_CLAIM_MISSED, "At N = 4,");
    assert_amdahl(script_of(SIZES(1, 4, 32), 0.2, 0, 0.4), SF_CLAIM_UNCLEAR, "Too noisy");
    assert_amdahl(script_of(SIZES(1), 0.2, 0, 0.005), SF_CLAIM_TOO_SMALL, "too small");
}

TEST(figures_without_an_interval_confirm_nothing)
{
    Script script = script_of(SIZES(1, 4), 0.2, 0, 0);
    script.short_blocks = 1;
    assert_amdahl(script, SF_CLAIM_UNCLEAR, "neither confirms nor refutes");
}

static void disturb(SfSeries *series)
{
    for (guint i = 0; i < sf_point_at(series, 1)->trials->len; i++)
        sf_trial_at(sf_point_at(series, 1), i)->disturbance = SF_PREEMPTED;
}

static void crash(SfSeries *series)
{
    sf_series_fail(series, 8, "it crashed");
}

static void cut_short(SfSeries *series)
{
    g_ptr_array_set_size(series->points, 2);
}

static void lose_all(SfSeries *series)
{
    g_ptr_array_set_size(series->points, 0);
}

/* `mishap`, if any, befalls the series that the remedy is meant to beat. */
static void assert_remedy(double alpha, void (*mishap)(SfSeries *), SfClaimOutcome outcome,
                          const char *said)
{
    g_auto(Bench) bench = new_bench();
    SfSeries *problem = add(&bench, script_of(SIZES(1, 2, 8), 0.5, 0, 0.005));
    SfSeries *remedy = add(&bench, script_of(SIZES(1, 2, 8, 16), alpha, 0, 0.005));
    state_claim(&bench, amdahl(problem, 0.5));
    const SfClaim *claim = state_claim(
        &bench, (SfClaim){SF_CLAIM_BEATS, remedy, problem, .remedy = true, .factor = 2});
    sf_lesson_expect(bench.lesson);
    assert_contains(claim->expectation, "N = 8");
    if (mishap)
        mishap(problem);
    g_autofree char *text = judge(&bench);
    assert_int_equal(claim->outcome, outcome);
    assert_contains(claim->message, said);
    assert_true((strstr(text, "remedy worked") != NULL) == (outcome == SF_CLAIM_HELD));

    g_autoptr(GPtrArray) lessons = g_ptr_array_new();
    g_ptr_array_add(lessons, bench.lesson);
    g_autofree char *page = sf_lesson_handout(lessons, bench.result);
    assert_true((strstr(page, "remedy worked") != NULL) == (outcome == SF_CLAIM_HELD));
    assert_lacks(page, "<b>x");
    assert_contains(page, "&lt;b&gt;x&amp;");
}

TEST(a_remedy_is_said_to_work_only_if_it_was_seen_to)
{
    assert_remedy(0, NULL, SF_CLAIM_HELD, "measured 4.4");
    assert_remedy(0.4, NULL, SF_CLAIM_MISSED, "measured 1.1");
    assert_remedy(0, disturb, SF_CLAIM_DISTURBED, "Other work");
    assert_remedy(0, crash, SF_CLAIM_UNMEASURED, "it crashed");
    assert_remedy(0, cut_short, SF_CLAIM_UNMEASURED, "ended before");
    assert_remedy(0, lose_all, SF_CLAIM_UNMEASURED, "ended before");
}

TEST(a_bound_is_judged_and_one_miss_spoils_the_lesson)
{
    g_auto(Bench) bench = new_bench();
    for (int i = 0; i < 2; i++) {
        SfSeries *series = add(&bench, script_of(SIZES(1, 2), i ? 0.5 : 3, 0, 0.005));
        state_claim(&bench, (SfClaim){SF_CLAIM_AT_MOST, series, .factor = 1});
    }
    sf_lesson_expect(bench.lesson);
    g_autofree char *opening = sf_text_lesson_opening(bench.lesson, (SfStyle){0});
    assert_lacks(opening, "\033");
    g_free(judge(&bench));
    assert_int_equal(sf_claim_at(bench.lesson, 0)->outcome, SF_CLAIM_HELD);
    assert_int_equal(sf_claim_at(bench.lesson, 1)->outcome, SF_CLAIM_MISSED);
    assert_false(sf_lesson_tally(bench.lesson, false).confirmed);
}

/* The first sizes have `beta`, and the ones that check the forecast `later_beta`. */
static void assert_peak(double beta, double later_beta, int most_n, SfClaimOutcome outcome,
                        const char *forecast)
{
    g_auto(Bench) bench = new_bench();
    SfSeries *series = add(&bench, script_of(SIZES(1, 2, 3, 4, 6, 8), 0.05, beta, 0.001));
    SfClaim *claim = state_claim(&bench, (SfClaim){SF_CLAIM_PEAK, .series = series});
    sf_lesson_expect(bench.lesson);
    sf_series_analyse(series, NULL);
    g_autoptr(GArray) sizes = sf_claim_forecast_peak(claim, most_n);
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    Script later = script_of(NULL, 0.05, later_beta, 0.001);
    for (guint i = 0; i < sizes->len; i++) {
        int n = g_array_index(sizes, int, i);
        assert_true(n <= most_n);
        if (!sf_series_find(series, n))
            script_point(sf_series_point(series, n), &later, random);
    }
    g_free(judge(&bench));
    assert_contains(claim->forecast, forecast);
    assert_int_equal(claim->outcome, outcome);
}

TEST(a_peak_is_forecast_from_the_first_sizes_and_then_checked)
{
    assert_peak(0.0037, 0.0037, 512, SF_CLAIM_HELD, "N = 16");
    assert_peak(0.0037, 0.0037, 28, SF_CLAIM_HELD, "N = 16");
    assert_peak(0.0037, 0.0005, 512, SF_CLAIM_MISSED, "N = 16");
    assert_peak(0.0037, 0.02, 512, SF_CLAIM_MISSED, "N = 16");
    assert_peak(0.0037, 0.0037, 8, SF_CLAIM_TOO_SMALL, "N = 16");
    assert_peak(0, 0, 512, SF_CLAIM_UNMEASURED, "none is predicted");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_law_is_judged_at_every_size),
        cmocka_unit_test(figures_without_an_interval_confirm_nothing),
        cmocka_unit_test(a_remedy_is_said_to_work_only_if_it_was_seen_to),
        cmocka_unit_test(a_bound_is_judged_and_one_miss_spoils_the_lesson),
        cmocka_unit_test(a_peak_is_forecast_from_the_first_sizes_and_then_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
