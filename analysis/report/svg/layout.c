/* Lays a plot out from the top down: caveat, legend, the rules' labels, the frame, the x axis. */
#include "report/svg/marks.h"

enum {
    TALL_FRAME = 220,
    LOW_FRAME = 140,
    INSET = 8, /* between the frame and the outermost markers */
    GAP = 5,
    TICK_LENGTH = 4,
    RIGHT_MARGIN = 12,
    MOST_RULE_ROWS = 6,
    X_TICKS = 8,
};

/* An interval may stretch the y axis by this much of the values' own range, at either end. */
static const double INTERVAL_REACH = 0.5;

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void cover(SfScale *scale, double value)
{
    if (isfinite(value) && (value > 0 || scale->spacing != SF_LOGARITHMIC)) {
        scale->low = fmin(scale->low, value);
        scale->high = fmax(scale->high, value);
    }
}

static SfScale scale_for(const SfAxis *axis, bool zero_counts)
{
    SfScale scale = {
        .spacing = axis->spacing, .quantity = axis->quantity, .low = INFINITY, .high = -INFINITY};
    cover(&scale, axis->from != 0 || zero_counts ? axis->from : NAN);
    cover(&scale, axis->to != 0 ? axis->to : NAN);
    return scale;
}

/* The narrowest interval, whose longer arm is `least_arm`, is always shown whole. */
static void widen_for_intervals(SfScale *y, const SfScale *intervals, double least_arm)
{
    bool ratios = y->spacing == SF_LOGARITHMIC;
    double reach = fmax(INTERVAL_REACH * (y->high - y->low), least_arm);
    double least = ratios ? y->low / 3 : y->low - reach;
    double most = ratios ? y->high * 3 : y->high + reach;
    y->low = fmin(y->low, fmax(intervals->low, least));
    y->high = fmax(y->high, fmin(intervals->high, most));
}

/* `levels` receives each x that occurs, once. */
static void settle_scales(SfFrame *frame, GArray *levels)
{
    const SfPlot *plot = frame->plot;
    frame->x = scale_for(&plot->x, false);
    frame->y = scale_for(&plot->y, true);
    SfScale intervals = frame->y;
    double least_arm = NAN;
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint t = 0; t < plot->traces->len; t++) {
        const SfTrace *trace = sf_trace_at(plot, t);
        for (guint i = 0; !sf_trace_is_guide(trace) && i < trace->data->len; i++) {
            const SfDatum *datum = sf_datum_at(trace, i);
            bool bar = trace->style == SF_BARS;
            g_array_append_vals(all, &datum->x, 1);
            cover(&frame->x, datum->x);
            cover(&frame->y, bar ? NAN : datum->y.value);
            cover(bar ? &frame->y : &intervals, datum->y.low);
            cover(bar ? &frame->y : &intervals, datum->y.high);
            double arm = fmax(datum->y.high - datum->y.value, datum->y.value - datum->y.low);
            least_arm = fmin(least_arm, isnormal(arm) ? arm : NAN);
        }
    }
    g_array_sort(all, compare_doubles);
    for (guint i = 0; i < all->len; i++)
        if (i == 0 || g_array_index(all, double, i) != g_array_index(all, double, i - 1))
            g_array_append_vals(levels, &g_array_index(all, double, i), 1);
    frame->x.levels = levels;
    /* A lone size stands in the middle, with no neighbours that were never measured. */
    if (frame->x.low == frame->x.high)
        frame->x.spacing = SF_ORDINAL;
    widen_for_intervals(&frame->y, &intervals, least_arm);
    sf_scale_settle(&frame->x, false);
    sf_scale_settle(&frame->y, true);
}

typedef struct {
    SfDrawing *drawing;
    double x;
} Legend;

static void add_key(Legend *legend, const char *name, SfTraceStyle style, int hue, bool hollow)
{
    SfDrawing *drawing = legend->drawing;
    double room = SF_DRAWING_WIDTH - SF_KEY_WIDTH - 2 * GAP;
    double width = SF_KEY_WIDTH + GAP + fmin(sf_label_width(name), room);
    if (legend->x + width > SF_DRAWING_WIDTH) {
        legend->x = 1;
        drawing->height += SF_LINE_HEIGHT;
    }
    double y = drawing->height - SF_LINE_HEIGHT / 2.0;
    sf_draw_key(drawing, style, hue, hollow, legend->x, y);
    sf_draw_label(drawing, legend->x + SF_KEY_WIDTH + GAP, y, SF_FROM_START, NULL, room, name);
    legend->x += width + GAP;
}

