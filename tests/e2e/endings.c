/* Signals and full disks: what was measured is kept, and an older result is never damaged. */
#include "support/program.h"

/* Starts a run that would not end by itself, and waits until it has measured something. */
#define ENDLESS                                                                                    \
    "echo older > out.json; rm -f out.json.partial; "                                              \
    "scalefit run shared-nothing --threads 1 --precision 0 --budget 5m -o out.json & "             \
    "while [ ! -e out.json.partial ] && kill -0 $!; do sleep 0.1; done; "

TEST(ctrl_c_saves_what_was_measured)
{
    expect(130, ENDLESS "kill -INT $!; wait $!");
    json_t *result = expect(0, "test ! -e out.json.partial && scalefit fit out.json --json")->json;
    assert_true(json_is_true(json_at(result, "interrupted")));
    assert_true(number_at(result, "series.0.points.0.throughput.value") > 0);
    assert_no_process_left();
}

TEST(kill_9_leaves_the_older_file_and_a_checkpoint)
{
    expect(137, ENDLESS "kill -KILL $!; wait $!");
    assert_no_process_left();
    assert_string_equal(expect(0, "cat out.json")->out, "older\n");
    json_t *result = expect(0, "scalefit fit out.json.partial --json")->json;
    assert_true(number_at(result, "series.0.points.0.throughput.value") > 0);
}

TEST(a_hung_worker_does_not_outlast_a_signal)
{
    const struct {
        const char *signal;
        int status;
    } cases[] = {{"TERM", 143}, {"KILL", 137}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        expect(cases[i].status,
               "scalefit run " PLUGINS "faulty.c:fault=deadlock,from=1 --timeout 5m -o hung.json & "
               "sleep 1; kill -%s $!; wait $!",
               cases[i].signal);
        assert_no_process_left();
    }
}

TEST(a_compiler_and_its_folder_do_not_outlast_a_signal)
{
    need_subreaper();
    write_file("slow-cc", "touch \"$TMPDIR/own\"; sleep 600 & touch compiling; wait\n");
    const struct {
        const char *signal;
        int status;
    } cases[] = {{"INT", 130}, {"TERM", 143}, {"KILL", 137}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const Outcome *outcome = expect(
            cases[i].status,
            "mkdir tmp; rm -f compiling; TMPDIR=$PWD/tmp CC='sh slow-cc' scalefit run " PLUGINS
            "chain.c & "
            "while [ ! -e compiling ] && kill -0 $!; do sleep 0.05; done; "
            "stat -c %%a tmp/*; kill -%s $!; wait $!",
            cases[i].signal);
        assert_string_equal(outcome->out, "700\n");
        assert_lacks(outcome->err, "scalefit:");
        assert_no_process_left();
        expect(0, "rmdir tmp");
    }
}

TEST(a_full_disk_loses_nothing)
{
    const char *const run = "scalefit run shared-nothing --threads 1 --budget 50ms";
    assert_contains(expect(2, "mkdir spare; TMPDIR=$PWD/spare %s -o /dev/full", run)->err,
                    "the result is in");
    expect(0, "scalefit fit spare/*.json");
    const Outcome *outcome = expect(2, "echo older > out.json; ulimit -f 1; %s -o out.json", run);
    assert_contains(outcome->out, "ops/s");
    assert_string_equal(expect(0, "cat out.json")->out, "older\n");
    expect_refusal("standard output", "scalefit list > /dev/full");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ctrl_c_saves_what_was_measured),
        cmocka_unit_test(kill_9_leaves_the_older_file_and_a_checkpoint),
        cmocka_unit_test(a_hung_worker_does_not_outlast_a_signal),
        cmocka_unit_test(a_compiler_and_its_folder_do_not_outlast_a_signal),
        cmocka_unit_test(a_full_disk_loses_nothing),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
