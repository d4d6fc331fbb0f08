/* Fits and sizing answers, through the command line. */
#include "support/program.h"

/* `rows` are parted by spaces. */
static void write_table(const char *column, const char *rows)
{
    g_autofree char *text = g_strdup_printf("n,%s %s ", column, rows);
    write_file("in.csv", g_strdelimit(text, " ", '\n'));
}

static json_t *fit(const char *column, const char *rows, const char *options)
{
    write_table(column, rows);
    return json_at(expect(0, "scalefit fit in.csv --json %s", options)->json, "series.0");
}

TEST(absolute_loss_agrees_with_r)
{
    json_t *series =
        fit("throughput", "1,64.9 18,995.9 36,1652.4 72,1853.2 108,1828.9 144,1775 216,1702.2",
            "--loss absolute");
    assert_close(number_at(series, "fit.alpha.value"), 0.0277285, 2e-7);
    assert_close(number_at(series, "fit.peak_n.value"), 96.52, 0.005);
    assert_true(json_is_false(json_at(series, "fit.lack_of_fit.poor")));
}

TEST(predictions_come_in_the_order_asked_with_response_times)
{
    json_t *series = fit("throughput", "1,10 2,20 4,40 8,80", "--predict 16,3 --think 40ms");
    assert_close(number_at(series, "predictions.0.throughput.value"), 160, 1e-6);
    assert_close(number_at(series, "predictions.1.throughput.value"), 30, 1e-6);
    assert_close(number_at(series, "predictions.1.response_seconds.value"), 0.06, 1e-9);
    assert_string_equal(text_at(series, "predictions.0.basis"), "extrapolated");
}

/* Amdahl's law with a serial fraction of 10%, and so a limit of 1000. */
static const char AMDAHL[] = "1,100 2,181.818 4,307.692 8,470.588 16,640";

TEST(a_target_is_met_within_the_sizes_past_them_or_never)
{
    json_t *series = fit("throughput", AMDAHL, "--target 520");
    assert_string_equal(text_at(series, "sizing.reach"), "measured");
    assert_close(number_at(series, "sizing.target_n.value"), 10, 0);
    assert_close(number_at(series, "sizing.next_n"), 10, 0);
    assert_close(number_at(fit("throughput", AMDAHL, "--target 640"), "sizing.target_n.value"), 16,
                 0);

    series = fit("throughput", AMDAHL, "--target 790");
    assert_string_equal(text_at(series, "sizing.reach"), "predicted");
    assert_close(number_at(series, "sizing.target_n.value"), 34, 0);
    assert_string_equal(text_at(fit("throughput", AMDAHL, "--target 1050"), "sizing.reach"),
                        "unlikely");
    series = fit("throughput", AMDAHL, "--target 5000");
    assert_string_equal(text_at(series, "sizing.reach"), "never");
    assert_true(json_is_null(json_at(series, "sizing.target_n")));
    assert_contains(expect(0, "scalefit fit in.csv --target 5000")->out, "cannot be reached");
}

TEST(the_largest_efficient_size)
{
    assert_close(
        number_at(fit("throughput", AMDAHL, "--efficiency 70%"), "sizing.efficient_n.value"), 5, 0);
    json_t *linear = fit("throughput", "1,10 2,20 4,40 8,80", "--efficiency 70%");
    assert_true(json_is_null(json_at(linear, "sizing.efficient_n.value")));
    assert_true(number_at(linear, "sizing.efficient_n.low") >= 8);
}

TEST(times_split_into_serial_and_parallel_seconds)
{
    json_t *series = fit("seconds", "2,55 4,32.5 8,21.25 16,15.625", "--target 20s --predict 10");
    assert_close(number_at(series, "fit.serial_seconds.value"), 10, 1e-6);
    assert_close(number_at(series, "fit.parallel_seconds.value"), 90, 1e-6);
    assert_close(number_at(series, "sizing.target_n.value"), 9, 0);
    assert_close(number_at(series, "predictions.0.response_seconds.value"), 19, 1e-6);
    assert_close(number_at(fit("seconds", "2,55 4,32.5", ""), "fit.parallel_seconds.value"), 90,
                 1e-6);
    assert_true(json_is_null(json_at(fit("throughput", AMDAHL, ""), "fit.serial_seconds")));
}

