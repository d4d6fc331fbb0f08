#include "report/text.h"
#include "support/check.h"

#include <string.h>

static const SfStyle PLAIN = {.columns = 80};

static SfEstimate around(double value, double spread)
{
    return (SfEstimate){value, value - fabs(value) * spread, value + fabs(value) * spread * 1.5};
}

/* Sizes 1 to `count` on the USL with alpha 0.05 and beta 0.002, as if analysed. */
static SfSeries *add_series(SfResult *result, const char *name, int count, double spread)
{
    SfSeries *series = sf_result_add_series(result, name);
    for (int n = 1; n <= count; n++) {
        double speedup = n / (1 + 0.05 * (n - 1) + 0.002 * n * (n - 1));
        SfPoint *point = sf_series_point(series, n);
        point->throughput = around(1e6 * speedup, spread);
        point->speedup = around(speedup, spread);
        point->efficiency = around(speedup / n, spread);
        point->serial_fraction = n > 1 ? around(0.05 + 0.002 * n, spread) : SF_UNKNOWN;
    }
    series->analysis = sf_analysis_new();
    series->analysis->conclusion = g_strdup("It scales.");
    return series;
}

static void fit_usl(SfSeries *series)
{
    SfFit *fit = &series->analysis->fit;
    fit->model = SF_MODEL_USL;
    fit->alpha = (SfEstimate){0.05, 0.04, 0.06};
    fit->beta = around(0.002, 0.1);
    fit->gamma = around(1e6, 0.1);
    fit->peak_n = (SfEstimate){21.8, 20, INFINITY};
}

static void assert_fits(const char *text, int columns)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        assert_in_range(sf_text_width(*line), 0, columns);
        assert_false(g_str_has_suffix(*line, " "));
    }
}

TEST(the_machine_line_names_what_limits_it)
{
    SfMachine machine = {.brand = "Chip",
                         .packages = 1,
                         .cores = 4,
                         .cpus = 8,
                         .allowed_cpus = "0-7",
                         .quota_cpus = NAN};
    g_autofree char *whole = sf_text_machine(&machine, PLAIN);
    assert_string_equal(whole, "Chip, 4 cores, 8 CPUs\n");
    machine.allowed_cpus = "0-2,5";
    machine.quota_cpus = 1.5;
    g_autofree char *limited = sf_text_machine(&machine, PLAIN);
    assert_contains(limited, "confined to CPU 0-2,5, CPU quota 1.5");
}

TEST(a_series_shows_all_that_is_known)
{
    g_autoptr(SfResult) result = sf_result_new();
    SfSeries *series = add_series(result, "mutex", 8, 0.001);
    fit_usl(series);
    json_object_set_new(series->params, "hold_ns", json_integer(1500));
    json_object_set_new(series->achieved, "hold_ns", json_real(1523.4));
    series->timed_waits = series->weak = result->interrupted = true;
    sf_point_at(series, 7)->oversubscribed = true;
    sf_point_at(series, 7)->imbalance = 3;
    sf_series_fail(series, 9, "it crashed");
    sf_analysis_add_finding(series->analysis, "cliff", "It falls.");

    g_autofree char *text = sf_text_result(result, PLAIN);
    static const char *const parts[] = {
        "Interrupted",  "mutex hold=1.5us  (achieved: hold 1.52 us)",
        "Timed waits",  "Weak scaling",
        "1.90 M ±0.2%", "scaled speed-up",
        "8 *",          "* oversubscribed",
        "3.00×",        "0.0500 (0.0400 to 0.0600)",
        "─ fit",        "21.8 (at least 20.0)",
        "- It falls.",  "N = 9 failed: it crashed",
        "→ It scales.",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        assert_contains(text, parts[i]);
    assert_lacks(text, "\033");
}

TEST(any_series_fits_the_width)
{
    static const int counts[] = {0, 1, 2, 3, 4, 400};
    g_autofree char *long_name = g_strnfill(300, 'x');
    g_autoptr(SfResult) result = sf_result_new();
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        fit_usl(add_series(result, long_name, counts[i], 0.001));
        add_series(result, "noisy", counts[i], 0.6);
    }
    for (int columns = 60; columns <= 100; columns += 20) {
        g_autofree char *text = sf_text_result(result, (SfStyle){.columns = columns});
        assert_fits(text, columns);
    }
}

TEST(colour_changes_nothing_else)
{
    g_autoptr(SfResult) result = sf_result_new();
    SfSeries *series = add_series(result, "evil\033[2J\a", 6, 0.01);
    series->unit = g_strdup("\033]0;");
    json_object_set_new(series->params, "k\033", json_string("v\033"));
    sf_series_fail(series, 7, "\033c");
    g_autofree char *plain = sf_text_result(result, PLAIN);
    assert_null(strpbrk(plain, "\033\a"));

    g_autofree char *coloured = sf_text_result(result, (SfStyle){.colour = true, .columns = 80});
    g_autoptr(GRegex) codes = g_regex_new("\033\\[[0-9]+m", 0, 0, NULL);
    g_autofree char *stripped = g_regex_replace_literal(codes, coloured, -1, 0, "", 0, NULL);
    assert_string_not_equal(coloured, plain);
    assert_string_equal(stripped, plain);
}

TEST(a_finding_of_every_series_is_said_once)
{
    g_autoptr(SfResult) result = sf_result_new();
    for (int i = 0; i < 3; i++)
        sf_analysis_add_finding(add_series(result, "s", 2, 0.01)->analysis, "too-few-sizes",
                                "Few.");
    sf_analysis_add_finding(sf_series_at(result, 0)->analysis, "cliff", "Own.");
    g_autofree char *text = sf_text_result(result, PLAIN);
    assert_contains(text, "- Own.\n  → ");
    assert_string_equal(strstr(text, "Few."), "Few.\n");
}

TEST(a_plan_lists_shared_sizes_once)
{
    static const int cpus[] = {8, 0, 2, 1};
    g_autoptr(SfResult) plan = sf_result_new();
    plan->estimated_s = 12;
    for (int i = 0; i < 2; i++) {
        SfSeries *series = sf_result_add_series(plan, i ? "second" : "first");
        for (guint n = 1; n <= 4; n += 3)
            sf_series_point(series, n)->cpus =
                g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(int)), cpus, n);
        sf_series_add_boundary(series, 1, "package");
    }
    g_autofree char *text = sf_text_plan(plan, PLAIN);
    assert_string_equal(text, "first\nsecond\n"
                              "  N   CPUs\n"
                              "  1   8\n"
                              "      ── above 1: a second package\n"
                              "  4   0-2, 8\n\n"
                              "Expected duration: 12.0 s. Nothing was measured.\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_machine_line_names_what_limits_it),
        cmocka_unit_test(a_series_shows_all_that_is_known),
        cmocka_unit_test(any_series_fits_the_width),
        cmocka_unit_test(colour_changes_nothing_else),
        cmocka_unit_test(a_finding_of_every_series_is_said_once),
        cmocka_unit_test(a_plan_lists_shared_sizes_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
