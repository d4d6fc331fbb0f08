/* `scalefit exec`: what a command is given, and what is read from it. */
#include "support/program.h"

#include <spawn.h>

#define EXEC "scalefit exec --json -o out.json --budget 1ms "
#define ONE EXEC "--threads 1 "
#define THREE EXEC "--no-pin --threads 1,2,300 "

static void assert_throughput(const Outcome *outcome, int point, double expected)
{
    g_autofree char *path = g_strdup_printf("series.0.points.%d.throughput.value", point);
    assert_close(number_at(outcome->json, path) / expected, 1, 1e-9);
}

TEST(the_size_reaches_arguments_and_environment)
{
    json_t *result = expect(0, "echo typed | OMP_NUM_THREADS=9 " THREE "-- sh -c 'echo {n}-{n} "
                               "$OMP_NUM_THREADS $SCALEFIT_N $(cat) >> seen'")
                         ->json;
    assert_true(json_is_null(json_at(result, "series.0.points.2.cpus")));
    assert_true(json_is_false(json_at(result, "series.0.points.2.oversubscribed")));
    assert_true(json_is_true(json_at(result, "series.0.timed")));
    assert_close(number_at(result, "series.0.points.2.trials.0.operations"), 1, 0);
    assert_string_equal(expect(0, "sort -u seen")->out, "1-1 1 1\n2-2 2 2\n300-300 300 300\n");
    result = expect(0, THREE "--weak true")->json;
    assert_close(number_at(result, "series.0.points.2.trials.0.operations"), 300, 0);
}

TEST(a_command_is_confined_to_its_planned_cpus)
{
    need_cpus(2);
    const Outcome *outcome = expect(0, EXEC "--threads 1,2 --metric '\\d+' -- "
                                            "env -u OMP_NUM_THREADS nproc");
    assert_throughput(outcome, 0, 1);
    assert_throughput(outcome, 1, 2);
    int second = (int)number_at(outcome->json, "series.0.points.1.cpus.1");
    outcome = expect(
        0, ONE "--placement %d --metric 'Cpus_allowed_list:\\s+(\\d+)$' cat /proc/self/status",
        second);
    assert_throughput(outcome, 0, second);
}

TEST(no_shell_is_used_unless_asked)
{
    expect(0, ONE "-- touch 'a; touch b' '$(touch c)' && test -e 'a; touch b' -a ! -e b -a ! -e c");
    expect(0, ONE "-- \"touch 'x {n}' \\$y '|'\" && test -e 'x 1' -a -e '$y' -a -e '|'");
    expect_refusal("add --shell", ONE "-- 'echo {n} > made'");
    expect(0, "test ! -e made && " ONE "--shell -- 'echo {n} > made' && test $(cat made) = 1");
}

TEST(prepare_and_warm_up_come_before_the_runs)
{
    const Outcome *outcome = expect(0, ONE "--warmup 3 --shell --prepare 'printf p{n} >> order' "
                                           "-- 'printf r >> order'");
    assert_int_equal(json_array_size(json_at(outcome->json, "series.0.points.0.trials")), 2);
    assert_string_equal(expect(0, "cat order; rm order")->out, "p1rp1rp1rp1rp1r");
    expect(0, ONE "--warmup 0 --shell 'printf r >> order' && test $(cat order) = rr");
    assert_contains(expect(4, ONE "--prepare false true")->err, "--prepare: it ended with");
}

TEST(a_metric_is_the_last_match)
{
    const struct {
        const char *pattern, *script;
        double value;
    } cases[] = {
        {"rate (\\S+)", "echo rate 1; echo rate 2.5e3; echo rate 9 >&2", 2500},
        {"[0-9.]+", "echo it was 12.5. >&2", 12.5},
        {"^(\\S+) ops$", "printf '\\377\\000\\r\\n1,234,567 ops\\r\\n'", 1234567},
        {"total:\\s+(\\d+)", "echo total:; printf 7", 7},
        {"µ=(\\d+)", "echo µ=8; head -c 30000000 /dev/zero; head -c 9000000 /dev/zero >&2", 8},
        {"^\\d+$", "seq 400000", 400000},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_file("script", cases[i].script);
        assert_throughput(expect(0, ONE "--metric '%s' sh script", cases[i].pattern), 0,
                          cases[i].value);
    }
    const Outcome *outcome = expect(0, THREE "--metric '\\d+' --metric-time ms echo {n}");
    assert_throughput(outcome, 0, 1000);
    assert_throughput(outcome, 1, 500);
}

