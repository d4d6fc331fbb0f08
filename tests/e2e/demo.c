#include "support/program.h"

#define SLEEPER "{\"name\": \"a\", \"workload\": \"coordination:round=4ms\", \"threads\": [1, 2]}"
#define PREDICTION "demo.lessons.0.predictions.0."

static void write_lesson(const char *workloads, const char *predictions)
{
    g_autofree char *text =
        g_strdup_printf("{\"title\": \"T\", \"question\": \"Q?\", \"budget\": \"0.5s\","
                        " \"workloads\": [%s], \"predictions\": [%s]}",
                        workloads, predictions);
    write_file("mine.json", text);
}

TEST(lessons_are_listed_and_printed_whole)
{
    assert_contains(expect(0, "scalefit demo")->out, "scalefit demo all");
    json_t *list = expect(0, "scalefit demo --json")->json;
    assert_int_equal(json_array_size(json_at(list, "lessons")), 7);
    assert_string_equal(text_at(list, "lessons.6.name"), "peak");
    expect(0, "scalefit demo peak --print | cmp - " SOURCE_DIR "/configs/lessons/7-peak.json");
}

static void assert_plans(const char *lesson, const char *topology, size_t sizes, double largest_n)
{
    json_t *plan =
        expect(0, "scalefit demo %s --plan --json --topology '%s'", lesson, topology)->json;
    assert_true(number_at(plan, "estimated_seconds") <= 12);
    json_t *points = json_at(plan, "series.1.points");
    assert_int_equal(json_array_size(points), sizes);
    assert_close(number_at(json_array_get(points, sizes - 1), "n"), largest_n, 0);
}

TEST(sizes_follow_the_cores_and_the_budget_does_not)
{
    assert_plans("amdahl", "pack:2 core:64 pu:2", 8, 128);
    assert_plans("sharding", "pack:2 core:128 pu:1", 9, 256);
    assert_plans("gustafson", "pack:1 core:6 pu:2", 4, 6);
    assert_plans("false-sharing", "pack:1 core:2 pu:2", 2, 2);
    assert_plans("lock-share", "pack:1 core:1 pu:1", 4, 8);
    assert_plans("coherency", "pack:1 core:1 pu:1", 6, 32);
    assert_plans("peak", "pack:2 core:128 pu:1", 5, 32);
}

TEST(all_lessons_make_one_result_and_one_handout)
{
    json_t *result =
        expect(0, "scalefit demo all --budget 1s --json -o all.json --html all.html")->json;
    g_autoptr(json_t) demo = json_incref(json_at(result, "demo"));
    assert_int_equal(json_array_size(json_at(demo, "lessons")), 7);
    assert_true(json_equal(demo, json_at(expect(0, "scalefit fit all.json --json")->json, "demo")));
    expect(0, "scalefit report all.json -o report.html");
    assert_string_equal(expect(0, "grep -o '>Remedy<' all.html | wc -l")->out, "7\n");
}

TEST(a_changed_key_changes_the_prediction)
{
    json_t *result = expect(0, "scalefit demo amdahl --print | sed s/alpha=0.2/alpha=0.5/ >l.json"
                               " && scalefit demo l.json --budget 2s --json -o /dev/null")
                         ->json;
    assert_contains(text_at(result, PREDICTION "expectation"), "never more than 2.00×");
}

TEST(the_prediction_is_printed_before_the_measurement)
{
    write_lesson("{\"name\": \"a\", \"workload\": \"coordination:round=5s\", \"threads\": [1, 2]}",
                 "{\"of\": \"a\", \"law\": \"usl\"}");
    const Outcome *outcome =
        expect(143, "scalefit demo mine.json amdahl --budget 1m -o none.json >out & "
                    "until grep -qs 'gives' out; do sleep 0.02; done; "
                    "cp out early; kill $!; wait $!; status=$?; cat early; exit $status");
    assert_contains(outcome->out, "Q?");
    assert_lacks(outcome->out, "Measurement");
    expect(0, "grep -q 'Not measured' out && ! grep -q Amdahl out && test ! -e none.json");
}

