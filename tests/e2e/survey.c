/* `machine` and `survey` on this machine. What they find is tested on a scripted one. */
#include "support/program.h"

#include <sched.h>

static double count_trials(json_t *result)
{
    size_t trials = 0;
    json_t *all = json_at(result, "series");
    for (size_t s = 0; s < json_array_size(all); s++) {
        json_t *points = json_at(json_array_get(all, s), "points");
        for (size_t i = 0; i < json_array_size(points); i++)
            trials += json_array_size(json_at(json_array_get(points, i), "trials"));
    }
    return (double)trials;
}

TEST(machine_measures_latency_and_strides_and_saves_nothing)
{
    need_cpus(2);
    json_t *result = expect(0, "scalefit machine --json && test ! -e results")->json;
    assert_true(number_at(result, "machine.core_to_core.distances.0.latency_ns") > 0);
    assert_true(json_is_array(json_at(result, "machine.distortions")));
    assert_string_equal(text_at(result, "series.0.role"), "stride");
    assert_string_equal(text_at(result, "survey.summary.1.code"), "false-sharing-distance");
}

TEST(one_cpu_is_described_and_surveyed)
{
    int cpu = sched_getcpu();
    assert_contains(expect(0, "taskset -c %d scalefit machine", cpu)->out, "it takes two CPUs");
    const char *text =
        expect(0, "taskset -c %d scalefit survey --budget 3s -o /dev/null", cpu)->out;
    assert_contains(text, "contention takes two CPUs");
    assert_lacks(text, "Saturated");
}

TEST(a_topology_is_described_and_planned_without_measuring)
{
    const char *text = expect(0, "scalefit machine --topology 'pack:2 core:8 pu:2'")->out;
    assert_contains(text, "2 packages, 1 NUMA node, 16 cores, 32 CPUs");
    assert_contains(text, "SMT is on");
    assert_contains(text, "Nothing was measured");
    json_t *plan =
        expect(0, "scalefit survey --plan --json --topology 'pack:8 l3:16 core:8 pu:2'")->json;
    assert_true(number_at(plan, "estimated_seconds") <= 300);
    assert_string_equal(text_at(plan, "series.12.placement"), "spread");
    expect(0, "test ! -e results");
}

TEST(an_interrupted_survey_is_resumed_and_read_back)
{
    const Outcome *stopped =
        expect(130, "scalefit survey --budget 20s -o s.json & "
                    "while [ ! -e s.json.partial ] && kill -0 $!; do sleep 0.1; done; "
                    "kill -INT $!; wait $!");
    assert_contains(stopped->out, "--resume");
    double before = count_trials(expect(0, "cat s.json")->json);
    assert_true(before > 0);

    json_t *result =
        expect(0, "scalefit survey --resume s.json --budget 2s -o s.json --json")->json;
    assert_true(count_trials(result) > before);
    assert_true(json_is_false(json_at(result, "interrupted")));
    g_autoptr(json_t) summary = json_incref(json_at(result, "survey"));
    assert_true(
        json_equal(summary, json_at(expect(0, "scalefit fit s.json --json")->json, "survey")));
    assert_contains(expect(0, "scalefit fit s.json")->out, "Best lock");

    expect_refusal("is complete", "scalefit survey --resume s.json");
    expect_refusal("different machines",
                   "sed 's/\"kernel\": \"Linux/\"kernel\": \"Other/' s.json > other.json && "
                   "scalefit survey --resume other.json --budget 1s");
    assert_no_process_left();
}

TEST(bad_input_gets_one_line)
{
    expect_refusal("at least", "scalefit survey --budget 100ms");
    expect_refusal("--budget", "scalefit survey --budget soon");
    expect_refusal("--seed", "scalefit survey --seed x");
    expect_refusal("needs --plan", "scalefit survey --topology pu:4");
    expect_refusal("no operand", "scalefit survey mutex");
    expect_refusal("not a survey", "scalefit survey --resume " SOURCE_DIR "/results/sample.json");
    expect_refusal("missing.json", "scalefit survey --resume missing.json");
    expect_refusal("--topology", "scalefit machine server.xml");
    expect_refusal("nonsense", "scalefit machine --topology nonsense");
}

TEST(a_second_interruption_replaces_the_survey_that_it_resumed)
{
    const char *const stop = "-o twice.json & while [ ! -e twice.json.partial ] && kill -0 $!; do "
                             "sleep 0.1; done; kill -INT $!; wait $!";
    expect(130, "scalefit survey --budget 60s %s", stop);
    double before = count_trials(expect(0, "cat twice.json")->json);
    expect(130, "scalefit survey --resume twice.json %s", stop);
    assert_true(count_trials(expect(0, "test ! -e twice.json.partial && cat twice.json")->json) >
                before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(machine_measures_latency_and_strides_and_saves_nothing),
        cmocka_unit_test(one_cpu_is_described_and_surveyed),
        cmocka_unit_test(a_topology_is_described_and_planned_without_measuring),
        cmocka_unit_test(an_interrupted_survey_is_resumed_and_read_back),
        cmocka_unit_test(bad_input_gets_one_line),
        cmocka_unit_test(a_second_interruption_replaces_the_survey_that_it_resumed),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
