#include "report/law.h"

#include "base/format.h"
#include "data/json_writer.h"
#include "report/chart.h"
#include "report/text_parts.h"

#include <stdlib.h>

enum {
    MOST_ROWS = 64,
    THINNED_ROWS = 24,
    LEAST_PLOTTED = 4,
    SAMPLED_SIZES = 9, /* plotted where fewer than that were asked for */
};

static const SfLawPoint *point_at(const SfLaw *law, guint index)
{
    return &g_array_index(law->points, SfLawPoint, index);
}

char *sf_json_law(const SfLaw *law)
{
    SfJsonWriter writer = sf_json_writer();
    sf_json_begin_object(&writer, NULL, SF_JSON_LINES);
    sf_json_put_string(&writer, "law", sf_law_names[law->kind]);
    if (law->kind != SF_LAW_IMPLIED)
        sf_json_put_number(&writer, law->kind == SF_LAW_USL ? "alpha" : "serial", law->alpha);
    if (law->kind == SF_LAW_USL)
        sf_json_put_number(&writer, "beta", law->beta);
    sf_json_put_number(&writer, "ceiling", sf_law_ceiling(law));
    sf_json_put_number(&writer, "peak_n", sf_law_peak_n(law));
    sf_json_put_number(&writer, "peak_speedup", sf_law_speedup(law, sf_law_peak_n(law)));
    sf_json_begin_array(&writer, "points", SF_JSON_LINES);
    for (guint i = 0; i < law->points->len; i++) {
        sf_json_begin_object(&writer, NULL, SF_JSON_INLINE);
        sf_json_put_number(&writer, "n", point_at(law, i)->n);
        sf_json_put_number(&writer, "speedup", point_at(law, i)->speedup);
        sf_json_put_number(&writer, "efficiency", point_at(law, i)->efficiency);
        sf_json_put_number(&writer, "serial_fraction", point_at(law, i)->serial_fraction);
        sf_json_end_object(&writer);
    }
    sf_json_end_array(&writer);
    sf_json_end_object(&writer);
    return sf_json_finish(&writer);
}

static char *describe_law(const SfLaw *law)
{
    switch (law->kind) {
    case SF_LAW_AMDAHL:
        return g_strdup_printf("Amdahl's law: fixed work, %g%% of it serial", 100 * law->alpha);
    case SF_LAW_GUSTAFSON:
        return g_strdup_printf("Gustafson's law: the work grows with N, %g%% of the time is serial",
                               100 * law->alpha);
    case SF_LAW_USL:
        return g_strdup_printf("Universal Scalability Law: alpha %g, beta %g", law->alpha,
                               law->beta);
    default:
        return g_strdup("The serial fraction that a speed-up implies (Karp-Flatt)");
    }
}

/* The first, the last, and others in between that are denser at the start. */
static guint next_row(guint row, guint count)
{
    if (count <= MOST_ROWS || row + 1 == count)
        return row + 1;
    double next = ceil((row + 1) * pow(count, 1.0 / THINNED_ROWS));
    return (guint)fmin(next, count) - 1;
}

static void append_table(GString *out, SfStyle style, const SfLaw *law)
{
    const SfColumn columns[] = {
        {"N", SF_COLUMN_NUMBER, 0},
        {law->kind == SF_LAW_GUSTAFSON ? "scaled speed-up" : "speed-up", SF_COLUMN_NUMBER, 0},
        {"efficiency", SF_COLUMN_NUMBER, 0},
        {"implied serial fraction", SF_COLUMN_NUMBER, 0},
    };
    g_autoptr(SfGrid) grid = sf_grid_new(columns, G_N_ELEMENTS(columns));
    guint count = law->points->len;
    for (guint i = 0; i < count; i = next_row(i, count)) {
        const SfLawPoint *point = point_at(law, i);
        bool implied = law->kind >= SF_LAW_USL && point->n != 1;
        sf_grid_add(grid, SF_INK_PLAIN, sf_size(point->n).text);
        sf_grid_add(grid, SF_INK_PLAIN, sf_number(point->speedup).text);
        sf_grid_add(grid, SF_INK_PLAIN, sf_percent(point->efficiency).text);
        sf_grid_add(grid, SF_INK_PLAIN, implied ? sf_percent(point->serial_fraction).text : "");
    }
    sf_append_grid(out, style, SF_TEXT_INDENT, grid);
    if (count > MOST_ROWS)
        sf_append_wrapped(out, style, SF_INK_FAINT, "  ",
                          "Some of the sizes; --json has them all.");
}