static void draw_legend(SfDrawing *drawing, const SfPlot *plot)
{
    Legend legend = {drawing, INFINITY};
    bool crowded = false;
    for (guint t = 0; t < plot->traces->len; t++) {
        const SfTrace *trace = sf_trace_at(plot, t);
        if (trace->style == SF_CROWD)
            crowded = true;
        else if (trace->name && trace->data->len > 0)
            add_key(&legend, trace->name, trace->style, trace->hue, false);
    }
    if (crowded)
        add_key(&legend, "the others", SF_CROWD, SF_HUE_NEUTRAL, false);
    if (sf_plot_has_oversubscribed(plot))
        add_key(&legend, "oversubscribed",
                sf_trace_at(plot, 0)->style == SF_BARS ? SF_BARS : SF_SCATTERED, SF_HUE_NEUTRAL,
                true);
}

/*
 * Each label flies to the right of its line like a flag, above any that it would run into, so that
 * no line crosses a label. Returns the rows used.
 */
static int place_rules(const SfFrame *frame, bool draw)
{
    const GArray *rules = frame->plot->rules;
    double starts[MOST_RULE_ROWS];
    int rows = 0;
    for (guint i = rules && frame->x.spacing != SF_ORDINAL ? rules->len : 0; i-- > 0;) {
        const SfRule *rule = &g_array_index(rules, SfRule, i);
        if (rule->x < frame->x.low || rule->x > frame->x.high)
            continue;
        double x = sf_scale_position(&frame->x, rule->x);
        double width = fmin(sf_label_width(rule->label), SF_DRAWING_WIDTH / 2.0);
        double start = fmin(x - GAP, SF_DRAWING_WIDTH - width - 1);
        int row = rows;
        while (row > 0 && start + width + GAP <= starts[row - 1])
            row--;
        bool labelled = row < MOST_RULE_ROWS;
        if (labelled) {
            for (int below = 0; below <= row; below++)
                starts[below] = start;
            rows = MAX(rows, row + 1);
        }
        if (!draw)
            continue;
        double top = frame->top - (labelled ? row * SF_LINE_HEIGHT : 0);
        g_string_append_printf(frame->drawing->body, "<g class=\"hue%d\">", rule->hue);
        sf_draw_line(frame->drawing, "rule", x, top, x, frame->bottom);
        if (labelled)
            sf_draw_label(frame->drawing, start, top - SF_LINE_HEIGHT / 2.0, SF_FROM_START, NULL,
                          width, rule->label);
        g_string_append(frame->drawing->body, "</g>");
    }
    return rows;
}

static double widest_label(const SfScale *scale, const GArray *ticks)
{
    double widest = 0;
    for (guint i = 0; i < ticks->len; i++) {
        SfShort label = sf_tick_label(scale->quantity, g_array_index(ticks, double, i));
        widest = fmax(widest, sf_label_width(label.text));
    }
    return widest;
}

static void draw_y_axis(const SfFrame *frame, const GArray *ticks)
{
    g_autoptr(GString) grid = g_string_new(NULL);
    double last = INFINITY;
    for (guint i = 0; i < ticks->len; i++) {
        double value = g_array_index(ticks, double, i);
        double y = sf_scale_position(&frame->y, value);
        if (value == 0 && y < frame->bottom)
            sf_draw_line(frame->drawing, "axis", frame->left, y, frame->right, y);
        else
            g_string_append_printf(grid, "M%.0f %.1fH%.0f", frame->left, y, frame->right);
        if (last - y < SF_LINE_HEIGHT)
            continue;
        last = y;
        sf_draw_label(frame->drawing, frame->left - GAP, y, SF_TO_END, "faint", INFINITY,
                      sf_tick_label(frame->y.quantity, value).text);
    }
    g_string_append_printf(frame->drawing->body, "<path class=\"grid\" d=\"%s\"/>", grid->str);
    /* The label may reach past the frame, as far as the x axis's own does. */
    double middle = (frame->top + frame->bottom) / 2;
    double half = fmin(middle, frame->drawing->height - middle);
    g_autofree char *label =
        g_strconcat(frame->plot->y.label, frame->y.spacing == SF_LOGARITHMIC ? " (log)" : "", NULL);
    sf_draw_upright_label(frame->drawing, middle, 2 * half, label);
}

