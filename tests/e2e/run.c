/* `scalefit run` on the built-in workloads. */
#include "support/program.h"

#include <sched.h>

static void assert_trials_add_up(json_t *point)
{
    size_t index = 0;
    json_t *trial = NULL;
    assert_true(json_array_size(json_at(point, "trials")) >= 2);
    json_array_foreach (json_at(point, "trials"), index, trial) {
        json_t *workers = json_at(trial, "workers");
        double sum = 0;
        assert_close((double)json_array_size(workers), number_at(point, "n"), 0);
        for (size_t i = 0; i < json_array_size(workers); i++)
            sum += json_number_value(json_array_get(workers, i));
        assert_close(sum, number_at(trial, "operations"), 1e-9 * sum);
        assert_true(number_at(trial, "seconds") > 0);
    }
}

TEST(the_default_run_measures_four_workloads_and_fit_repeats_it)
{
    need_cpus(2);
    json_t *result = expect(0, "scalefit run --threads 1,2 --budget 1s --seed 7 --json")->json;
    const char *const names[] = {"shared-nothing", "serial", "mutex", "false-sharing"};
    assert_int_equal(json_array_size(json_at(result, "series")), 4);
    assert_close(number_at(result, "seed"), 7, 0);
    assert_non_null(text_at(result, "machine.kernel"));
    for (size_t i = 0; i < 4; i++) {
        json_t *series = json_array_get(json_at(result, "series"), i);
        assert_string_equal(text_at(series, "name"), names[i]);
        assert_true(json_is_null(json_at(series, "points.0.serial_fraction")));
        assert_true(json_is_number(json_at(series, "points.1.serial_fraction.value")));
        assert_true(number_at(series, "points.1.cpus.0") != number_at(series, "points.1.cpus.1"));
        assert_trials_add_up(json_at(series, "points.1"));
    }
    assert_close(number_at(result, "series.2.params.hold_ns"), 200, 0);
    assert_true(number_at(result, "series.2.achieved.hold_ns") > 0);
    expect(0, "scalefit fit results/run-*.json --json | cmp - results/run-*.json");
    assert_lacks(expect(0, "cat results/run-*.json | scalefit fit -")->out, "\033");
}

TEST(every_built_in_workload_and_lock_verifies)
{
    g_autoptr(json_t) list = json_incref(expect(0, "scalefit list --json")->json);
    const char *const options = "--threads 1,2 --oversubscribe --budget 20ms -o /dev/null";
    size_t index = 0;
    json_t *item = NULL;
    assert_true(json_array_size(json_at(list, "workloads")) >= 5);
    json_array_foreach (json_at(list, "workloads"), index, item)
        expect(0, "scalefit run %s %s", text_at(item, "name"), options);
    json_array_foreach (json_at(list, "locks"), index, item)
        expect(0, "scalefit run mutex:lock=%s,think=0,reads=50%% %s", text_at(item, "name"),
               options);
}

TEST(the_affinity_mask_bounds_the_sweep)
{
    int cpu = sched_getcpu();
    json_t *result = expect(0,
                            "HWLOC_SYNTHETIC=pu:64 HWLOC_THISSYSTEM=1 taskset -c %d scalefit run "
                            "shared-nothing --budget 50ms --json -o /dev/null",
                            cpu)
                         ->json;
    assert_int_equal(json_array_size(json_at(result, "series.0.points")), 1);
    assert_close(number_at(result, "series.0.points.0.cpus.0"), cpu, 0);
    assert_true(has_finding(json_at(result, "series.0"), "too-few-sizes"));
    expect_refusal("--oversubscribe", "taskset -c %d scalefit run --threads 2", cpu);
}

TEST(a_ticket_lock_on_one_cpu_is_slow_but_ends)
{
    json_t *result = expect(0,
                            "taskset -c %d scalefit run mutex:lock=ticket,hold=0,think=0 "
                            "--threads 1,3 --oversubscribe --budget 100ms --json -o /dev/null",
                            sched_getcpu())
                         ->json;
    assert_true(json_is_false(json_at(result, "series.0.points.0.oversubscribed")));
    assert_true(json_is_true(json_at(result, "series.0.points.1.oversubscribed")));
    assert_true(has_finding(json_at(result, "series.0"), "oversubscribed"));
}

