/* Signals and full disks: what was measured is kept, and an older result is never damaged. */
#include "support/program.h"

#define SAMPLE SOURCE_DIR "/results/sample.json"
#define BRIEF "scalefit run shared-nothing --threads 1 --budget 50ms "
#define FRESH "rm -f out.*; "
#define OLDER FRESH "cat " SAMPLE " > out.json; "

/* Starts a run that would not end by itself, and waits for its checkpoint. */
#define ENDLESS(options, checkpoint)                                                               \
    "scalefit run shared-nothing --threads 1 --precision 0 --budget 5m -o out.json " options " & " \
    "while [ ! -e " checkpoint " ] && kill -0 $!; do sleep 0.1; done; "

static void assert_interrupted(const char *path)
{
    json_t *result = expect(0, "scalefit fit %s --json", path)->json;
    assert_true(json_is_true(json_at(result, "interrupted")));
    assert_true(number_at(result, "series.0.points.0.throughput.value") > 0);
}

TEST(ctrl_c_saves_what_was_measured)
{
    expect(130, FRESH ENDLESS("", "out.json.partial") "kill -INT $!; wait $!");
    expect(0, "test ! -e out.json.partial");
    assert_interrupted("out.json");
    assert_no_process_left();
}

TEST(ctrl_c_keeps_earlier_files_and_says_where_the_new_ones_are)
{
    expect(0, OLDER "scalefit fit out.json --csv out.csv --html out.html && cp out.csv was.csv && "
                    "cp out.html was.html && cp out.json out.json.partial");
    const Outcome *outcome = expect(130, ENDLESS("--csv out.csv --html out.html --markdown out.md",
                                                 "out.json-2.partial") "kill -INT $!; wait $!");
    assert_contains(outcome->err, "Kept out.json as it was");
    assert_contains(outcome->err, "is in out.json-2.partial\n");
    assert_contains(outcome->err, "is in out.csv.partial\n");
    assert_interrupted("out.json-2.partial");
    expect(0,
           "cmp out.json " SAMPLE " && cmp out.json.partial " SAMPLE " && cmp out.csv was.csv && "
           "cmp out.html was.html && grep -q Interrupted out.html.partial && "
           "grep -q Interrupted out.md");
    expect(0, BRIEF "-o out.json && cmp out.json.partial " SAMPLE " && ! cmp out.json " SAMPLE);
}

TEST(a_failure_is_an_answer_and_replaces_the_earlier_result)
{
    const char *const options = "--no-pin --threads 1,2 --budget 50ms -o out.json";
    expect(4, OLDER "scalefit exec %s -- test {n} = 1", options);
    expect(0, "grep -q 'status 1' out.json && test ! -e out.json.partial");
    expect(4, "scalefit compare %s --exec true false", options);
    assert_string_equal(text_at(expect(0, "cat out.json")->json, "verdict"), "failed");
}

TEST(kill_9_leaves_the_older_file_and_a_checkpoint)
{
    expect(137, OLDER ENDLESS("", "out.json.partial") "kill -KILL $!; wait $!");
    assert_no_process_left();
    expect(0, "cmp out.json " SAMPLE);
    assert_interrupted("out.json.partial");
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
    const Outcome *outcome = expect(2, OLDER "ulimit -f 1; %s -o out.json", run);
    assert_contains(outcome->out, "ops/s");
    expect(0, "cmp out.json " SAMPLE);
    expect_refusal("standard output", "scalefit list > /dev/full");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ctrl_c_saves_what_was_measured),
        cmocka_unit_test(ctrl_c_keeps_earlier_files_and_says_where_the_new_ones_are),
        cmocka_unit_test(a_failure_is_an_answer_and_replaces_the_earlier_result),
        cmocka_unit_test(kill_9_leaves_the_older_file_and_a_checkpoint),
        cmocka_unit_test(a_hung_worker_does_not_outlast_a_signal),
        cmocka_unit_test(a_compiler_and_its_folder_do_not_outlast_a_signal),
        cmocka_unit_test(a_full_disk_loses_nothing),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