static void draw_x_axis(const SfFrame *frame)
{
    g_autoptr(GArray) ticks = sf_scale_ticks(&frame->x, X_TICKS);
    double widest = widest_label(&frame->x, ticks) + GAP;
    double stride = ceil(widest * (ticks->len - 1.0) / (frame->x.end - frame->x.start));
    double y = frame->bottom + TICK_LENGTH + SF_LINE_HEIGHT / 2.0 + 2;
    double taken = 0;
    g_autoptr(GString) axis = g_string_new(NULL);
    g_string_printf(axis, "M%.0f %.0fH%.0f", frame->left, frame->bottom, frame->right);
    for (guint i = 0; i < ticks->len; i += (guint)fmax(stride, 1)) {
        double value = g_array_index(ticks, double, i);
        SfShort label = sf_tick_label(frame->x.quantity, value);
        double x = sf_scale_position(&frame->x, value);
        double half = sf_label_width(label.text) / 2;
        if (x - half < taken || x + half > SF_DRAWING_WIDTH)
            continue;
        taken = x + half + GAP;
        g_string_append_printf(axis, "M%.1f %.0fv%d", x, frame->bottom, TICK_LENGTH);
        sf_draw_label(frame->drawing, x, y, SF_CENTRED, "faint", INFINITY, label.text);
    }
    g_string_append_printf(frame->drawing->body, "<path class=\"axis\" d=\"%s\"/>", axis->str);
    g_autofree char *label =
        g_strconcat(frame->plot->x.label, frame->x.spacing == SF_LOGARITHMIC ? " (log)" : "", NULL);
    sf_draw_label(frame->drawing, (frame->left + frame->right) / 2, y + SF_LINE_HEIGHT, SF_CENTRED,
                  NULL, frame->right - frame->left, label);
}

/* Shades what was not measured, and tells scripts how values map to places. */
static void draw_ground(const SfFrame *frame)
{
    GString *out = frame->drawing->body;
    for (guint i = 0; i < frame->plot->traces->len; i++) {
        const SfTrace *trace = sf_trace_at(frame->plot, i);
        if (trace->style == SF_EXTRAPOLATED && trace->data->len > 0) {
            double x = sf_scale_position(&frame->x, sf_datum_at(trace, 0)->x);
            g_string_append_printf(out, "<path class=\"beyond\" d=\"M%.1f %.1fH%.1fV%.1fH%.1fz\"/>",
                                   x, frame->top, frame->right, frame->bottom, x);
        }
    }
    g_string_append(out, "<g class=\"scales\"");
    for (const char *axis = "xy"; *axis; axis++) {
        const SfScale *scale = *axis == 'x' ? &frame->x : &frame->y;
        g_string_append_printf(out, " data-%c=\"%.9g %.9g %.1f %.1f %d\"", *axis, scale->low,
                               scale->high, scale->start, scale->end,
                               scale->spacing == SF_LOGARITHMIC);
    }
    g_string_append(out, "/>");
}

SfDrawing *sf_plot_draw(const SfPlot *plot)
{
    SfDrawing *drawing = sf_drawing_new(plot->title, plot->subject);
    SfFrame frame = {.drawing = drawing, .plot = plot, .right = SF_DRAWING_WIDTH - RIGHT_MARGIN};
    g_autoptr(GArray) levels = g_array_new(FALSE, FALSE, sizeof(double));
    settle_scales(&frame, levels);
    g_autoptr(GArray) y_ticks = sf_scale_ticks(&frame.y, plot->low ? 4 : 6);
    frame.left = SF_LINE_HEIGHT + 2 * GAP + ceil(widest_label(&frame.y, y_ticks));
    frame.x.start = frame.left + INSET;
    frame.x.end = frame.right - INSET;

    drawing->height = 1;
    if (plot->caveat) {
        sf_draw_label(drawing, 1, 1 + SF_LINE_HEIGHT / 2.0, SF_FROM_START, "caveat",
                      SF_DRAWING_WIDTH - 1, plot->caveat);
        drawing->height += SF_LINE_HEIGHT;
    }
    draw_legend(drawing, plot);
    frame.top = drawing->height + GAP + fmax(place_rules(&frame, false) * SF_LINE_HEIGHT, GAP);
    frame.bottom = frame.top + (plot->low ? LOW_FRAME : TALL_FRAME);
    frame.y.start = frame.bottom;
    frame.y.end = frame.top + GAP;
    drawing->height = frame.bottom + 2 * (SF_LINE_HEIGHT + GAP);

    draw_ground(&frame);
    draw_y_axis(&frame, y_ticks);
    draw_x_axis(&frame);
    place_rules(&frame, true);
    sf_draw_traces(&frame);
    return drawing;
}