TEST(one_cpu_is_called_too_small)
{
    json_t *result = expect(0, "taskset -c $(taskset -cp $$ | grep -o '[0-9]*$') scalefit demo "
                               "false-sharing --budget 0.3s --json -o /dev/null")
                         ->json;
    assert_string_equal(text_at(result, PREDICTION "outcome"), "too-small");
    assert_true(json_is_false(json_at(result, "demo.lessons.0.remedy_confirmed")));
}

TEST(a_sleeping_queue_verifies_and_is_labelled)
{
    json_t *result =
        expect(0, "scalefit run lock-queue -t 1,5 --budget 0.3s --json -o /dev/null")->json;
    assert_true(has_finding(json_at(result, "series.0"), "timed-waits"));
    expect_refusal("hold must be", "scalefit run lock-queue:hold=1us");
}

static void assert_refuses(const char *prediction, const char *part)
{
    write_lesson(SLEEPER ", \"shared-nothing\"", prediction);
    expect_refusal(part, "scalefit demo amdahl mine.json");
}

TEST(faults_are_named_before_anything_is_measured)
{
    expect_refusal("'amdahl'", "scalefit demo amdhal");
    expect_refusal("missing.json", "scalefit demo missing.json");
    expect_refusal("one lesson", "scalefit demo all --print");
    expect_refusal("name a lesson", "scalefit demo --html page.html");
    expect_refusal("--html", "scalefit demo amdahl --html no/such/page.html");
    assert_refuses("", "from 1 to");
    assert_refuses("{\"of\": \"a\", \"lwa\": \"usl\"}", "'law'");
    assert_refuses("{\"of\": \"a\", \"law\": \"amdhal\"}", "'amdahl'");
    assert_refuses("{\"of\": \"shared-nuthing\", \"law\": \"usl\"}", "'shared-nothing'");
    assert_refuses("{\"of\": \"a\", \"law\": \"amdahl\", \"serial\": \"alpah\"}", "'alpha'");
    assert_refuses("{\"of\": \"a\", \"law\": \"usl\", \"serial\": 0.1}", "no use for");
    assert_refuses("{\"of\": \"a\", \"law\": \"usl\", \"peak\": true}", "exactly one");
    assert_refuses("{\"of\": \"a\", \"beats\": \"shared-nothing\"}", "cannot be compared");
    assert_refuses("{\"of\": \"a\", \"at-most\": -1}", "predictions[0]: at-most");
    assert_refuses("{\"of\": \"a\", \"at-most\": 1, \"remedy\": true}", "no \"remedy\" text");
    write_lesson(SLEEPER ", " SLEEPER, "{\"of\": \"a\", \"law\": \"usl\"}");
    expect_refusal("names two series", "scalefit demo mine.json");
    write_lesson(SLEEPER, "{\"of\": \"a\", \"law\": \"usl\"}");
    expect_refusal("is the input", "scalefit demo mine.json -o mine.json");
}

TEST(lessons_that_measured_nothing_are_no_success)
{
    assert_contains(expect(2, "scalefit demo amdahl --budget 1ns")->err, "the time ran out");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lessons_are_listed_and_printed_whole),
        cmocka_unit_test(sizes_follow_the_cores_and_the_budget_does_not),
        cmocka_unit_test(all_lessons_make_one_result_and_one_handout),
        cmocka_unit_test(a_changed_key_changes_the_prediction),
        cmocka_unit_test(the_prediction_is_printed_before_the_measurement),
        cmocka_unit_test(one_cpu_is_called_too_small),
        cmocka_unit_test(a_sleeping_queue_verifies_and_is_labelled),
        cmocka_unit_test(faults_are_named_before_anything_is_measured),
        cmocka_unit_test(lessons_that_measured_nothing_are_no_success),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
