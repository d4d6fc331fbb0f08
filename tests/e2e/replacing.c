/* An output replaces only an empty file, or an earlier output of its own kind. */
#include "support/program.h"

#define FIXTURES SOURCE_DIR "/tests/fixtures/"
#define RESULT FIXTURES "v1/compare.json"
#define COMPARE "scalefit compare " RESULT " " RESULT " "
#define BRIEF "-t 1 --budget 50ms "

static const char *const OPTIONS[] = {"output", "csv", "markdown", "html", "junit"};

/* The file "out" is left as it was, and nothing is measured. */
static void assert_spared(const char *command)
{
    expect_refusal("will not replace 'out'", "rm -rf results; cp out was; %s out", command);
    expect(0, "cmp out was && test ! -e results");
}

TEST(each_kind_replaces_its_own_and_no_other)
{
    for (size_t first = 0; first < G_N_ELEMENTS(OPTIONS); first++) {
        expect(3, ": > out; " COMPARE "--%s out", OPTIONS[first]);
        for (size_t second = 0; second < G_N_ELEMENTS(OPTIONS); second++) {
            g_autofree char *command = g_strconcat(COMPARE "--", OPTIONS[second], NULL);
            if (second == first)
                expect(3, "%s out", command);
            else
                assert_spared(command);
        }
    }
}

TEST(every_command_spares_a_file_of_the_users)
{
    const char *const commands[] = {
        "run shared-nothing -o",  "run shared-nothing --csv",
        "run mutex --junit",      "exec true --markdown",
        "compare mutex mutex -o", "survey -o",
        "survey --html",          "machine -o",
        "machine --csv",          "demo amdahl -o",
        "demo amdahl --html",     "fit " RESULT " --html",
        "report " RESULT " -o",
    };
    write_file("out", "int main(void) {}\n");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autofree char *command = g_strconcat("scalefit ", commands[i], NULL);
        assert_spared(command);
    }
}

TEST(a_file_in_the_same_format_is_still_the_users)
{
    const char *const cases[][2] = {
        {"echo '{\"workloads\": [\"mutex\"]}'", "-o"},
        {"echo '{\"mine\": {\"format\": \"scalefit-result\"}}'", "-o"},
        {"cat " RESULT " " RESULT, "-o"},
        {"cat /bin/sh", "-o"},
        {"echo series,kind,n,throughput", "--csv"},
        {COMPARE "--csv - | sed 's/$/,mine/'", "--csv"},
        {"echo '## Notes'", "--markdown"},
        {"echo '# Notes'; " COMPARE "--markdown -", "--markdown"},
        {COMPARE "--markdown -; echo Notes", "--markdown"},
        {COMPARE "--markdown - | sed 's/^- Threshold/- My threshold/'", "--markdown"},
        {"echo '# Notes'; cat " FIXTURES "exports-0.1/run.md", "--markdown"},
        {"cat " FIXTURES "exports-0.1/run.md; echo Notes", "--markdown"},
        {"printf '<!DOCTYPE html>\\n<html lang=\"en\">\\n<head>\\n</head></html>\\n'", "--html"},
        {COMPARE "--junit - | sed 's/\"scalefit\"/\"pytest\"/'", "--junit"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        shell("{ %s; } > out", cases[i][0]);
        g_autofree char *command = g_strconcat(COMPARE, cases[i][1], NULL);
        assert_spared(command);
    }
}

TEST(the_first_releases_files_count_as_their_kind)
{
    expect(0, "cp -r " FIXTURES "exports-0.1 old && cp " FIXTURES "v1/*.json old && cd old && "
              "chmod -R u+w . && for f in *; do case $f in *.json) o=output;; *.md) o=markdown;; "
              "*.xml) o=junit;; *.svg) continue;; *) o=${f##*.};; esac; " COMPARE
              "--$o $f >/dev/null; [ $? = 3 ] || exit 1; done");
    expect(0, "scalefit report " FIXTURES "v1/table.json --svg old");
}

TEST(one_chart_that_is_the_users_stops_the_whole_report)
{
    expect(0, "scalefit report " RESULT " --svg charts && scalefit report " RESULT " --svg charts");
    expect_refusal("will not replace 'charts/02",
                   "rm charts/01*; echo '<svg/>' > $(ls charts/02*); "
                   "scalefit report " RESULT " --svg charts -o page.html");
    expect(0, "! ls charts/01* && test ! -e page.html");
}

TEST(a_link_is_judged_by_the_file_that_it_leads_to)
{
    expect(0, "echo mine > mine.c; ln -sf mine.c out");
    assert_spared(COMPARE "--csv");
    expect(0, "rm out");
}

TEST(an_input_is_spared_even_if_it_is_of_the_same_kind)
{
    const char *const commands[] = {
        "compare in.json in.json",    "compare --exec 'cat in.json' true", "exec 'dd if=./in.json'",
        "exec --shell 'wc <in.json'", "exec true --prepare 'cat in.json'",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        expect_refusal("is the input", "cat " RESULT " > in.json; scalefit %s -o in.json",
                       commands[i]);
    write_file("c.json", "{}");
    expect_refusal("is the input", "scalefit run --config c.json -o c.json");
}

TEST(a_file_that_appears_during_the_run_is_spared_and_the_result_is_kept)
{
    write_file("write.sh", "echo mine > late.json; echo mine > late.csv\n");
    const Outcome *outcome = expect(2, "mkdir spare; TMPDIR=$PWD/spare scalefit exec " BRIEF
                                       "-o late.json --csv late.csv -- sh write.sh");
    assert_contains(outcome->err, "will not replace 'late.json'");
    assert_contains(outcome->err, "the result is in");
    assert_string_equal(expect(0, "cat late.json late.csv")->out, "mine\nmine\n");
    expect(0, "scalefit fit spare/*.json");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_replaces_its_own_and_no_other),
        cmocka_unit_test(every_command_spares_a_file_of_the_users),
        cmocka_unit_test(a_file_in_the_same_format_is_still_the_users),
        cmocka_unit_test(the_first_releases_files_count_as_their_kind),
        cmocka_unit_test(one_chart_that_is_the_users_stops_the_whole_report),
        cmocka_unit_test(a_link_is_judged_by_the_file_that_it_leads_to),
        cmocka_unit_test(an_input_is_spared_even_if_it_is_of_the_same_kind),
        cmocka_unit_test(a_file_that_appears_during_the_run_is_spared_and_the_result_is_kept),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
