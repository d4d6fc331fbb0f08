#include "report/svg/heatmap.h"
#include "report/svg/pen.h"
#include "report/svg/plot.h"
#include "support/check.h"

static char *ticks_of(SfScale scale, bool outward)
{
    sf_scale_settle(&scale, outward);
    g_autoptr(GArray) ticks = sf_scale_ticks(&scale, 6);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < ticks->len; i++)
        g_string_append_printf(text, "%s%s", i ? "|" : "",
                               sf_tick_label(scale.quantity, g_array_index(ticks, double, i)).text);
    return g_string_free(text, FALSE);
}

TEST(ticks_are_round_and_carry_their_unit)
{
    const struct {
        SfSpacing spacing;
        SfQuantity quantity;
        double low, high;
        const char *ticks;
    } cases[] = {
        {SF_LINEAR, SF_QUANTITY_PLAIN, 0, 2.4e6, "0|500 k|1 M|1.5 M|2 M|2.5 M"},
        {SF_LINEAR, SF_QUANTITY_FRACTION, 0, 0.3, "0%|5%|10%|15%|20%|25%|30%"},
        {SF_LINEAR, SF_QUANTITY_CHANGE, -0.03, 0.03, "-3%|-2%|-1%|0%|+1%|+2%|+3%"},
        {SF_LINEAR, SF_QUANTITY_SIZE, 1, 2, "1|2"},
        {SF_LINEAR, SF_QUANTITY_SIZE, 1, 448, "1|100|200|300|400"},
        {SF_LOGARITHMIC, SF_QUANTITY_SIZE, 1, 2000, "1|4|16|64|256|1024"},
        {SF_LOGARITHMIC, SF_QUANTITY_NS, 90, 2e6, "100 ns|1 µs|10 µs|100 µs|1 ms"},
        {SF_LOGARITHMIC, SF_QUANTITY_RATIO, 1, 45, "1×|2×|5×|10×|20×|50×"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        SfScale scale = {.spacing = cases[i].spacing,
                         .quantity = cases[i].quantity,
                         .low = cases[i].low,
                         .high = cases[i].high};
        g_autofree char *ticks = ticks_of(scale, cases[i].quantity != SF_QUANTITY_SIZE);
        assert_string_equal(ticks, cases[i].ticks);
    }
}

static void assert_is_xml(const char *text)
{
    static const GMarkupParser ignore = {0};
    g_autoptr(GMarkupParseContext) parser = g_markup_parse_context_new(&ignore, 0, NULL, NULL);
    assert_true(g_utf8_validate(text, -1, NULL));
    assert_true(g_markup_parse_context_parse(parser, text, -1, NULL));
    assert_true(g_markup_parse_context_end_parse(parser, NULL));
}

static char *draw_values(SfSpacing spacing, const char *name, double first, double second)
{
    g_auto(SfPlot) plot = {.title = name,
                           .subject = name,
                           .x = {.label = name, .quantity = SF_QUANTITY_SIZE},
                           .y = {.label = name, .spacing = spacing}};
    SfTrace *trace = sf_plot_add(&plot, name, SF_MEASURED, 0);
    sf_trace_add(trace, (SfDatum){1, {first, -INFINITY, INFINITY}, false});
    sf_trace_add(trace, (SfDatum){2, {second, second / 2, NAN}, false});
    sf_plot_add_rule(&plot, 1.5, name, SF_HUE_NEUTRAL);
    g_autoptr(SfDrawing) drawing = sf_plot_draw(&plot);
    return sf_drawing_document(drawing);
}

TEST(any_values_give_finite_coordinates)
{
    const double values[] = {0, 1, -1, 5e-324, 1e-300, G_MAXDOUBLE, -G_MAXDOUBLE, INFINITY, NAN};
    const size_t count = G_N_ELEMENTS(values);
    for (size_t i = 0; i < 2 * count * count; i++) {
        g_autofree char *svg = draw_values(i % 2 ? SF_LOGARITHMIC : SF_LINEAR, "x",
                                           values[i / 2 % count], values[i / 2 / count]);
        assert_lacks(svg, "nan");
        assert_lacks(svg, "inf");
    }
}

TEST(any_bytes_stay_text)
{
    g_autofree char *svg = draw_values(SF_LINEAR, "</script><b>x&\"", 1, 2);
    assert_is_xml(svg);
    assert_contains(svg, ">&lt;/script&gt;&lt;b&gt;x&amp;&quot;</text>");
    assert_lacks(svg, "<b>");

    g_autofree char *broken = draw_values(SF_LINEAR, "a\xFF-\x01-\x1B-\xEF\xBF\xBF-\nz", 1, 2);
    assert_is_xml(broken);
    assert_contains(broken, ">a\xEF\xBF\xBD-?-?-?- z</text>");
}

TEST(a_long_label_keeps_both_ends)
{
    g_autofree char *middle = g_strnfill(5000, 'm');
    g_autofree char *name = g_strconcat("first", middle, "last", NULL);
    g_autofree char *svg = draw_values(SF_LINEAR, name, 1, 2);
    assert_true(g_regex_match_simple(">firstm{1,30}…m{1,30}last</text>", svg, 0, 0));
}

TEST(a_guide_is_cut_off_and_does_not_stretch_the_axis)
{
    g_auto(SfPlot) plot = {.title = "t", .x = {.label = "x"}, .y = {.label = "y"}};
    SfTrace *guide = sf_plot_add(&plot, NULL, SF_GUIDE, SF_HUE_NEUTRAL);
    sf_trace_add_value(guide, 1, 0);
    sf_trace_add_value(guide, 2, 1000);
    assert_false(sf_plot_has_data(&plot));
    SfTrace *measured = sf_plot_add(&plot, NULL, SF_MEASURED, 0);
    sf_trace_add_value(measured, 1, 10);
    sf_trace_add_value(measured, 2, 5);
    g_autoptr(SfDrawing) drawing = sf_plot_draw(&plot);
    assert_contains(drawing->body->str, "data-y=\"0 10 ");
    assert_false(g_regex_match_simple("L[0-9.]+ -", drawing->body->str, 0, 0));
}

TEST(a_large_heat_map_stays_small)
{
    enum {
        CPUS = 256
    };
    int cpus[CPUS];
    g_autofree double *ns = g_new(double, (size_t)CPUS *CPUS);
    for (int a = 0; a < CPUS; a++) {
        cpus[a] = a;
        for (int b = 0; b < CPUS; b++)
            ns[a * CPUS + b] = a / 8 == b / 8 ? 20 : 200;
        ns[a * CPUS + a] = NAN;
    }
    g_autoptr(SfDrawing) drawing = sf_heat_map_draw(&(SfHeatMap){"map", NULL, CPUS, cpus, ns});
    g_autofree char *svg = sf_drawing_document(drawing);
    assert_is_xml(svg);
    assert_contains(svg, "M1 0h7");
    assert_contains(svg, "M8 0h248");
    assert_true(drawing->body->len < 20000);
}

TEST(a_path_keeps_its_corners_and_turns_but_not_its_straight_parts)
{
    g_autoptr(GString) path = g_string_new(NULL);
    SfPen pen = {.out = path};
    const SfSpot spots[] = {{1, 1}, {2, 2}, {3, 3}, {4, 3}, {5, 3}, {5, 6}, {4, 6}, {2, 6}, {3, 6}};
    sf_pen_move(&pen, 0, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(spots); i++)
        sf_pen_draw(&pen, spots[i].x, spots[i].y);
    sf_pen_lift(&pen);
    assert_string_equal(path->str, "M0 0L3 3L5 3L5 6L2 6L3 6");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_keeps_its_corners_and_turns_but_not_its_straight_parts),
        cmocka_unit_test(ticks_are_round_and_carry_their_unit),
        cmocka_unit_test(any_values_give_finite_coordinates),
        cmocka_unit_test(any_bytes_stay_text),
        cmocka_unit_test(a_long_label_keeps_both_ends),
        cmocka_unit_test(a_guide_is_cut_off_and_does_not_stretch_the_axis),
        cmocka_unit_test(a_large_heat_map_stays_small),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
