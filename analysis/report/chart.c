#include "report/chart.h"

#include "base/format.h"
#include "report/markdown.h"

#include <math.h>

enum {
    MOST_BARS = 3,
    BAR_COLUMNS = 48,
    BAR_LABEL_COLUMNS = 12, /* for "N=" and the name of the reference */
    ROWS = 11,              /* odd, so that one is half-way up */
    MOST_COLUMNS = 64,
    MOST_LABELS = 24,
    LOG_RANGE = 16, /* the least ratio of sizes that can call for a log axis */
};

/* How far above the points the axis may reach for the sake of a curve. */
static const double HEADROOM = 1.3;

static double curve_at(const SfChartCurve *curve, double n)
{
    return curve->at ? curve->at(curve->context, n) : (double)NAN;
}

static double highest_point(const SfChart *chart)
{
    double highest = 0;
    for (size_t i = 0; i < chart->count; i++)
        highest = fmax(highest, chart->points[i].value);
    return highest;
}

static double last_n(const SfChart *chart)
{
    return chart->points[chart->count - 1].n;
}

static void append_run(GString *out, SfStyle style, SfInk ink, const char *glyph, int count)
{
    g_autoptr(GString) run = g_string_new(NULL);
    sf_append_repeated(run, glyph, count);
    sf_append_inked(out, style, ink, run->str);
}

static void append_bars(GString *out, SfStyle style, int indent, const SfChart *chart)
{
    int label_width = 0;
    double top = highest_point(chart);
    for (size_t i = 0; i < chart->count; i++) {
        int width = sf_text_width(sf_size(chart->points[i].n).text);
        label_width = MAX(label_width, width);
        double reference = curve_at(&chart->reference, chart->points[i].n);
        top = isfinite(reference) ? fmax(top, reference) : top;
    }
    int room = sf_style_width(style) - indent - label_width - BAR_LABEL_COLUMNS;
    int columns = MIN(room, BAR_COLUMNS);
    for (size_t i = 0; i < chart->count; i++) {
        SfChartPoint point = chart->points[i];
        double reference = curve_at(&chart->reference, point.n);
        int filled = (int)lround(point.value / top * columns);
        int wanted = isfinite(reference) ? (int)lround(reference / top * columns) : 0;
        g_autofree char *label =
            g_strdup_printf("%*sN=%-*s ", indent, "", label_width, sf_size(point.n).text);
        sf_append_inked(out, style, SF_INK_FAINT, label);
        append_run(out, style, SF_INK_MEASURED, "■", filled);
        append_run(out, style, SF_INK_FAINT, "·", wanted - filled);
        if (i + 1 == chart->count && wanted > filled) {
            g_string_append_c(out, ' ');
            sf_append_inked(out, style, SF_INK_FAINT, chart->reference.name);
        }
        sf_end_line(out);
    }
}

typedef struct {
    const char *glyph; /* NULL for a space */
    SfInk ink;
} Mark;

typedef struct {
    double first_n;
    double last_n;
    bool log_n;
    double top;
    int columns;
    Mark marks[ROWS][MOST_COLUMNS]; /* from the bottom up */
} Plot;

static int column_of(const Plot *plot, double n)
{
    double along = plot->log_n
                       ? (log(n) - log(plot->first_n)) / (log(plot->last_n) - log(plot->first_n))
                       : (n - plot->first_n) / (plot->last_n - plot->first_n);
    return (int)lround(along * (plot->columns - 1));
}

static double size_at(const Plot *plot, int column)
{
    double along = (double)column / (plot->columns - 1);
    return plot->log_n ? plot->first_n * pow(plot->last_n / plot->first_n, along)
                       : plot->first_n + along * (plot->last_n - plot->first_n);
}

/* ROWS for what is off the top or unknown. */
static int row_of(const Plot *plot, double value)
{
    double row = round(value / plot->top * (ROWS - 1));
    return row >= 0 && row < ROWS ? (int)row : ROWS;
}

static void put(Plot *plot, int row, int column, const char *glyph, SfInk ink)
{
    if (row < ROWS)
        plot->marks[row][column] = (Mark){glyph, ink};
}

static void draw_reference(Plot *plot, const SfChartCurve *curve)
{
    for (int column = 0; column < plot->columns; column++)
        put(plot, row_of(plot, curve_at(curve, size_at(plot, column))), column, "·", SF_INK_FAINT);
}

static void draw_model(Plot *plot, const SfChartCurve *curve)
{
    int from = row_of(plot, curve_at(curve, plot->first_n));
    for (int column = 0; column < plot->columns; column++) {
        double value = curve_at(curve, size_at(plot, column));
        int to = row_of(plot, value);
        if (isnan(value) || to == from) {
            put(plot, to, column, "─", SF_INK_MODEL);
        } else {
            for (int row = MIN(from, to); row < MAX(from, to); row++)
                put(plot, row, column, "│", SF_INK_MODEL);
            put(plot, from, column, to > from ? "╯" : "╮", SF_INK_MODEL);
            put(plot, to, column, to > from ? "╭" : "╰", SF_INK_MODEL);
        }
        from = to;
    }
}

/* The least round number, with a round half, that is at least `value`. */
static double round_up(double value)
{
    static const double steps[] = {1, 1.2, 1.6, 2, 2.4, 3, 4, 5, 6, 8, 10};
    double decade = pow(10, floor(log10(value)));
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
        if (steps[i] * decade >= value && isfinite(steps[i] * decade))
            return steps[i] * decade;
    return value;
}