TEST(workloads_that_only_wait_need_no_cpus)
{
    json_t *result =
        expect(0, "scalefit run coordination:round=2ms --threads 1,010,32 --budget 50ms "
                  "--json -o /dev/null")
            ->json;
    assert_close(number_at(result, "series.0.points.1.n"), 10, 0);
    assert_true(json_is_true(json_at(result, "series.0.timed_waits")));
    assert_false(has_finding(json_at(result, "series.0"), "oversubscribed"));
    /* A sleep is never short, so 500 rounds a second cannot be passed. */
    assert_true(number_at(result, "series.0.points.0.throughput.value") <= 500);
}

TEST(explain_and_weak_are_recorded_and_read_back)
{
    need_cpus(2);
    json_t *result =
        expect(0, "scalefit run serial --weak --explain -t 1,2 --budget 0.2s --json -o why.json")
            ->json;
    if (has_finding(json_at(result, "series.0"), "unexplained"))
        skip();
    json_t *point = json_at(result, "series.0.points.1");
    double sum = 0;
    const char *cause = NULL;
    json_t *part = NULL;
    json_object_foreach (json_at(point, "explanation.shortfall"), cause, part)
        sum += number_at(part, "value");
    assert_close(sum, 1 - number_at(point, "efficiency.value"), 1e-9);
    assert_true(number_at(point, "explanation.phases.serial") > 0);
    assert_true(has_finding(json_at(result, "series.0"), "weak-scaling"));
    expect(0, "scalefit fit why.json --json | cmp - why.json");
    expect_refusal("--weak needs", "scalefit run mutex --weak");
}

TEST(a_plan_measures_nothing)
{
    json_t *plan = expect(0, "mkdir plan && cd plan && scalefit run --plan --json "
                             "--topology 'pack:2 core:32 pu:2' && rmdir ../plan")
                       ->json;
    assert_true(number_at(plan, "estimated_seconds") <= 60);
    assert_int_equal(json_array_size(json_at(plan, "series.0.points.3.trials")), 0);
    assert_contains(expect(0, "scalefit run --plan --topology pu:1")->out, "false-sharing");
    expect_refusal("is a plan", "scalefit run --plan --json | scalefit fit -");
}

TEST(bad_input_gets_one_line)
{
    const char *const cases[][2] = {
        {"run --threads 0", "--threads: "},
        {"run --threads 8-2", "8-2"},
        {"run --threads 1,,4", "--threads: "},
        {"run --placement sprad", "'spread'"},
        {"run mutx", "'mutex'"},
        {"run mutex:hld=1us", "'hold'"},
        {"run mutex:lock=tiket", "'ticket'"},
        {"run mutex:hold=200", "needs a unit"},
        {"run mutex:hold", "not key=value"},
        {"run mutex:hold=1us,hold=2us", "twice"},
        {"run serial:fraction=20", "from 0 to 1"},
        {"run false-sharing:stride=12", "multiple of 8"},
        {"run --budget 0", "--budget: "},
        {"run --budget", "needs a value"},
        {"run --tread 2", "'--threads'"},
        {"run --topology pu:4", "--plan"},
        {"run -o no/such/folder.json", "no/such"},
        {"run missing.so", "missing.so: No such file"},
        {"run \"$(printf 'a\\nb')\"", "unknown workload"},
        {"rnu", "'run'"},
        {"fit", "one file"},
        {"fit missing.json", "missing.json"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        expect_refusal(cases[i][1], "scalefit %s", cases[i][0]);
}

TEST(help_names_the_options)
{
    assert_contains(expect(0, "scalefit --help")->out, "Commands");
    assert_contains(expect(0, "scalefit run --help")->out, "--placement NAME");
    assert_contains(expect(0, "scalefit help fit")->out, "--loss");
    assert_contains(expect(0, "scalefit list")->out, "stride=8");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_run_measures_four_workloads_and_fit_repeats_it),
        cmocka_unit_test(every_built_in_workload_and_lock_verifies),
        cmocka_unit_test(the_affinity_mask_bounds_the_sweep),
        cmocka_unit_test(a_ticket_lock_on_one_cpu_is_slow_but_ends),
        cmocka_unit_test(workloads_that_only_wait_need_no_cpus),
        cmocka_unit_test(explain_and_weak_are_recorded_and_read_back),
        cmocka_unit_test(a_plan_measures_nothing),
        cmocka_unit_test(bad_input_gets_one_line),
        cmocka_unit_test(help_names_the_options),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
