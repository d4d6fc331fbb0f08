#include "data/json.h"
#include "data/result_json.h"
#include "reading.h"

enum {
    SERIES = 3,
    SIZES = 6,
    ROWS = SERIES * SIZES,
};

static int compare_names(const void *a, const void *b)
{
    return strcmp((*(SfSeries *const *)a)->name, (*(SfSeries *const *)b)->name);
}

static char *read_sorted(const char *text)
{
    g_autoptr(SfResult) result = sf_import(text, strlen(text), "f", &(SfImportOptions){0}, NULL);
    if (!result) {
        fail_msg("refused: %s", text);
        return NULL;
    }
    g_ptr_array_sort(result->series, compare_names);
    return summarise(result);
}

static char *write_table(const double *values, const int *order, const char *separator, bool comma)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "lock%sthreads%stime_ms\n", separator, separator);
    for (int i = 0; i < ROWS; i++)
        g_string_append_printf(text, "%c%s%d%s%.2f\n", 'p' + order[i] / SIZES, separator,
                               1 << order[i] % SIZES, separator, values[order[i]]);
    if (comma)
        g_strdelimit(text->str, ".", ',');
    return g_string_free(text, FALSE);
}

TEST(neither_row_order_nor_separator_matters)
{
    static const char *const separators[] = {",", ", ", ";", "\t", " ", "    ", " | "};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 100; round++) {
        double values[ROWS];
        int order[ROWS];
        for (int i = 0; i < ROWS; i++) {
            values[i] = pow(10, g_rand_double_range(random, -1, 6));
            order[i] = i;
        }
        g_autofree char *plain = write_table(values, order, ",", false);
        g_autofree char *expected = read_sorted(plain);
        for (size_t s = 0; s < G_N_ELEMENTS(separators); s++) {
            for (int i = 1; i < ROWS; i++) {
                int other = g_rand_int_range(random, 0, i + 1);
                int kept = order[i];
                order[i] = order[other];
                order[other] = kept;
            }
            bool comma = *separators[s] != ',' && g_rand_boolean(random);
            g_autofree char *text = write_table(values, order, separators[s], comma);
            g_autofree char *found = read_sorted(text);
            assert_string_equal(found, expected);
        }
    }
}

TEST(damaged_input_gives_a_result_or_an_error_that_names_the_file)
{
    static const char *const samples[] = {
        "Time in ms\n# c\nlock,n,a,run\n\"x\",1,1.5 ± 2,1\nx,2,OOM,1\n\ny,1,\"1,234\",2\ny,2,3,2\n",
        "| cmd | Mean [s] |\n|-|-|\n| `z -p 1` | 1m2s |\n| `z -p 2` | 0:30 |\n",
        "threads  1  2  4\ntps (a)  3  5  9\ntps (b)     4  8\n",
        "pkg: x\nBenchmarkA 9 100 ns/op\nBenchmarkA-2 9 50 ns/op\n--- FAIL: BenchmarkA-4\n",
        "{\"results\":[{\"command\":\"z 1\",\"times\":[1],\"parameters\":{\"n\":\"1\"}},"
        "{\"command\":\"z 2\",\"mean\":1,\"parameters\":{\"n\":\"2\"}}]}",
        "{\"format\":\"scalefit-result\",\"version\":1,\"series\":[{\"name\":\"a\",\"points\":[{"
        "\"n\":1,\"speedup\":{},\"trials\":[{\"throughput\":1},{\"throughput\":2}]}]}]}"};
    static const char noise[] = "\n\n\t ,;|\"#([{}]\\-.019ex:/";
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (size_t round = 0; round < 12000; round++) {
        g_autoptr(GString) text = g_string_new(samples[round % G_N_ELEMENTS(samples)]);
        for (int edits = g_rand_int_range(random, 1, 6); edits > 0 && text->len; edits--) {
            int at = g_rand_int_range(random, 0, (int)text->len);
            int cut = g_rand_int_range(random, 0, 12);
            g_string_erase(text, at, MIN(cut, (int)text->len - at));
            g_string_insert_c(text, at, noise[g_rand_int_range(random, 0, sizeof noise - 1)]);
        }
        g_autoptr(GError) error = NULL;
        g_autoptr(SfResult) result =
            sf_import(text->str, text->len, "f", &(SfImportOptions){0}, &error);
        assert_true(result ? !error : error && g_str_has_prefix(error->message, "f:"));
    }
}

TEST(a_result_reads_the_same_trial_by_trial)
{
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(SOURCE_DIR "/results/sample.json", &text, NULL, NULL));
    g_autoptr(json_t) document = json_loads(text, 0, NULL);
    g_autoptr(SfResult) whole = sf_result_from_json(document, "f", NULL);
    g_autoptr(SfResult) streamed = sf_result_from_text(text, strlen(text), "f", NULL);
    assert_non_null(streamed);
    g_autofree char *expected = sf_result_to_text(whole);
    g_autofree char *found = sf_result_to_text(streamed);
    assert_string_equal(found, expected);
}

static char *outcome_of_rows(const char *header, int count, void (*row)(GString *, int))
{
    g_autoptr(GString) text = g_string_new(header);
    for (int i = 0; i < count; i++)
        row(text, i);
    return outcome_of(text->str, &(SfImportOptions){0});
}

static void blank_row(GString *text, G_GNUC_UNUSED int index)
{
    g_string_append_c(text, '\n');
}

static void extra_cell(GString *text, G_GNUC_UNUSED int index)
{
    g_string_append(text, ",1");
}

static void new_series(GString *text, int index)
{
    g_string_append_printf(text, "s%d,1,1\ns%d,2,2\n", index, index);
}

static void new_size(GString *text, int index)
{
    g_string_append_printf(text, "%d,1\n", SF_MOST_EXACT_SIZES + 1 - index);
}

TEST(limits_are_stated_and_kept)
{
    g_autofree char *lines = outcome_of_rows("n,tps\n", SF_MOST_ROWS, blank_row);
    g_autofree char *columns = outcome_of_rows("1", SF_MOST_COLUMNS, extra_cell);
    g_autofree char *series = outcome_of_rows("name,n,tps\n", SF_MOST_SERIES + 1, new_series);
    g_autofree char *sizes = outcome_of_rows("n,tps\n", SF_MOST_EXACT_SIZES + 1, new_size);
    assert_contains(lines, "limit of 5000000 lines");
    assert_contains(columns, "limit of 20000 columns");
    assert_contains(series, "limit of 100000 series");
    assert_contains(sizes, " 9999=1 10000=1,1,1,1,1,1 10010=1,");
}

TEST(text_that_is_not_utf8_is_refused_at_its_line)
{
    GError *binary = NULL;
    assert_null(sf_import("\0\1", 2, "f", &(SfImportOptions){0}, &binary));
    assert_error(binary, "f:1: this is not UTF-8");
    g_autofree char *outcome = outcome_of("n,time\n1,5\n2,3 \xB5s\n", &(SfImportOptions){0});
    assert_contains(outcome, "f:3: this is not UTF-8");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neither_row_order_nor_separator_matters),
        cmocka_unit_test(damaged_input_gives_a_result_or_an_error_that_names_the_file),
        cmocka_unit_test(a_result_reads_the_same_trial_by_trial),
        cmocka_unit_test(limits_are_stated_and_kept),
        cmocka_unit_test(text_that_is_not_utf8_is_refused_at_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
