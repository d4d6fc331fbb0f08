#include "base/format.h"
#include "model/analyse.h"
#include "model/laws.h"
#include "report/html/report.h"
#include "report/html/sections.h"
#include "support/check.h"

#include <string.h>

/* A USL at N = 1, 2, 4... 128, with its peak at 30. */
static SfSeries *add_curve(SfResult *result, const char *name, double gamma)
{
    SfSeries *series = sf_result_add_series(result, name);
    series->unit = g_strdup("ops");
    for (int n = 1; n <= 128; n *= 2)
        sf_point_add_throughput(sf_series_point(series, n), gamma * sf_usl_speedup(0.1, 0.001, n));
    return series;
}

static char *html_of(SfResult *result)
{
    sf_result_analyse(result, NULL);
    return sf_html_result(result);
}

/* The body of the first chart whose title starts so. */
static char *chart_of(SfResult *result, const char *title)
{
    sf_result_analyse(result, NULL);
    g_autoptr(SfPage) page = sf_report_page(&(SfSource){result, NULL}, 1, NULL);
    const GPtrArray *drawings = sf_page_drawings(page);
    for (guint i = 0; i < drawings->len; i++) {
        const SfDrawing *drawing = g_ptr_array_index(drawings, i);
        if (g_str_has_prefix(drawing->title, title))
            return g_strdup(drawing->body->str);
    }
    return NULL;
}

/* Each group as "throughput(a, b)". `second` may be NULL. */
static void assert_groups(SfResult *first, SfResult *second, const char *expected)
{
    static const char *const names[] = {"throughput", "speed-up", "efficiency"};
    SfSource sources[] = {{first, "1"}, {second, "2"}};
    sf_result_analyse(first, NULL);
    if (second)
        sf_result_analyse(second, NULL);
    g_autoptr(GPtrArray) subjects = sf_subjects_new(sources, second ? 2 : 1, NULL);
    g_autoptr(GArray) groups = sf_group_subjects(subjects);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < groups->len; i++) {
        const SfGroup *group = &g_array_index(groups, SfGroup, i);
        g_string_append_printf(text, "%s%s(", i ? " " : "", names[group->shared]);
        for (guint m = 0; m < group->members->len; m++)
            g_string_append_printf(text, "%s%s", m ? ", " : "",
                                   sf_subject_at(group->members, m)->label);
        g_string_append_c(text, ')');
    }
    assert_string_equal(text->str, expected);
}

TEST(files_are_read_together_by_workload)
{
    g_autoptr(SfResult) one = sf_result_new();
    g_autoptr(SfResult) two = sf_result_new();
    add_curve(one, "a", 100);
    add_curve(one, "b", 100);
    add_curve(two, "b", 120);
    add_curve(two, "a", 120);
    assert_groups(one, two,
                  "throughput(a · 1, a · 2) speed-up(a · 1, a · 2) "
                  "throughput(b · 1, b · 2) speed-up(b · 1, b · 2)");
}

TEST(variants_of_a_workload_share_throughput_and_other_workloads_only_speed_up)
{
    g_autoptr(SfResult) result = sf_result_new();
    result->machine = sf_machine_new();
    for (int i = 0; i < 2; i++) {
        SfSeries *series = add_curve(result, "m", 100);
        json_object_set_new(series->params, "hold_ns", json_real(200));
        json_object_set_new(series->params, "lock", json_string(i ? "mcs" : "tas"));
    }
    add_curve(result, "x", 100);
    add_curve(result, "y", 100);
    assert_groups(result, NULL,
                  "throughput(m lock=tas, m lock=mcs) speed-up(m lock=tas, m lock=mcs, x, y)");
}

TEST(weak_scaling_and_timed_waits_stay_apart)
{
    g_autoptr(SfResult) one = sf_result_new();
    g_autoptr(SfResult) two = sf_result_new();
    add_curve(one, "a", 100);
    add_curve(two, "a", 100)->weak = true;
    add_curve(two, "b", 100)->timed_waits = true;
    assert_groups(one, two, "");
    g_autofree char *weak = chart_of(two, "Throughput: a");
    g_autofree char *waits = chart_of(two, "Efficiency: b");
    assert_contains(weak, "Weak scaling");
    assert_contains(waits, "Timed waits");
}

