#include "worker/observer.h"
#include "support/check.h"

#include <linux/perf_event.h>

static const SfPhase *find_phase(const SfProfile *profile, const char *name)
{
    for (guint i = 0; i < profile->phases->len; i++)
        if (g_str_equal(g_array_index(profile->phases, SfPhase, i).name, name))
            return &g_array_index(profile->phases, SfPhase, i);
    return NULL;
}

/* Sleeps are never short, so these bounds hold on any machine. */
TEST(named_phases_and_waits_are_timed)
{
    static SfObserver observer;
    static SfDetail detail;
    static char names[2 * SF_MOST_PHASES][8];
    struct scalefit_worker w = {0};
    sf_observer_begin(&observer, &w, true, 0);
    scalefit_phase(&w, "parse");
    g_usleep(4000);
    scalefit_phase(&w, SCALEFIT_LOCKING);
    g_usleep(2000);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_snprintf(names[i], sizeof names[i], "p%zu", i);
        scalefit_phase(&w, names[i]);
    }
    sf_observer_end(&observer, &w);
    assert_null(w.phase);

    SfProfile profile = sf_profile_empty();
    sf_detail_add(&detail, &observer, 1);
    sf_times_export(&detail.times, &profile);
    assert_true(profile.phases->len <= SF_MOST_PHASES);
    assert_true(find_phase(&profile, "parse")->seconds >= 3.9e-3);
    assert_true(find_phase(&profile, "parse")->off_cpu_s >= 2e-3);
    assert_int_equal(profile.waits->len, 1);
    assert_true(profile.longest_wait_ns >= 1.9e6);
    assert_close(g_array_index(profile.waits, SfWaits, 0).ns / profile.longest_wait_ns, 1,
                 1.0 / 32);
    sf_profile_clear(&profile);
}

/* Software event 0 is a clock, so it stands in for cycles on a machine without counters. */
TEST(a_counter_counts_or_says_why_not)
{
    double counts[SF_COUNTERS];
    SfCounters counters = sf_counters_open(PERF_TYPE_SOFTWARE);
    for (double end_s = sf_now_s() + 0.002; sf_now_s() < end_s;)
        continue;
    sf_counters_close(&counters, counts);
    assert_true(counters.refusal ? isnan(counts[SF_CYCLES]) : counts[SF_CYCLES] > 0);

    counters = sf_counters_open(INT32_MAX);
    sf_counters_close(&counters, counts);
    assert_true(counters.refusal && isnan(counts[SF_INSTRUCTIONS]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(named_phases_and_waits_are_timed),
        cmocka_unit_test(a_counter_counts_or_says_why_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
