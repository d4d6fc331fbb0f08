#include "worker/observer.h"
#include "support/check.h"

#include <linux/perf_event.h>
#include <math.h>

/* Sleeps are never short, so these bounds hold on any machine. */
TEST(named_phases_and_waits_are_timed)
{
    static SfObserver observer;
    static SfDetail detail;
    static char names[2 * SF_TIMED_PHASES][8];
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

    sf_detail_add(&detail, &observer, 1);
    const SfTimes *times = &detail.times;
    assert_int_equal(times->phase_count, SF_TIMED_PHASES);
    assert_string_equal(times->phases[2].name, "parse");
    assert_true(times->phases[2].seconds >= 3.9e-3);
    assert_true(times->phases[2].off_cpu_s >= 2e-3);
    assert_true(times->longest_wait_ns >= 1.9e6);
    double waits = 0;
    for (int bar = 0; bar < SF_WAIT_BARS; bar++) {
        waits += times->waits[bar];
        if (times->waits[bar] > 0)
            assert_close(sf_bar_ns(bar) / times->longest_wait_ns, 1, 1.0 / 32);
    }
    assert_close(waits, 1, 0);
}

/* Software event 0 is a clock, so it stands in for cycles on a machine without counters. */
TEST(a_counter_counts_or_says_why_not)
{
    double counts[SF_EVENTS];
    SfCounters counters = sf_counters_open(PERF_TYPE_SOFTWARE);
    for (double end_s = sf_now_s() + 0.002; sf_now_s() < end_s;)
        continue;
    sf_counters_close(&counters, counts);
    assert_true(counters.refusal ? isnan(counts[0]) : counts[0] > 0);

    counters = sf_counters_open(INT32_MAX);
    sf_counters_close(&counters, counts);
    assert_true(counters.refusal && isnan(counts[1]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(named_phases_and_waits_are_timed),
        cmocka_unit_test(a_counter_counts_or_says_why_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
