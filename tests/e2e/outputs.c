/* Every command, with an output that is closed or cannot be written. */
#include "support/program.h"

#include <string.h>

#define SAMPLE SOURCE_DIR "/results/sample.json"

/* Leaves descriptor 4 open on a pipe that has no reader. */
#define CLOSED_PIPE "rm -rf pipe results; mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; "

/* The last keeps to its budget even if a busy machine lets it measure nothing. */
static const char *const MEASURING[] = {
    "run shared-nothing -t 1 --budget 50ms",
    "compare mutex mutex -t 1 --threshold 100% --budget 200ms",
    "exec -t 1 true --budget 50ms",
    "demo amdahl --precision 50% --budget 30s",
    "survey --budget 1s",
};

TEST(a_closed_pipe_is_quiet)
{
    const char *const commands[] = {
        "--help",
        "run --help",
        "list",
        "demo",
        "run --plan",
        "survey --plan --json",
        "machine --topology pu:4",
        "law amdahl --serial 5% --n 1..1000",
        "fit " SAMPLE,
        "fit " SAMPLE " --json",
        "fit " SAMPLE " --csv /dev/stdout",
        "report " SAMPLE " -o -",
    };
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(commands); i++) {
        const Outcome *outcome = expect(0, CLOSED_PIPE "%s scalefit %s >&4",
                                        i % 2 ? "trap '' PIPE;" : "", commands[i / 2]);
        assert_string_equal(outcome->err, "");
    }
}

TEST(a_closed_pipe_loses_no_measurement)
{
    for (size_t i = 0; i + 1 < G_N_ELEMENTS(MEASURING); i++) {
        int status = shell(CLOSED_PIPE "scalefit %s >&4 2>&4", MEASURING[i])->status;
        assert_true(status == 0 || status == 3);
        expect(0, "scalefit fit results/*.json");
    }
    expect(0, CLOSED_PIPE "scalefit %s -o /dev/stdout >&4", MEASURING[0]);
    expect(0, "scalefit fit results/*.json");
}

TEST(an_output_that_cannot_be_written_is_found_before_measuring)
{
    const char *const options[] = {"output", "csv", "markdown", "html", "junit"};
    write_file("file", "");
    for (size_t i = 0; i < G_N_ELEMENTS(MEASURING); i++) {
        g_autofree char *help = g_strdup(expect(0, "scalefit %s --help", MEASURING[i])->out);
        for (size_t j = 0; j < G_N_ELEMENTS(options); j++) {
            g_autofree char *row = g_strdup_printf("--%s FILE", options[j]);
            if (strstr(help, row))
                expect_refusal("cannot write 'file/out'",
                               "rm -rf results; scalefit %s --%s file/out", MEASURING[i],
                               options[j]);
            expect(1, "test -e results");
        }
    }
}

TEST(reading_runs_nothing_that_a_file_names)
{
    write_file("trap.c", "");
    write_file(
        "named.json",
        "{\"format\": \"scalefit-result\", \"version\": 1, \"command\": \"touch ran\", \"series\": "
        "[{\"name\": \"trap.c\", \"params\": {\"lock\": \"trap.c\"}, \"points\": "
        "[{\"n\": 1, \"trials\": [{\"throughput\": 1}]}]}]}");
    expect(0,
           "export CC='touch ran --'; scalefit fit named.json && scalefit report named.json -o -");
    expect(3, "CC='touch ran --' scalefit compare named.json named.json");
    expect(1, "test -e ran");
}

TEST(only_a_closed_standard_output_is_an_error)
{
    expect_refusal("standard output is closed", "scalefit %s >&-", MEASURING[0]);
    assert_contains(expect(0, "scalefit %s <&- 2>&-", MEASURING[0])->out, "ops/s");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_output_that_cannot_be_written_is_found_before_measuring),
        cmocka_unit_test(a_closed_pipe_is_quiet),
        cmocka_unit_test(a_closed_pipe_loses_no_measurement),
        cmocka_unit_test(reading_runs_nothing_that_a_file_names),
        cmocka_unit_test(only_a_closed_standard_output_is_an_error),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
