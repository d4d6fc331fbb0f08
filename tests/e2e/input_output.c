#include "support/program.h"

static const char TIMES[] = "cores,time_ms\n1,1000\n2,550\n4,325\n8,212.5\n16,OOM\n";

TEST(it_says_how_it_read_and_reads_its_own_json_back)
{
    write_file("t.csv", TIMES);
    const Outcome *outcome = expect(0, "scalefit fit - --json < t.csv | tee t.json");
    assert_contains(outcome->err, "N is 'cores'; 'time_ms' is the time of the whole job (lower");
    assert_contains(text_at(outcome->json, "read_as"), "lower is better");
    assert_true(json_is_true(json_at(outcome->json, "series.0.timed")));
    assert_close(number_at(outcome->json, "series.0.points.0.throughput.value"), 1, 1e-12);
    expect(0, "scalefit fit t.json --json | cmp - t.json");
    outcome = expect(0, "scalefit fit t.json --weak --json");
    assert_close(number_at(outcome->json, "series.0.points.1.throughput.value"), 2 / 0.55, 1e-9);
}

TEST(what_is_unclear_or_too_large_gets_one_line)
{
    write_file("v.csv", "n,value\n1,10\n2,6\n");
    expect_refusal("v.csv:1: cannot tell what was measured", "scalefit fit v.csv");
    expect_refusal("only one of", "scalefit fit v.csv --time value --throughput value");
    expect(0, "scalefit fit v.csv --time value");
    expect_refusal("limit of 256", "truncate -s 257M big.csv && scalefit fit big.csv");
}

TEST(exports_hold_failures_predictions_and_sizing)
{
    write_file("t.csv", TIMES);
    const char *csv = expect(0, "scalefit fit t.csv --predict 12 --csv - --markdown t.md")->out;
    assert_true(g_str_has_prefix(csv, "series,kind,n,throughput,"));
    assert_contains(csv, "\ntime_ms,measured,1,1,,,1,");
    assert_contains(csv, "\ntime_ms,failed,16,,");
    assert_contains(csv, "\ntime_ms,predicted,12,5.");
    expect(0, "scalefit fit t.csv --predict 12 --csv - | awk -F, 'NF != 34 { exit 1 }'");
    const char *markdown = expect(0, "cat t.md")->out;
    assert_contains(markdown, "\n## time\\_ms\n\n| N |");
    assert_contains(markdown, "N = 16 failed: OOM");
    assert_contains(markdown, "Predictions");
    assert_contains(markdown, "Measure N");
}

TEST(users_text_stays_text)
{
    write_file("x.csv", "name,n,tps\n\"</script><b>x&\"\" | `a`\",1,1\n"
                        "\"</script><b>x&\"\" | `a`\",2,2\n=$(touch ran),1,1\n=$(touch ran),2,2\n");
    const char *csv = expect(0, "scalefit fit x.csv --csv -")->out;
    assert_contains(csv, "\n\"</script><b>x&\"\" | `a`\",measured,");
    assert_contains(csv, "\n\"'=$(touch ran)\",measured,");
    assert_contains(expect(0, "scalefit fit x.csv --markdown -")->out,
                    "## &lt;/script&gt;&lt;b&gt;x&amp;\" \\| \\`a\\`\n");
    expect(0, "test ! -e ran");
}

TEST(paths_are_checked_first_and_the_input_is_spared)
{
    write_file("t.csv", TIMES);
    expect_refusal("is the input", "scalefit fit t.csv --csv ./t.csv");
    expect_refusal("is the input", "scalefit fit - --csv t.csv < t.csv");
    expect_refusal("another option", "scalefit fit t.csv --csv out --markdown out");
    expect_refusal("standard output", "scalefit fit t.csv --csv - --json");
    expect_refusal("--csv: cannot write", "scalefit run shared-nothing --csv missing/out.csv");
    assert_string_equal(expect(0, "cat t.csv")->out, TIMES);
}