TEST(failures_move_the_baseline_and_bound_the_answers)
{
    json_t *series =
        fit("seconds", "1,OOM 2,9 4,10 8,10.588 16,10.909 32,OOM", "--weak --efficiency 50%");
    assert_true(has_finding(series, "capacity-limit"));
    assert_close(number_at(series, "fit.gustafson_serial.value"), 0.2, 1e-3);
    assert_true(json_is_null(json_at(series, "fit.model")));
    assert_true(json_is_null(json_at(series, "fit.serial_seconds")));
    assert_close(number_at(series, "capacity_n"), 32, 0);
    assert_close(number_at(series, "sizing.efficient_n.value"), 31, 0);
    assert_close(number_at(series, "sizing.next_n"), 23, 0);
    assert_contains(text_at(series, "conclusion"), "failed at N = 32");
}

TEST(answers_agree_with_what_was_measured)
{
    json_t *series = fit("tps", "1,100 2,200 4,400 8,800 16,1600 32,3100 64,2000",
                         "--target 3000 --efficiency 90% --predict 32");
    assert_true(has_finding(series, "poor-fit"));
    assert_close(number_at(series, "predictions.0.throughput.value"), 3100, 1);
    assert_close(number_at(series, "sizing.target_n.value"), 31, 1);
    /* The law smooths this one, and stays below the target. */
    series = fit("tps", "1,10 2,17 3,28 4,30 6,44 8,41 12,60 16,47", "--target 59");
    assert_string_equal(text_at(series, "sizing.reach"), "measured");
    assert_close(number_at(series, "sizing.target_n.value"), 12, 0);
    series = fit("tps", "1,100 2,198 4,390 64,OOM", "--target 500");
    assert_close(number_at(series, "sizing.target_n.value"), 6, 0);
    series = fit("tps", "1,100 2,190 4,OOM 8,500 16,600", "--target 330");
    assert_close(number_at(series, "sizing.target_n.value"), 5, 0);
    assert_close(number_at(fit("tps", "1,100 2,190 4,340 8,0", ""), "capacity_n"), 8, 0);
    series = fit("ns/op", "1,100 2,55 4,30 8,20", "--target 10ns");
    assert_string_equal(text_at(series, "sizing.reach"), "unlikely");
    series = fit("tps", "1,100 2,230 4,500 8,1100 16,2000", "");
    assert_contains(text_at(series, "conclusion"), "better than linear");
}

TEST(goals_and_response_times_follow_the_unit)
{
    const char *rows = "1,6 2,11.5 4,21 8,34 16,40";
    json_t *series = fit("Mops/s", rows, "--target 21M --predict 8");
    assert_close(number_at(series, "sizing.target_n.value"), 4, 0);
    assert_close(number_at(series, "predictions.0.response_seconds.value"), 8 / 34e6, 1e-9);
    series = fit("MB/s", rows, "--target 21 --predict 8");
    assert_close(number_at(series, "sizing.target_n.value"), 4, 0);
    assert_true(json_is_null(json_at(series, "predictions.0.response_seconds")));
    assert_close(number_at(fit("tpm", rows, "--target 21/min"), "sizing.target_n.value"), 4, 0);
    assert_contains(expect(2, "scalefit fit in.csv --target 21")->err, "500/min or 500/s");
    assert_close(number_at(fit("tpm", rows, "--target 21tpm"), "sizing.target_n.value"), 4, 0);
    write_table("MB/s", rows);
    assert_contains(expect(2, "scalefit fit in.csv --target 1Gbps")->err, "bits");
    write_table("Mrays/s", rows);
    assert_contains(expect(2, "scalefit fit in.csv --target 21M")->err, "bare number");
    write_table("bw", "1,1GB/s 2,2GB/s");
    assert_contains(expect(2, "scalefit fit in.csv --target 4")->err, "give its prefix");
}