/* A log axis is for sizes that would crowd into the left of a linear one. */
static bool needs_log_axis(const SfChart *chart)
{
    double middle_n = chart->points[(chart->count - 1) / 2].n;
    return last_n(chart) >= LOG_RANGE * chart->points[0].n && middle_n <= last_n(chart) / 4;
}

static SfShort row_label(const Plot *plot, int row)
{
    return row % (ROWS / 2) == 0 ? sf_metric(plot->top / (ROWS - 1) * row) : (SfShort){""};
}

static void append_rows(GString *out, SfStyle style, int margin, const Plot *plot)
{
    for (int row = ROWS - 1; row >= 0; row--) {
        SfShort label = row_label(plot, row);
        g_autofree char *axis =
            g_strdup_printf("%*s %s", margin - 2, label.text, *label.text ? "┤" : "│");
        sf_append_inked(out, style, SF_INK_FAINT, axis);
        for (int column = 0; column < plot->columns; column++) {
            Mark mark = plot->marks[row][column];
            sf_append_inked(out, style, mark.ink, mark.glyph ? mark.glyph : " ");
        }
        sf_end_line(out);
    }
}

/* Where there are too many sizes to label, round ones read better than whichever have room. */
static bool deserves_label(const Plot *plot, const SfChart *chart, double n)
{
    if (plot->log_n || chart->count <= MOST_LABELS)
        return true;
    double step = pow(10, floor(log10(plot->last_n - plot->first_n))) / 2;
    return fmod(n, step) == 0;
}

/* Labels the first and last sizes, and those between that have room. */
static void append_size_axis(GString *out, SfStyle style, int margin, const Plot *plot,
                             const SfChart *chart)
{
    g_autoptr(GString) rule = g_string_new("└");
    g_autoptr(GString) labels = g_string_new(NULL);
    int ruled = 0;
    int last_start = plot->columns - sf_text_width(sf_size(plot->last_n).text);
    for (size_t i = 0; i < chart->count; i++) {
        SfShort label = sf_size(chart->points[i].n);
        int width = sf_text_width(label.text);
        int column = column_of(plot, chart->points[i].n);
        bool last = i + 1 == chart->count;
        int start = last ? last_start : MAX(column - (width - 1) / 2, 0);
        bool crowded = start < (int)labels->len + 2 || start + width + 2 > last_start;
        if (i > 0 && !last && (crowded || !deserves_label(plot, chart, chart->points[i].n)))
            continue;
        sf_append_repeated(labels, " ", start - (int)labels->len);
        g_string_append(labels, label.text);
        sf_append_repeated(rule, "─", column - ruled);
        g_string_append(rule, "┬");
        ruled = column + 1;
    }
    sf_append_repeated(out, " ", margin - 1);
    sf_append_inked(out, style, SF_INK_FAINT, rule->str);
    sf_end_line(out);
    g_autofree char *line =
        g_strdup_printf("%*s  %s", margin - 2, plot->log_n ? "log N" : "N", labels->str);
    sf_append_inked(out, style, SF_INK_FAINT, line);
    sf_end_line(out);
}

static void append_key(GString *out, SfStyle style, SfInk ink, const char *glyph, const char *name)
{
    sf_append_inked(out, style, ink, glyph);
    g_string_append_printf(out, " %s  ", name);
}

static void append_plot(GString *out, SfStyle style, int indent, const SfChart *chart)
{
    double highest = highest_point(chart);
    double reach = fmin(curve_at(&chart->reference, last_n(chart)), HEADROOM * highest);
    Plot plot = {
        .first_n = chart->points[0].n,
        .last_n = last_n(chart),
        .log_n = needs_log_axis(chart),
        .top = round_up(chart->reference.at && isfinite(reach) ? fmax(highest, reach) : highest)};
    int label_width = sf_text_width("log N");
    for (int row = 0; row < ROWS; row++) {
        int width = sf_text_width(row_label(&plot, row).text);
        label_width = MAX(label_width, width);
    }
    int margin = indent + label_width + 2;
    int room = sf_style_width(style) - margin;
    plot.columns = MIN(room, MOST_COLUMNS);

    draw_reference(&plot, &chart->reference);
    draw_model(&plot, &chart->model);
    for (size_t i = 0; i < chart->count; i++)
        put(&plot, row_of(&plot, chart->points[i].value), column_of(&plot, chart->points[i].n), "●",
            SF_INK_MEASURED);

    sf_append_repeated(out, " ", margin);
    append_key(out, style, SF_INK_MEASURED, "●", chart->name);
    if (chart->model.at)
        append_key(out, style, SF_INK_MODEL, "─", chart->model.name);
    if (chart->reference.at)
        append_key(out, style, SF_INK_FAINT, "···", chart->reference.name);
    sf_end_line(out);
    append_rows(out, style, margin, &plot);
    append_size_axis(out, style, margin, &plot, chart);
}

bool sf_chart_is_plot(const SfChart *chart)
{
    return chart->count > MOST_BARS;
}

static void draw_chart(GString *out, SfStyle style, int indent, const SfChart *chart)
{
    if (chart->count < 2 || highest_point(chart) == 0)
        return;
    if (sf_chart_is_plot(chart))
        append_plot(out, style, indent, chart);
    else
        append_bars(out, style, indent, chart);
}

void sf_append_chart(GString *out, SfStyle style, int indent, const SfChart *chart)
{
    if (!style.markdown) {
        draw_chart(out, style, indent, chart);
    } else if (sf_chart_is_plot(chart)) {
        sf_begin_markdown_block(out);
        g_string_append(out, "```\n");
        draw_chart(out, (SfStyle){0}, 0, chart);
        g_string_append(out, "```\n");
    }
}