TEST(garbage_in_a_part_that_is_not_read_is_refused)
{
    const char *const parts[] = {"findings", "fit", "regimes", "sizing", "predictions", "novel"};
    const char *const garbage[] = {"[what is this]", "{\"a\" 1}", "[,]", "[{]}", "[\"\\x\"]"};
    const char *const file = "echo '{\"format\": \"scalefit-result\", \"version\": 1, \"series\": "
                             "[{\"name\": \"a\", \"points\": [{\"n\": 1, \"speedup\": {}, "
                             "\"trials\": [{\"throughput\": 1}]}], \"PART\": []}]}' | ";
    expect(0, "%s scalefit fit -", file);
    for (size_t i = 0; i < G_N_ELEMENTS(parts) * G_N_ELEMENTS(garbage); i++) {
        g_autoptr(GString) text = g_string_new(file);
        g_string_replace(text, "PART", parts[i / G_N_ELEMENTS(garbage)], 1);
        g_string_replace(text, "[]", garbage[i % G_N_ELEMENTS(garbage)], 1);
        expect_refusal("standard input:1: the JSON is malformed", "%s scalefit fit -", text->str);
    }
    expect_refusal("malformed", "%s sed 's/{}/{oops}/' | scalefit fit -", file);
    expect_refusal("series[0].findings[0]: expected an object, found 7",
                   "%s sed 's/PART\": ../findings\": [7]/' | scalefit fit -", file);
}

TEST(a_flood_of_empty_objects_is_refused)
{
    const char *const flood = "yes '{},' | head -n 2000001; echo '{}]}'";
    expect_refusal("too many objects", "{ echo '{\"results\": ['; %s; } | scalefit fit -", flood);
    expect_refusal(
        "too many objects",
        "{ echo '{\"format\": \"scalefit-result\", \"series\": ['; %s; } | scalefit fit -", flood);
}

TEST(a_lack_of_memory_is_named)
{
    /* Sanitizers and emulators need more address space than this just to start. */
    if (shell("ulimit -v 100000; scalefit --version")->status != 0)
        skip();
    expect(0, "{ echo n,tps; seq 2000000 | sed 's/$/,1.5/'; } > rows.csv; "
              "{ echo '['; yes '{},' | head -n 1000000; echo '{}]'; } > objects.json");
    expect_refusal("out of memory; 'ulimit -v'", "ulimit -v 100000; scalefit fit rows.csv");
    expect_refusal("out of memory; 'ulimit -v'", "ulimit -v 100000; scalefit fit objects.json");
}

/* One worker has 75% of the work, and none of it is serial. */
TEST(an_uneven_split_is_not_called_serial)
{
    write_file("split.csv", "n,time_ms\n1,100\n2,75\n4,62.5\n8,56.25\n");
    const char *const options[] = {"", "--markdown -", "--html -"};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        const char *text = expect(0, "scalefit fit split.csv %s", options[i])->out;
        assert_contains(text, "Time: as if 50");
        assert_lacks(text, " is serial");
    }
}

TEST(cache_misses_come_with_their_meaning)
{
    const char *const path = SOURCE_DIR "/tests/fixtures/v1/run.json";
    assert_lacks(expect(0, "scalefit fit %s --markdown -", path)->out, "on Arm");
    assert_contains(
        expect(0, "sed 's/misses\": null/misses\": 9/' %s | scalefit fit - --markdown -", path)
            ->out,
        "the L1 data cache on Arm");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_says_how_it_read_and_reads_its_own_json_back),
        cmocka_unit_test(what_is_unclear_or_too_large_gets_one_line),
        cmocka_unit_test(exports_hold_failures_predictions_and_sizing),
        cmocka_unit_test(users_text_stays_text),
        cmocka_unit_test(paths_are_checked_first_and_the_input_is_spared),
        cmocka_unit_test(garbage_in_a_part_that_is_not_read_is_refused),
        cmocka_unit_test(a_flood_of_empty_objects_is_refused),
        cmocka_unit_test(a_lack_of_memory_is_named),
        cmocka_unit_test(an_uneven_split_is_not_called_serial),
        cmocka_unit_test(cache_misses_come_with_their_meaning),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