TEST(the_next_size_is_where_the_question_is_open)
{
    json_t *series = fit("throughput", "1,1 2,2 4,3.9 8,7.5 10,8.5 12,2.5 16,2 32,1.5", "");
    assert_close(number_at(series, "sizing.next_n"), 11, 0);
    assert_close(number_at(fit("throughput", AMDAHL, ""), "sizing.next_n"), 32, 0);
    assert_close(number_at(fit("throughput", "8,100 16,48 32,21", ""), "sizing.next_n"), 4, 0);
    series = fit("throughput", "1,60 2,120 4,220 8,400 12,440 16,490", "");
    assert_true(number_at(series, "sizing.next_n") <= 16);
}

TEST(bad_questions_are_refused)
{
    write_table("throughput", AMDAHL);
    expect_refusal("--predict", "scalefit fit in.csv --predict 0");
    expect_refusal("--predict", "scalefit fit in.csv --predict 4,,8");
    expect_refusal("--predict", "scalefit fit in.csv --predict ''");
    expect_refusal("--target", "scalefit fit in.csv --target fast");
    expect_refusal("--target", "scalefit fit in.csv --target=-5");
    assert_contains(expect(2, "scalefit fit in.csv --target 5s")->err, "give a throughput");
    expect_refusal("--efficiency", "scalefit fit in.csv --efficiency 0");
    expect_refusal("--predict", "scalefit fit in.csv --think 1s");
    write_table("seconds", "1,100 2,60");
    assert_contains(expect(2, "scalefit fit in.csv --target 30")->err, "with its unit");
}

TEST(seconds_are_stated_only_where_they_are_known)
{
    write_table("throughput", "1,10 2,20 4,40 8,80");
    const char *text = expect(0, "scalefit fit in.csv --predict 16")->out;
    assert_contains(text, "Response is N over throughput");
    assert_null(strstr(text, "100 ms"));
    write_table("req/s", "1,10 2,20 4,40 8,80");
    assert_contains(expect(0, "scalefit fit in.csv --predict 16")->out, "100 ms");
    write_table("seconds", "1,100 2,55 4,32.5");
    assert_contains(expect(0, "scalefit fit in.csv")->out, "32.5 s");
}

/* Enough for several threads to analyse them, and for the output to leave in pieces. */
TEST(many_series_come_out_whole_and_in_order)
{
    g_autoptr(GString) table = g_string_new("name,n,throughput\n");
    for (int i = 1; i <= 1000; i++)
        g_string_append_printf(table, "s%d,1,%d\ns%d,2,%d\n", i, i, i, i + 1);
    write_file("in.csv", table->str);
    json_t *all = json_at(expect(0, "scalefit fit in.csv --json")->json, "series");
    assert_int_equal(json_array_size(all), 1000);
    for (int i = 1; i <= 1000; i++)
        assert_close(number_at(json_array_get(all, i - 1), "points.1.speedup.value"), 1 + 1.0 / i,
                     1e-9);
    g_auto(GStrv) parts = g_strsplit(expect(0, "scalefit fit in.csv")->out, "\n\ns", -1);
    assert_int_equal(g_strv_length(parts), 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(absolute_loss_agrees_with_r),
        cmocka_unit_test(predictions_come_in_the_order_asked_with_response_times),
        cmocka_unit_test(a_target_is_met_within_the_sizes_past_them_or_never),
        cmocka_unit_test(the_largest_efficient_size),
        cmocka_unit_test(times_split_into_serial_and_parallel_seconds),
        cmocka_unit_test(failures_move_the_baseline_and_bound_the_answers),
        cmocka_unit_test(answers_agree_with_what_was_measured),
        cmocka_unit_test(goals_and_response_times_follow_the_unit),
        cmocka_unit_test(the_next_size_is_where_the_question_is_open),
        cmocka_unit_test(bad_questions_are_refused),
        cmocka_unit_test(seconds_are_stated_only_where_they_are_known),
        cmocka_unit_test(many_series_come_out_whole_and_in_order),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