TEST(a_metric_that_is_no_figure_is_an_error)
{
    const char *const cases[][3] = {
        {"rate (\\d+)", "speed 5", "matched nothing; its output: speed 5"},
        {"\\d+ ops", "5 ops", "found '5 ops'"},
        {"\\S+", "nan", "found 'nan'"},
        {"\\S+", "-4", "found '-4'"},
        {"\\S+", "1,5", "found '1,5'"},
        {"rate ([0-9.]+)", "rate 1.2e+06", "exponent"},
        {"([0-9.]+) ops", "1.2e+06 ops", "exponent"},
        {"rate ([0-9.]+)", "rate 1,990.7", "a comma"},
        {"rate.*([0-9.]+) ops", "rate 2001 ops", "longer number"},
        {"rate.*?([0-9.]+) ops", "rate 1,270 ops", "longer number"},
        {"([0-9.]+)s", "1m10.5s", "longer number"},
        {"([0-9.]+) s", "1:10.00 s", "a colon"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_contains(expect(2, ONE "--metric '%s' -- echo %s", cases[i][0], cases[i][1])->err,
                        cases[i][2]);
    assert_contains(
        expect(
            2,
            "scalefit compare --exec -t 1 --metric '[0-9.]+' 'echo 900 Mbit/s' 'echo 1.1 Gbit/s'")
            ->err,
        "one unit");
    const char *const sound[][2] = {
        {"=([0-9.]+)", "IOPS=12.9k,"}, {"=(\\S+)", "IOPS=12.9k"}, {"^(\\d+),", "12900,5"}};
    for (size_t i = 0; i < G_N_ELEMENTS(sound); i++)
        assert_close(
            number_at(
                expect(0, ONE "--json --metric '%s' -- echo %s", sound[i][0], sound[i][1])->json,
                "series.0.points.0.throughput.value"),
            12900, 1e-6);
}

TEST(bad_usage_is_refused)
{
    expect_refusal("no command", ONE);
    expect_refusal("no such command", ONE "no-such-program {n}");
    expect_refusal("not an executable", "touch plain; " ONE "./plain");
    expect_refusal("quotes", ONE "\"echo 'a\"");
    expect_refusal("--metric", ONE "--metric '(' true");
    expect_refusal("needs --metric", ONE "--metric-time ms true");
    expect_refusal("--no-pin", THREE "--placement spread true");
    expect_refusal("--oversubscribe", EXEC "--threads 8192 true");
    expect(2, ONE "--shell no-such-program");
    /* Under qemu-user posix_spawn cannot tell, and the child ends with status 127. */
    char *missing[] = {"./no-such-program", NULL};
    bool told = posix_spawn(NULL, missing[0], NULL, NULL, missing, missing + 1) != 0;
    expect(told ? 2 : 4, ONE "./no-such-program-{n}");
}

TEST(processor_time_is_kept_and_read_back)
{
    const char *const path = "series.0.points.0.trials.0.user_seconds";
    double user_s = number_at(expect(0, ONE "--shell 'seq 5000000 | cksum'")->json, path);
    assert_true(user_s > 0);
    assert_close(number_at(expect(0, "scalefit fit out.json --json")->json, path), user_s, 0);
}

TEST(a_plan_knows_its_duration_only_with_a_budget)
{
    json_t *plan = expect(0, "scalefit exec --plan --json -- true")->json;
    assert_true(json_is_null(json_at(plan, "estimated_seconds")));
    plan = expect(0, "scalefit exec --plan --json --budget 9s -- true")->json;
    assert_close(number_at(plan, "estimated_seconds"), 9, 0);
    expect_refusal("--precision", "scalefit exec --plan --precision high -- true");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_size_reaches_arguments_and_environment),
        cmocka_unit_test(a_command_is_confined_to_its_planned_cpus),
        cmocka_unit_test(no_shell_is_used_unless_asked),
        cmocka_unit_test(prepare_and_warm_up_come_before_the_runs),
        cmocka_unit_test(a_metric_is_the_last_match),
        cmocka_unit_test(a_metric_that_is_no_figure_is_an_error),
        cmocka_unit_test(bad_usage_is_refused),
        cmocka_unit_test(processor_time_is_kept_and_read_back),
        cmocka_unit_test(a_plan_knows_its_duration_only_with_a_budget),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