TEST(units_magnitudes_and_baselines_are_not_forced_together)
{
    g_autoptr(SfResult) result = sf_result_new();
    add_curve(result, "a", 1e9);
    add_curve(result, "b", 1);
    add_curve(result, "c", 2e8);
    add_curve(result, "d", 2);
    SfSeries *bytes = add_curve(result, "e", 1e9);
    g_free(bytes->unit);
    bytes->unit = g_strdup("bytes");
    assert_groups(result, NULL, "throughput(a, c) throughput(b, d) speed-up(a, b, c, d, e)");
    g_ptr_array_remove_index(bytes->points, 0);
    assert_groups(result, NULL, "throughput(a, c) throughput(b, d) efficiency(a, b, c, d, e)");
}

TEST(a_law_that_fits_is_drawn_with_its_peak_and_a_broken_extrapolation)
{
    g_autoptr(SfResult) result = sf_result_new();
    sf_series_add_boundary(add_curve(result, "a", 100), 16, "numa");
    g_autofree char *chart = chart_of(result, "Throughput");
    const char *const parts[] = {
        "USL fit", "class=\"extrapolated", "class=\"beyond", "fitted peak", "ideal", "Amdahl",
        ">NUMA<"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        assert_contains(chart, parts[i]);
    g_autofree char *html = html_of(result);
    assert_true(strstr(html, ">Conclusions<") < strstr(html, "<svg class"));
}

TEST(a_law_that_does_not_fit_is_not_drawn)
{
    static const double cliff[][2] = {{1, 1},    {2, 2},    {4, 3.9}, {8, 7.5},
                                      {10, 8.5}, {12, 2.5}, {16, 2},  {32, 1.5}};
    g_autoptr(SfResult) result = sf_result_new();
    SfSeries *series = sf_result_add_series(result, "cliff");
    for (size_t i = 0; i < G_N_ELEMENTS(cliff); i++)
        sf_point_add_throughput(sf_series_point(series, cliff[i][0]), cliff[i][1]);
    g_autofree char *chart = chart_of(result, "Throughput");
    assert_lacks(chart, "USL fit");
    assert_lacks(chart, "peak");
    assert_lacks(chart, "extrapolated");
    assert_null(chart_of(result, "Residuals"));
    g_autofree char *html = html_of(result);
    assert_contains(html, "data-alpha=\"0\" data-beta=\"0\"");
}

TEST(oversubscribed_and_failed_sizes_are_marked_and_end_the_law)
{
    g_autoptr(SfResult) result = sf_result_new();
    SfSeries *series = add_curve(result, "a", 100);
    sf_series_find(series, 128)->oversubscribed = true;
    sf_series_fail(series, 200, "it hung");
    g_autofree char *chart = chart_of(result, "Throughput");
    assert_contains(chart, "class=\"hollow\"");
    assert_contains(chart, ", oversubscribed</title>");
    assert_contains(chart, ">failed<");
    assert_lacks(chart, "extrapolated");
    g_autofree char *html = html_of(result);
    assert_contains(html, "N = 200 failed: it hung");
}

TEST(series_without_points_or_work_still_get_a_page)
{
    g_autoptr(SfResult) result = sf_result_new();
    sf_series_fail(sf_result_add_series(result, "dead"), 1, "it crashed");
    add_curve(result, "idle", 0);
    sf_point_add_throughput(sf_series_point(add_curve(result, "late", 1), 0.5), 0);
    g_autofree char *html = html_of(result);
    assert_contains(html, "N = 1 failed: it crashed");
    assert_contains(html, "Throughput: idle");
    assert_false(g_regex_match_simple("[ \"ML-](nan|inf)\\b", html, 0, 0));
}

TEST(thinning_many_sizes_keeps_a_lone_dip_and_says_so)
{
    g_autoptr(SfResult) result = sf_result_new();
    SfSeries *series = sf_result_add_series(result, "dense");
    for (int n = 1; n <= 5000; n++)
        sf_point_add_throughput(sf_series_point(series, n), n == 1234 ? 7 : n);
    g_autofree char *html = html_of(result);
    assert_contains(html, "N = 1234: 7.00");
    assert_contains(html, "N = 5000: 5.00 k");
    assert_contains(html, "of its 5000 sizes");
    assert_true(strlen(html) < 300000);
}

TEST(very_many_series_stay_bounded_and_say_what_is_left_out)
{
    g_autoptr(SfResult) result = sf_result_new();
    for (int i = 0; i < SF_MOST_SUBJECTS + 50; i++)
        add_curve(result, sf_size(i).text, 100 + i);
    g_autofree char *html = html_of(result);
    assert_contains(html, "50 more are left out");
    assert_contains(html, "The rest have only their conclusion");
    assert_contains(html, "highest: 399");
    assert_contains(html, "lowest: 0");
    assert_true(strlen(html) < 1500000);
}

TEST(of_curves_that_only_fall_the_lowest_is_the_one_that_ends_lowest)
{
    g_autoptr(SfResult) result = sf_result_new();
    for (int i = 1; i <= 12; i++) {
        SfSeries *series = sf_result_add_series(result, sf_size(i).text);
        sf_point_add_throughput(sf_series_point(series, 1), 100);
        sf_point_add_throughput(sf_series_point(series, 2), i);
    }
    g_autofree char *chart = chart_of(result, "Speed-up");
    assert_contains(chart, ">highest: 12<");
    assert_contains(chart, ">lowest: 1<");
}

TEST(a_caller_composes_a_page_of_its_own)
{
    g_autoptr(SfResult) result = sf_result_new();
    add_curve(result, "a", 100);
    sf_result_analyse(result, NULL);
    SfSource source = {result, NULL};
    g_autoptr(GPtrArray) subjects = sf_subjects_new(&source, 1, NULL);
    g_autoptr(SfPage) page = sf_page_new("A <lesson>");
    sf_page_heading(page, 2, "Question");
    sf_page_item(page, SF_INK_PLAIN, "%d & more", 1);
    sf_page_item(page, SF_INK_PLAIN, "two");
    sf_page_code(page, "a <\nb");
    sf_page_efficiency(page, sf_subject_at(subjects, 0));
    sf_page_lock_waits(page, sf_subject_at(subjects, 0));
    g_autofree char *html = sf_page_html(page);
    assert_contains(html, "<h1>A &lt;lesson&gt;</h1>");
    assert_contains(html,
                    "<ul>\n<li>1 &amp; more</li>\n<li>two</li>\n</ul>\n<pre><code>a &lt;\nb<");
    assert_int_equal(sf_page_drawings(page)->len, 1);
    g_autofree char *name = sf_page_drawing_name(page, 0);
    assert_string_equal(name, "01-efficiency-a.svg");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_are_read_together_by_workload),
        cmocka_unit_test(variants_of_a_workload_share_throughput_and_other_workloads_only_speed_up),
        cmocka_unit_test(weak_scaling_and_timed_waits_stay_apart),
        cmocka_unit_test(units_magnitudes_and_baselines_are_not_forced_together),
        cmocka_unit_test(a_law_that_fits_is_drawn_with_its_peak_and_a_broken_extrapolation),
        cmocka_unit_test(a_law_that_does_not_fit_is_not_drawn),
        cmocka_unit_test(oversubscribed_and_failed_sizes_are_marked_and_end_the_law),
        cmocka_unit_test(series_without_points_or_work_still_get_a_page),
        cmocka_unit_test(thinning_many_sizes_keeps_a_lone_dip_and_says_so),
        cmocka_unit_test(very_many_series_stay_bounded_and_say_what_is_left_out),
        cmocka_unit_test(of_curves_that_only_fall_the_lowest_is_the_one_that_ends_lowest),
        cmocka_unit_test(a_caller_composes_a_page_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
