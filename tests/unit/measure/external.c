/* What is particular to whole runs of a command: their budget, their output and their disturbance.
 */
#include "measure/command/external.h"
#include "measure/command/load.h"
#include "measure/command/output.h"
#include "scripted.h"

#include <unistd.h>

static void note_end(double elapsed_s, double left_s, void *ends)
{
    g_array_append_val((GArray *)ends, (double){elapsed_s + left_s});
}

static bool never(G_GNUC_UNUSED const SfExperiment *experiment, G_GNUC_UNUSED void *context)
{
    return false;
}

TEST(slow_commands_get_enough_runs_and_a_true_time_left)
{
    const struct {
        double run_s;
        guint runs;
    } cases[] = {{0.5, 10}, {30, 5}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Script script = {.runner = {.steady = true, .whole_runs = true}, .trial_s = cases[i].run_s};
        g_autoptr(GRand) dice = g_rand_new_with_seed(1);
        g_autoptr(SfResult) result = sf_result_new();
        g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(double));
        SfExperiment experiment = {
            .arms = {scripted_arm(&script, dice, result, (const int[]){1, 2, 4, 0})},
            .arm_count = 1};
        SfSweep sweep = {.budget_s = 2.4,
                         .is_settled = never,
                         .progress = note_end,
                         .progress_context = ends,
                         .now_s = scripted_now_s};
        assert_true(sf_sweep(&sweep, &experiment, 1, NULL));
        assert_int_equal(sf_point_at(sf_series_at(result, 0), 2)->trials->len, cases[i].runs);
        assert_true(ends->len >= 3 * (cases[i].runs + 1));
        for (guint call = 0; call < ends->len; call++)
            assert_close(g_array_index(ends, double, call) / scripted_clock_s, 1, 0.05);
    }
}

TEST(a_time_is_told_from_a_rate)
{
    const struct {
        const char *line;
        SfMetricSense sense;
    } cases[] = {
        {"took 12 ms", SF_SENSE_TIME},
        {"done in 12s.", SF_SENSE_TIME},
        {"12 ns/op", SF_SENSE_TIME},
        {"Elapsed (seconds): 12", SF_SENSE_TIME},
        {"time_ms=12", SF_SENSE_TIME},
        {"latency average = 12", SF_SENSE_TIME},
        {"GET https://a took 12", SF_SENSE_TIME},
        {"12 ops/s", SF_SENSE_RATE},
        {"12 requests per second", SF_SENSE_RATE},
        {"events per second:  12", SF_SENSE_RATE},
        {"tps = 12 (without time)", SF_SENSE_RATE},
        {"Requests/sec: 12", SF_SENSE_RATE},
        {"time: 3 s, speed 12", SF_SENSE_RATE},
        {"12 samples", SF_SENSE_UNKNOWN},
        {"avg 12 min 3", SF_SENSE_UNKNOWN},
        {"time\n12", SF_SENSE_UNKNOWN},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        int start = (int)(strstr(cases[i].line, "12") - cases[i].line);
        if (sf_metric_sense(cases[i].line, start, start + 2) != cases[i].sense)
            fail_msg("%s", cases[i].line);
    }
}

TEST(a_match_is_whole_wherever_the_held_text_is_cut)
{
    const char line[] = "\n123456789 ops\n";
    const int held = 1024 * 1024;
    const int edges[] = {held - 32 * 1024, held - 16 * 1024, held};
    g_autoptr(GRegex) metric = sf_external_metric("(\\d+) ops", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(edges) * sizeof line; i++) {
        g_autofree char *text = g_strnfill((gsize)3 * held, '.');
        memcpy(text + edges[i / sizeof line] - i % sizeof line, line, sizeof line - 1);
        g_autoptr(SfOutput) output = sf_output_new(metric, NULL);
        for (int at = 0; at < 3 * held; at += 4096) {
            assert_int_equal(write(output->inlet, text + at, 4096), 4096);
            sf_output_read(output);
            assert_true(output->text->len < (gsize)held);
        }
        sf_output_finish(output);
        assert_string_equal(output->match, "123456789");
    }
}

/* CPU 1 spends these hundredths of a second, and CPU 10 is always busy. */
static SfSpan span_of(double seconds, int user, int nice, int stolen)
{
    return (SfSpan){g_strdup("cpu  9 9 9\ncpu1 0 0 0 0 0 0 0 0 0 0\ncpu10 0 0 0 0 0 0 0 0 0 0\n"),
                    g_strdup_printf("cpu  9 9 9\ncpu1 %d %d 0 0 0 0 0 %d 0 0\n"
                                    "cpu10 900 0 0 0 0 0 0 0 0 0\nintr 5\n",
                                    user, nice, stolen),
                    seconds};
}

static SfSpan idle_rest(void)
{
    return span_of(0.05, 1, 4, 0);
}

static SfSpan busy_rest(void)
{
    return span_of(0.05, 5, 0, 0);
}

TEST(other_work_counts_only_if_it_outlasts_the_command)
{
    const struct {
        double seconds, own_s;
        SfSpan (*rest)(void);
        int user, stolen;
        SfDisturbance verdict;
    } cases[] = {
        {1, 0.98, busy_rest, 100, 0, SF_UNDISTURBED}, /* it had the CPU */
        {1, 0.01, idle_rest, 100, 0, SF_UNDISTURBED}, /* a server worked for it */
        {1, 0.5, busy_rest, 100, 0, SF_PREEMPTED},       {1, 0.7, idle_rest, 70, 30, SF_STOLEN},
        {0.001, 0.001, idle_rest, 1, 1, SF_UNDISTURBED}, /* a tick fell in a short run */
        {0.001, 0.001, busy_rest, 0, 0, SF_PREEMPTED},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        SfLookout lookout = {.take_rest = cases[i].rest};
        g_auto(SfSpan) run = span_of(cases[i].seconds, cases[i].user, 0, cases[i].stolen);
        assert_int_equal(sf_load_judge(&lookout, &run, cases[i].own_s, (const int[]){1}, 1),
                         cases[i].verdict);
        sf_span_clear(&lookout.rest);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slow_commands_get_enough_runs_and_a_true_time_left),
        cmocka_unit_test(a_time_is_told_from_a_rate),
        cmocka_unit_test(a_match_is_whole_wherever_the_held_text_is_cut),
        cmocka_unit_test(other_work_counts_only_if_it_outlasts_the_command),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
