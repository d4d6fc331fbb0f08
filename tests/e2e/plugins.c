/* Plug-ins that work, and plug-ins that fail in every way that we can think of. */
#include "support/program.h"

#define BUILD "cc -shared -fPIC -I" SOURCE_DIR "/include "
#define BRIEFLY " --threads 1,2 --oversubscribe --budget 100ms --json -o out.json"

static int set_up(void **state)
{
    return enter_scratch_folder(state) || shell(BUILD PLUGINS "faulty.c -o faulty.so")->status;
}

TEST(the_header_keeps_its_promises_in_c_and_cpp)
{
    expect(0, "mkdir tmp && cp " PLUGINS "contract.c 'a b:c.cpp'");
    expect(0, "TMPDIR=$PWD/tmp CFLAGS='-D_GNU_SOURCE -std=c11 -Wall -Wextra -Wpedantic -Werror' "
              "scalefit run " PLUGINS "contract.c" BRIEFLY);
    expect(0, "TMPDIR=$PWD/tmp CXXFLAGS='-Wall -Wextra -Werror -fvisibility=hidden' "
              "scalefit run 'a b:c.cpp'" BRIEFLY);
    expect(0, "rmdir tmp");
    json_t *result =
        expect(0, "scalefit run " SOURCE_DIR "/examples/counter.c:think=20ns" BRIEFLY)->json;
    assert_close(number_at(result, "series.0.params.think_ns"), 20, 0);
}

TEST(a_built_in_file_is_a_plug_in_too)
{
    json_t *result = expect(0, "scalefit run " SOURCE_DIR "/workloads/serial.c " SOURCE_DIR
                               "/workloads/locks/pthread.c:hold=1us" BRIEFLY)
                         ->json;
    assert_string_equal(text_at(result, "series.0.name"), "serial");
    assert_string_equal(text_at(result, "series.1.params.lock"), "pthread");
    assert_close(number_at(result, "series.1.params.hold_ns"), 1000, 0);
}

TEST(sleeping_workers_are_summed_over_one_window)
{
    json_t *result = expect(0, "scalefit run " PLUGINS "sleeper.c:slower=3" BRIEFLY)->json;
    /* Sleeps run late on a busy machine, but never early. */
    assert_true(number_at(result, "series.0.points.0.throughput.value") <= 100);
    assert_true(number_at(result, "series.0.points.1.throughput.value") > 0);
    assert_true(number_at(result, "series.0.points.1.imbalance") > 1);
}

TEST(work_that_was_optimised_away_gives_no_figure)
{
    expect_refusal("optimised the work away",
                   "CFLAGS=-DDISCARD scalefit run " PLUGINS "chain.c -o never.json");
    expect(1, "test -e never.json");
}

TEST(what_is_not_a_plug_in_is_named)
{
    write_file("empty.c", "int nothing;\n");
    write_file("future.c", "const unsigned scalefit_workload_plugin[64] = {99};\n");
    write_file("undefined.c", "extern int absent; int *present = &absent;\n");
    write_file("text.so", "not a library");
    write_file("typo.c", "int x = ;\n");
    expect_refusal("empty.c: it lacks the symbol scalefit_workload_plugin", "scalefit run empty.c");
    expect_refusal("future.c: it has plug-in ABI version 99", "scalefit run future.c");
    expect_refusal("undefined symbol: absent", "scalefit run undefined.c");
    expect_refusal("text.so: cannot load it", "scalefit run text.so");
    expect_refusal("lacks the symbol scalefit_lock_plugin", "scalefit run mutex:lock=faulty.so");
    assert_contains(expect(2, "scalefit run typo.c")->err, "typo.c:1");
}

TEST(a_failure_at_one_size_keeps_the_others)
{
    const char *const cases[][2] = {
        {"crash", "faulty at N = 2: it crashed with SIGABRT"},
        {"exit", "exit status 7"},
        {"deadlock --timeout 2s", "faulty at N = 2: it hung"},
        {"wrong", "the sum is off by one"},
        {"setup", "no licence"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_contains(expect(4, "scalefit run faulty.so:fault=%s" BRIEFLY, cases[i][0])->err,
                        cases[i][1]);
        json_t *series = json_at(expect(0, "cat out.json && rm out.json")->json, "series.0");
        assert_int_equal(json_array_size(json_at(series, "points")), 1);
        assert_true(number_at(series, "points.0.throughput.value") > 0);
        assert_close(number_at(series, "failures.0.n"), 2, 0);
        assert_no_process_left();
    }
}

TEST(a_thread_that_cannot_be_made_is_an_error)
{
    assert_contains(
        expect(2, "scalefit run faulty.so:fault=no-thread,from=3" BRIEFLY " --threads 1..3")->err,
        "cannot create thread 3 of 3");
}

TEST(a_worker_that_leaves_its_cpu_gives_no_figure)
{
    need_cpus(2);
    assert_contains(expect(2, "scalefit run faulty.so:fault=move,from=1" BRIEFLY)->err,
                    "was pinned to CPU");
}

TEST(a_plug_in_cannot_spoil_the_json_or_leave_processes)
{
    const Outcome *outcome = expect(0, "scalefit run faulty.so:fault=chatter" BRIEFLY);
    assert_non_null(outcome->json);
    assert_contains(outcome->err, "chatter");
    expect(0, "scalefit run faulty.so:fault=fork" BRIEFLY);
    assert_no_process_left();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_header_keeps_its_promises_in_c_and_cpp),
        cmocka_unit_test(a_built_in_file_is_a_plug_in_too),
        cmocka_unit_test(sleeping_workers_are_summed_over_one_window),
        cmocka_unit_test(work_that_was_optimised_away_gives_no_figure),
        cmocka_unit_test(what_is_not_a_plug_in_is_named),
        cmocka_unit_test(a_failure_at_one_size_keeps_the_others),
        cmocka_unit_test(a_thread_that_cannot_be_made_is_an_error),
        cmocka_unit_test(a_worker_that_leaves_its_cpu_gives_no_figure),
        cmocka_unit_test(a_plug_in_cannot_spoil_the_json_or_leave_processes),
    };
    return cmocka_run_group_tests(tests, set_up, leave_scratch_folder);
}