static double ideal_at(G_GNUC_UNUSED const void *context, double n)
{
    return n;
}

static double law_at(const void *law, double n)
{
    return sf_law_speedup(law, n);
}

static int compare_sizes(const void *left, const void *right)
{
    double a = ((const SfChartPoint *)left)->n;
    double b = ((const SfChartPoint *)right)->n;
    return (a > b) - (a < b);
}

/* The rows of the table; if they are too few to show a shape, the law from 1 up to them. */
static void append_curve(GString *out, SfStyle style, const SfLaw *law)
{
    SfChartPoint points[MOST_ROWS];
    SfChart chart = {.name = "speed-up", .points = points, .reference = {"ideal", ideal_at, NULL}};
    for (guint i = 0; i < law->points->len; i = next_row(i, law->points->len))
        points[chart.count++] = (SfChartPoint){point_at(law, i)->n, point_at(law, i)->speedup};
    qsort(points, chart.count, sizeof *points, compare_sizes);
    double last_n = points[chart.count - 1].n;
    bool has_curve = law->alpha >= 0;
    if (has_curve && (chart.count < LEAST_PLOTTED || points[0].n == last_n)) {
        chart.count = (size_t)fmin(SAMPLED_SIZES, ceil(last_n));
        for (size_t i = 0; i < chart.count; i++) {
            double n = i + 1 == chart.count
                           ? last_n
                           : round(1 + (last_n - 1) * (double)i / (double)(chart.count - 1));
            points[i] = (SfChartPoint){n, sf_law_speedup(law, n)};
        }
    }
    if (points[0].n == last_n)
        return;
    if (has_curve)
        chart.model = (SfChartCurve){"the law", law_at, law};
    g_string_append_c(out, '\n');
    sf_append_chart(out, style, SF_TEXT_INDENT, &chart);
    g_string_append_c(out, '\n');
}

static char *conclude_implied(const SfLaw *law)
{
    if (isnan(law->alpha))
        return g_strdup("A fraction that stays the same as N grows points to a ceiling; one that "
                        "rises, to a cost such as coordination. 'scalefit fit' tests which it is.");
    if (law->alpha < 0)
        return g_strdup("A negative fraction is superlinear: look for more cache or memory in all, "
                        "or for a slow baseline.");
    if (law->alpha > 1)
        return g_strdup("Above 100%, added workers cost more than they give.");
    if (law->alpha == 0)
        return g_strdup("That is linear, as if nothing were serial.");
    return g_strdup_printf("If that fraction holds at other sizes, speed-up has a ceiling of %s×.",
                           sf_number(sf_law_ceiling(law)).text);
}

static char *conclude(const SfLaw *law)
{
    double peak_n = sf_law_peak_n(law);
    if (law->kind == SF_LAW_IMPLIED)
        return conclude_implied(law);
    if (law->kind == SF_LAW_GUSTAFSON)
        return g_strdup_printf("Each added worker adds %s of one worker's work in the same time, "
                               "with no ceiling.",
                               sf_percent(1 - law->alpha).text);
    if (peak_n == 1 || law->alpha >= 1)
        return g_strdup("One worker is best: more add nothing.");
    if (isfinite(peak_n))
        return g_strdup_printf("Speed-up peaks at %s× at N = %s, and falls after that.",
                               sf_number(sf_law_speedup(law, peak_n)).text, sf_number(peak_n).text);
    if (law->alpha == 0)
        return g_strdup("Nothing is serial, so speed-up is linear and has no ceiling.");
    return g_strdup_printf("Speed-up has a ceiling of %s×, however many workers there are.",
                           sf_number(sf_law_ceiling(law)).text);
}

char *sf_text_law(const SfLaw *law, SfStyle style)
{
    GString *out = g_string_new(NULL);
    g_autofree char *title = describe_law(law);
    g_autofree char *conclusion = conclude(law);
    sf_append_wrapped(out, style, SF_INK_STRONG, "", title);
    append_table(out, style, law);
    append_curve(out, style, law);
    sf_append_wrapped(out, style, SF_INK_STRONG, "  → ", conclusion);
    return g_string_free(out, FALSE);
}
