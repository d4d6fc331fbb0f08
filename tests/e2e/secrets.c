/* A secret reaches the command that is run, and nothing that is saved or shown. */
#include "support/program.h"

#define BRIEF "--no-pin -t 1,2 --budget 50ms "
#define EXPORTS "--csv out/csv --markdown out/md --html out/html "

/* Runs a line that writes in out/. */
static void assert_masked(int status, const char *line)
{
    expect(status, "rm -rf out; mkdir out; { %s; } >out/log 2>&1", line);
    assert_string_equal(shell("grep -rl sesame out")->out, "");
    expect(0, "grep -qF '***' out/log");
}

/* It fails at N = 2, and then repeats the secret without saying what it is. */
static void write_client(void)
{
    write_file("client.sh", "[ \"$3\" = 'open sesame' ] || exit 9\n"
                            "[ \"$1\" = 1 ] || { echo \"denied: $3\" >&2; exit 1; }\n");
}

TEST(exec_runs_the_command_as_given_and_shows_it_masked)
{
    write_client();
    assert_masked(4, "scalefit exec " BRIEF EXPORTS "-o out/json --prepare 'true --token=sesame2' "
                     "-- sh client.sh {n} --password 'open sesame'");
    json_t *series = json_at(expect(0, "cat out/json")->json, "series.0");
    assert_string_equal(text_at(series, "name"), "sh client.sh {n} --password ***");
    assert_close(number_at(series, "points.0.n"), 1, 0);
    assert_contains(text_at(series, "failures.0.message"), "denied: ***");
}

TEST(a_verdict_is_masked)
{
    write_client();
    assert_masked(4, "scalefit compare " BRIEF EXPORTS "-o out/json --junit out/xml --exec "
                     "'env API_KEY=sesame3 true' \"sh client.sh {n} --password 'open sesame'\"");
}

TEST(plans_and_errors_are_masked)
{
    assert_masked(0, "scalefit exec --plan -- mysql -psesame");
    assert_masked(0, "scalefit compare --plan --json --exec 'a --token sesame' 'b x://u:sesame@h'");
    assert_masked(2, "scalefit exec 'mysql -psesame | cat'");
    assert_masked(2, "scalefit exec 'PGPASSWORD=sesame psql'");
    assert_masked(2, "scalefit exec \"mysql --password=sesame 'unclosed\"");
}

TEST(an_older_result_and_another_tools_file_are_masked)
{
    write_file("old.json",
               "{\"format\": \"scalefit-result\", \"version\": 1, \"command\": \"scalefit exec -- "
               "load --password 'open sesame'\", \"series\": [{\"name\": \"load --password open "
               "sesame\", \"params\": {\"token\": \"sesame2\"}, \"failures\": [{\"n\": 2, "
               "\"message\": \"denied: open sesame\"}], \"points\": [{\"n\": 1, \"trials\": "
               "[{\"throughput\": 1}]}]}]}");
    assert_masked(0, "scalefit fit old.json --json " EXPORTS);
    assert_masked(0, "scalefit report old.json -o - --svg out/svg");
    write_file("h.json", "{\"results\": [{\"command\": \"mysqlslap -psesame -c 1\", \"mean\": 2, "
                         "\"parameters\": {\"threads\": \"1\"}}, {\"command\": \"mysqlslap "
                         "-psesame -c 2\", \"mean\": 1, \"parameters\": {\"threads\": \"2\"}}]}");
    assert_masked(0, "scalefit fit h.json " EXPORTS);
}

TEST(checkpoints_and_a_plug_ins_keys_are_masked)
{
    write_client();
    assert_masked(0, "scalefit exec --no-pin -t 1..3 --precision 0 --budget 5m -o out/json "
                     "--prepare 'sleep 0.2' -- sh client.sh {n} --password 'open sesame' & "
                     "while [ ! -e out/json.partial ] && kill -0 $!; do sleep 0.1; done; "
                     "kill -KILL $!; grep denied out/json.partial");
    write_file("keyed.c", "#include <scalefit/workload.h>\n"
                          "static const struct scalefit_param params[] = "
                          "{{\"token\", SCALEFIT_TEXT, \"\", \"help\"}, {0}};\n"
                          "static void run(struct scalefit_worker *w, uint64_t ops) {}\n"
                          "SCALEFIT_WORKLOAD(.name = \"keyed\", .params = params, .run = run);\n");
    assert_masked(0, "scalefit run keyed.c:token=sesame --plan");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exec_runs_the_command_as_given_and_shows_it_masked),
        cmocka_unit_test(a_verdict_is_masked),
        cmocka_unit_test(plans_and_errors_are_masked),
        cmocka_unit_test(an_older_result_and_another_tools_file_are_masked),
        cmocka_unit_test(checkpoints_and_a_plug_ins_keys_are_masked),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
