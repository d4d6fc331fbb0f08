#include "support/program.h"

#define SAMPLE "'" SOURCE_DIR "/results/sample.json'"

static const char CURVE[] = "n,throughput\n1,100\n2,180\n4,300\n8,420\n16,450\n32,380\n";

TEST(a_result_becomes_one_page_that_refers_to_nothing_else)
{
    expect(0, "scalefit report " SAMPLE " -o page.html");
    const char *html = expect(0, "cat page.html")->out;
    assert_contains(html, "<h2 id=\"section-1\">Conclusions</h2>");
    assert_contains(html, "To measure it again");
    assert_false(g_regex_match_simple("(src=|href=\"(?!#|data:)|url\\(|@import)", html, 0, 0));
}

TEST(without_a_name_no_page_is_replaced)
{
    write_file("curve.csv", CURVE);
    write_file("report.html", "mine");
    const Outcome *outcome = expect(0, "scalefit report curve.csv --json");
    assert_contains(text_at(outcome->json, "html"), "report-2.html");
    assert_string_equal(expect(0, "cat report.html")->out, "mine");
    assert_contains(expect(0, "scalefit report - -o - < curve.csv")->out, "standard input");
}

TEST(files_of_one_name_are_told_apart_by_their_folders)
{
    write_file("curve.csv", CURVE);
    expect(0, "mkdir old new && cp curve.csv old && cp curve.csv new");
    const char *html = expect(0, "scalefit report old/curve.csv new/curve.csv -o -")->out;
    assert_contains(html, ">old/curve</text>");
    assert_contains(html, ">new/curve</text>");
    assert_contains(html, "do not name their unit");
}

TEST(charts_are_saved_under_names_that_stay_in_their_folder)
{
    write_file("named.csv", "name,n,throughput\n../../up,1,1\n../../up,2,2\nb,1,1\nb,2,3\n");
    const Outcome *outcome =
        expect(0, "scalefit report named.csv --group name --series up --svg new/charts --json");
    assert_true(json_is_null(json_at(outcome->json, "html")));
    assert_string_equal(text_at(outcome->json, "svg.0"), "new/charts/01-throughput-up.svg");
    assert_contains(expect(0, "cat new/charts/01-*")->out, ">../../up</text>");
}

TEST(other_commands_write_the_page_too)
{
    write_file("curve.csv", CURVE);
    const char *html = expect(0, "scalefit fit curve.csv --predict 512 --html -")->out;
    assert_contains(html, "Predictions");
    assert_contains(html, ">512</text>");

    expect(0, "scalefit run shared-nothing --threads 1 --budget 1s -o run.json --html run.html");
    assert_contains(expect(0, "cat run.html")->out, "Throughput: shared-nothing");
}

TEST(bad_requests_are_refused_and_lose_nothing)
{
    write_file("curve.csv", CURVE);
    expect(0, "scalefit report " SAMPLE " --title Kept -o kept.html && cp kept.html was.html");
    expect_refusal("one or more files", "scalefit report -o kept.html");
    expect_refusal("missing.json", "scalefit report " SAMPLE " missing.json -o kept.html");
    expect_refusal("no series has 'zzz'", "scalefit report " SAMPLE " --series zzz -o kept.html");
    expect_refusal("would be lost", "scalefit report curve.csv -o ./curve.csv");
    expect_refusal("nowhere", "scalefit report curve.csv -o nowhere/page.html");
    expect_refusal("kept.html", "scalefit report curve.csv --svg kept.html");
    expect_refusal("standard output", "scalefit report curve.csv -o - --json");
    expect(0, "cmp kept.html was.html");
    assert_string_equal(expect(0, "cat curve.csv")->out, CURVE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_result_becomes_one_page_that_refers_to_nothing_else),
        cmocka_unit_test(without_a_name_no_page_is_replaced),
        cmocka_unit_test(files_of_one_name_are_told_apart_by_their_folders),
        cmocka_unit_test(charts_are_saved_under_names_that_stay_in_their_folder),
        cmocka_unit_test(other_commands_write_the_page_too),
        cmocka_unit_test(bad_requests_are_refused_and_lose_nothing),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
