#include "report/chart.h"
#include "report/grid.h"
#include "report/interval.h"
#include "support/check.h"

static const SfStyle NARROW = {.columns = 40};

TEST(printable_text_cannot_steer_a_terminal)
{
    g_autofree char *text = sf_printable("a\033[2J\xC2\x9B\n\xff σ");
    assert_string_equal(text, "a?[2J? \uFFFD σ");
    assert_int_equal(sf_text_width("表e\u0301"), 3);
}

TEST(wrapping_indents_and_keeps_equations_whole)
{
    g_autoptr(GString) out = g_string_new(NULL);
    sf_append_wrapped(out, NARROW, SF_INK_STRONG, "- ",
                      "Throughput is at its highest when N = 128.");
    assert_string_equal(out->str, "- Throughput is at its highest when\n  N = 128.\n");
}

TEST(a_grid_aligns_and_drops_empty_and_spare_columns)
{
    static const SfColumn columns[] = {{"N", SF_COLUMN_NUMBER, 0},
                                       {NULL, SF_COLUMN_DETAIL, 0},
                                       {"empty", SF_COLUMN_NUMBER, 0},
                                       {"name", SF_COLUMN_TEXT, 0},
                                       {"a heading with no room at all", SF_COLUMN_TEXT, 1}};
    static const char *const cells[] = {"1", "±0.1", "", "表", "x", "128", "", "", "b", "y"};
    g_autoptr(SfGrid) grid = sf_grid_new(columns, G_N_ELEMENTS(columns));
    for (size_t i = 0; i < G_N_ELEMENTS(cells); i++)
        sf_grid_add(grid, SF_INK_PLAIN, cells[i]);
    g_autoptr(GString) out = g_string_new(NULL);
    sf_append_grid(out, NARROW, 1, grid);
    assert_string_equal(out->str, "        N   name\n"
                                  "   1 ±0.1   表\n"
                                  " 128        b\n");
}

TEST(intervals_are_never_shown_narrower_than_they_are)
{
    assert_string_equal(sf_interval_of_number((SfEstimate){1.99, 1.989, 1.991}).text, "±0.01");
    assert_string_equal(sf_interval_of_number((SfEstimate){2, 1.9, 2.1}).text, "±0.10");
    assert_string_equal(sf_interval_of_number((SfEstimate){2, 1, 4}).text, "(1.00 to 4.00)");
    assert_string_equal(sf_interval_of_number((SfEstimate){2, 1, INFINITY}).text,
                        "(at least 1.00)");
    assert_string_equal(sf_interval_of_number((SfEstimate){1, 1, 1}).text, "");
    assert_string_equal(sf_interval_of_number((SfEstimate){2, NAN, NAN}).text, "");
    assert_string_equal(sf_interval_of_percent((SfEstimate){0.2, 0.1959, 0.2041}).text, "±0.5");
    assert_string_equal(sf_interval_of_metric((SfEstimate){2e6, 1.98e6, 2.02e6}).text, "±1.0%");
}

static double identity(G_GNUC_UNUSED const void *context, double n)
{
    return n;
}

static char *draw(const SfChartPoint *points, size_t count)
{
    SfChart chart = {"measured", points, count, .reference = {"ideal", identity, NULL}};
    GString *out = g_string_new(NULL);
    sf_append_chart(out, NARROW, 0, &chart);
    return g_string_free(out, FALSE);
}

TEST(few_sizes_give_bars_in_proportion)
{
    static const SfChartPoint points[] = {{1, 1}, {3, 2}};
    g_autofree char *none = draw(points, 1);
    assert_string_equal(none, "");
    g_autofree char *bars = draw(points, 2);
    assert_string_equal(bars, "N=1 ■■■■■■■■■\nN=3 ■■■■■■■■■■■■■■■■■■········· ideal\n");
}

TEST(a_plot_puts_points_at_their_height_and_chooses_its_axis)
{
    static const SfChartPoint doubling[] = {{1, 1}, {4, 3}, {16, 6}, {64, 8}};
    g_autofree char *log_plot = draw(doubling, 4);
    assert_contains(log_plot, "log N");
    assert_contains(log_plot, "6.00 ┤");
    g_auto(GStrv) lines = g_strsplit(log_plot, "\n", -1);
    assert_true(g_str_has_suffix(lines[4], "●"));
    assert_contains(lines[10], "│●");

    static const SfChartPoint even[] = {{1, 1}, {20, 3}, {40, 6}, {60, 8}};
    g_autofree char *linear_plot = draw(even, 4);
    assert_lacks(linear_plot, "log N");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(printable_text_cannot_steer_a_terminal),
        cmocka_unit_test(wrapping_indents_and_keeps_equations_whole),
        cmocka_unit_test(a_grid_aligns_and_drops_empty_and_spare_columns),
        cmocka_unit_test(intervals_are_never_shown_narrower_than_they_are),
        cmocka_unit_test(few_sizes_give_bars_in_proportion),
        cmocka_unit_test(a_plot_puts_points_at_their_height_and_chooses_its_axis),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
