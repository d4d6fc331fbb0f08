/* However a command ends, the cause is told and nothing of it is left. */
#include "support/program.h"

#define EXEC "scalefit exec --json -o out.json --budget 1ms --no-pin "
#define AS_ROOT "OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 "
#define MPIRUN "-- mpirun --oversubscribe -n {n} ./spread "

/* It ignores SIGTERM, and one child leaves its process group and session. */
static const char STUBBORN[] = "trap '' TERM; setsid sleep 600 & sleep 600 & echo stuck >&2; "
                               "touch started; wait";

TEST(a_size_that_fails_is_recorded_and_the_baseline_moves)
{
    write_file("script",
               "[ $1 = 1 ] && echo 'needs two' >&2 && exit 3; [ $1 = 8 ] && kill -SEGV $$;"
               "echo $1");
    const Outcome *outcome = expect(4, EXEC "--threads 1,2,4,8 --metric '\\d+' sh script {n}");
    assert_contains(outcome->err,
                    "N = 1: it ended with exit status 3; its error output: needs two");
    json_t *series = json_at(outcome->json, "series.0");
    assert_contains(text_at(series, "failures.1.message"), "signal 11");
    assert_int_equal(json_array_size(json_at(series, "points")), 2);
    assert_close(number_at(series, "points.1.n"), 4, 0);
    assert_close(number_at(series, "points.1.speedup.value"), 2, 1e-9);
}

TEST(long_error_output_is_shown_by_its_ends)
{
    const char *err = expect(4, EXEC "--shell 'exec >&2; echo cause; seq 900000; exit 1'")->err;
    assert_contains(err, "its error output: cause | 1 | 2 |");
    assert_contains(err, "899999 | 900000\n");
    assert_true(strlen(err) < 2000);
}

TEST(background_children_end_with_each_run)
{
    need_subreaper();
    write_file("script", "[ -e pid ] && kill -0 $(cat pid) && exit 1; "
                         "setsid sh -c 'sleep 600 & wait' & echo $! > pid; yes >&2 & echo 5");
    expect(0, EXEC "--threads 1 --metric 5 sh script");
    assert_no_process_left();
}

TEST(a_time_out_ends_everything)
{
    need_subreaper();
    write_file("script", STUBBORN);
    const Outcome *outcome = expect(4, EXEC "--threads 1,2 --timeout 1s sh script");
    assert_contains(outcome->err, "timed out after 1.00 s");
    assert_contains(outcome->err, "stuck");
    assert_no_process_left();
}

TEST(nothing_outlives_scalefit)
{
    need_subreaper();
    write_file("script", STUBBORN);
    for (int signal = SIGINT; signal <= SIGKILL; signal += SIGKILL - SIGINT) {
        expect(128 + signal,
               "rm -f started; " EXEC "sh script & "
               "while [ ! -e started ] && kill -0 $!; do sleep 0.05; done; kill -%d $!; wait $!",
               signal);
        assert_no_process_left();
    }
}

TEST(mpirun_gets_the_ranks_and_leaves_none)
{
    need_subreaper();
    if (shell("command -v mpicc && mpirun --version | grep 'Open MPI'")->status)
        skip();
    expect(0, "mpicc -O2 -DWITH_MPI " PLUGINS "spread.c -o spread");
    json_t *result =
        expect(0, AS_ROOT EXEC "--threads 1,3 --warmup 0 --metric 'ranks (\\d+)' " MPIRUN "1")
            ->json;
    assert_close(number_at(result, "series.0.points.1.speedup.value"), 3, 1e-9);
    expect(4, AS_ROOT EXEC "--threads 2 --timeout 1s " MPIRUN "-1");
    assert_no_process_left();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_size_that_fails_is_recorded_and_the_baseline_moves),
        cmocka_unit_test(long_error_output_is_shown_by_its_ends),
        cmocka_unit_test(background_children_end_with_each_run),
        cmocka_unit_test(a_time_out_ends_everything),
        cmocka_unit_test(nothing_outlives_scalefit),
        cmocka_unit_test(mpirun_gets_the_ranks_and_leaves_none),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
