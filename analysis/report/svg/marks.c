#include "report/svg/marks.h"

#include "report/svg/markup.h"
#include "report/svg/pen.h"

/* More markers than this in a trace are drawn small. */
static const guint DENSE = 32;
/* A whisker shorter than this would hide behind its marker. */
static const double LEAST_WHISKER = 4;
static const double BAR_SHARE = 0.72;
static const double WIDEST_BAR = 56;

static const char HOLLOW[] = "class=\"hollow\" ";

/* Paths from the centre. The second of each is for dense traces. */
static const char *const MARKERS[][2] = {
    {"m-3 0a3 3 0 106 0a3 3 0 10-6 0", "m-1.7 0a1 1 0 103.4 0a1 1 0 10-3.4 0"},
    {"m-2.7-2.7h5.4v5.4h-5.4z", "m-1.5-1.5h3v3h-3z"},
    {"m0-3.8l3.5 6.2h-7z", "m0-2.2l2 3.6h-4z"},
    {"m0-3.8l3.8 3.8-3.8 3.8-3.8-3.8z", "m0-2l2 2-2 2-2-2z"},
    {"m0 3.8l3.5-6.2h-7z", "m0 2.2l2-3.6h-4z"},
};

static const char *const STYLE_CLASSES[] = {
    [SF_MEASURED] = "measured",
    [SF_SCATTERED] = "measured",
    [SF_CROWD] = "crowd",
    [SF_FITTED] = "fitted",
    [SF_EXTRAPOLATED] = "extrapolated",
    [SF_GUIDE] = "guide",
    [SF_SECOND_GUIDE] = "guide dotted",
    [SF_BARS] = "bars",
};

static void open_group(GString *out, SfTraceStyle style, int hue)
{
    g_string_append_printf(out, "<g class=\"%s hue%d\">", STYLE_CLASSES[style], hue);
}

static double x_of(const SfFrame *frame, double value)
{
    if (fabs(value) == G_MAXDOUBLE)
        return value < 0 ? frame->left : frame->right;
    double x = sf_scale_position(&frame->x, value);
    return CLAMP(x, frame->left, frame->right);
}

static double y_within(const SfFrame *frame, double value)
{
    double y = sf_scale_position(&frame->y, value);
    return CLAMP(y, frame->top, frame->bottom);
}

/* The parts of the trace that lie within the frame's height. */
static void append_clipped(GString *out, const SfFrame *frame, const SfTrace *trace)
{
    SfPen pen = {.out = out};
    bool joined = false;
    for (guint i = 1; i < trace->data->len; i++) {
        const SfDatum *from = sf_datum_at(trace, i - 1);
        double x = x_of(frame, from->x);
        double y = sf_scale_position(&frame->y, from->y.value);
        double next_x = x_of(frame, from[1].x);
        double next_y = sf_scale_position(&frame->y, from[1].y.value);
        double first = CLAMP(y, frame->top, frame->bottom);
        double last = CLAMP(next_y, frame->top, frame->bottom);
        if (first == last && first != y && last != next_y) {
            joined = false;
            continue;
        }
        double run = next_y == y ? 0 : (next_x - x) / (next_y - y);
        if (!joined)
            sf_pen_move(&pen, x + (first - y) * run, first);
        sf_pen_draw(&pen, next_x + (last - next_y) * run, last);
        joined = last == next_y;
    }
    sf_pen_lift(&pen);
}

static void draw_curve(const SfFrame *frame, const SfTrace *trace)
{
    GString *out = frame->drawing->body;
    g_string_append(out, "<path class=\"line\" d=\"");
    append_clipped(out, frame, trace);
    if (trace->style == SF_CROWD && trace->name)
        sf_append_element(out, "\"><title>", trace->name, "</title></path>");
    else
        g_string_append(out, "\"/>");
}

static void draw_band(const SfFrame *frame, const SfTrace *trace)
{
    guint count = trace->data->len;
    for (guint i = 0; i < count; i++)
        if (isnan(sf_datum_at(trace, i)->y.low) || isnan(sf_datum_at(trace, i)->y.high))
            return;
    GString *out = frame->drawing->body;
    g_string_append(out, "<path class=\"band\" d=\"");
    SfPen pen = {.out = out};
    for (guint i = 0; i < 2 * count; i++) {
        const SfDatum *datum = sf_datum_at(trace, i < count ? i : 2 * count - 1 - i);
        (i ? sf_pen_draw : sf_pen_move)(&pen, x_of(frame, datum->x),
                                        y_within(frame, i < count ? datum->y.high : datum->y.low));
    }
    sf_pen_lift(&pen);
    g_string_append(out, "z\"/>");
}

/* An end that lies beyond the frame gets no cap. */
static void append_whisker(GString *out, const SfFrame *frame, const SfDatum *datum)
{
    if (isnan(datum->y.low) || isnan(datum->y.high))
        return;
    double x = x_of(frame, datum->x);
    double ends[] = {y_within(frame, datum->y.low), y_within(frame, datum->y.high)};
    if (fabs(ends[0] - ends[1]) < LEAST_WHISKER)
        return;
    g_string_append_printf(out, "M%.1f %.1fV%.1f", x, ends[0], ends[1]);
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++)
        if (ends[i] > frame->top && ends[i] < frame->bottom)
            g_string_append_printf(out, "M%.1f %.1fh4", x - 2, ends[i]);
}

/* Ends the <path> that the caller began. */
static void end_with_tooltip(const SfFrame *frame, const SfTrace *trace, const SfDatum *datum)
{
    GString *out = frame->drawing->body;
    SfQuantity quantity = frame->y.quantity;
    g_string_append(out, "\"><title>");
    bool sized = frame->x.quantity == SF_QUANTITY_SIZE;
    if (trace->name)
        sf_append_element(out, "", trace->name, sized ? ", " : "");
    if (sized)
        g_string_append_printf(out, "N = %s", sf_size(datum->x).text);
    g_string_append_printf(out, ": %s", sf_quantity_text(quantity, datum->y.value).text);
    if (trace->style != SF_BARS && datum->y.low < datum->y.high)
        g_string_append_printf(out, " (%s to %s)", sf_quantity_text(quantity, datum->y.low).text,
                               sf_quantity_text(quantity, datum->y.high).text);
    g_string_append_printf(out, "%s</title></path>",
                           datum->oversubscribed ? ", oversubscribed" : "");
}

static void begin_marker(GString *out, int hue, bool hollow, bool small, double x, double y)
{
    g_string_append_printf(out, "<path %sd=\"M%.1f %.1f%s", hollow ? HOLLOW : "", x, y,
                           MARKERS[hue == SF_HUE_NEUTRAL ? 0 : hue % G_N_ELEMENTS(MARKERS)][small]);
}

static void draw_markers(const SfFrame *frame, const SfTrace *trace)
{
    GString *out = frame->drawing->body;
    g_autoptr(GString) whiskers = g_string_new(NULL);
    for (guint i = 0; i < trace->data->len; i++)
        append_whisker(whiskers, frame, sf_datum_at(trace, i));
    if (whiskers->len > 0)
        g_string_append_printf(out, "<path class=\"whiskers\" d=\"%s\"/>", whiskers->str);
    for (guint i = 0; i < trace->data->len; i++) {
        const SfDatum *datum = sf_datum_at(trace, i);
        begin_marker(out, trace->hue, datum->oversubscribed, trace->data->len > DENSE,
                     x_of(frame, datum->x), y_within(frame, datum->y.value));
        end_with_tooltip(frame, trace, datum);
    }
}

static void draw_bars(const SfFrame *frame, const SfTrace *trace)
{
    double slot = (frame->x.end - frame->x.start) / frame->x.levels->len;
    double width = fmin(BAR_SHARE * slot, WIDEST_BAR);
    for (guint i = 0; i < trace->data->len; i++) {
        const SfDatum *datum = sf_datum_at(trace, i);
        g_string_append_printf(frame->drawing->body, "<path %sd=\"M%.1f %.1fh%.1fV%.1fh-%.1fz",
                               datum->oversubscribed ? HOLLOW : "",
                               x_of(frame, datum->x) - width / 2, y_within(frame, datum->y.low),
                               width, y_within(frame, datum->y.high), width);
        end_with_tooltip(frame, trace, datum);
    }
}

static void draw_trace(const SfFrame *frame, const SfTrace *trace)
{
    open_group(frame->drawing->body, trace->style, trace->hue);
    if (trace->style == SF_FITTED || trace->style == SF_EXTRAPOLATED)
        draw_band(frame, trace);
    if (trace->style == SF_BARS)
        draw_bars(frame, trace);
    else if (trace->style != SF_SCATTERED)
        draw_curve(frame, trace);
    if (trace->style == SF_MEASURED || trace->style == SF_SCATTERED ||
        (trace->style == SF_CROWD && trace->data->len == 1))
        draw_markers(frame, trace);
    g_string_append(frame->drawing->body, "</g>\n");
}

void sf_draw_traces(const SfFrame *frame)
{
    static const SfTraceStyle from_lowest[] = {SF_BARS,         SF_CROWD,        SF_GUIDE,
                                               SF_SECOND_GUIDE, SF_EXTRAPOLATED, SF_FITTED,
                                               SF_MEASURED,     SF_SCATTERED};
    for (size_t layer = 0; layer < G_N_ELEMENTS(from_lowest); layer++) {
        for (guint i = 0; i < frame->plot->traces->len; i++) {
            const SfTrace *trace = sf_trace_at(frame->plot, i);
            if (trace->style == from_lowest[layer] && trace->data->len > 0)
                draw_trace(frame, trace);
        }
    }
}

void sf_draw_key(SfDrawing *drawing, SfTraceStyle style, int hue, bool hollow, double x, double y)
{
    GString *out = drawing->body;
    const char *kind = hollow ? HOLLOW : "";
    if (style != SF_BARS)
        kind = "class=\"band\" ";
    open_group(out, style, hue);
    if (style == SF_FITTED || style == SF_EXTRAPOLATED || style == SF_BARS)
        g_string_append_printf(out, "<path %sd=\"M%.1f %.1fh%dv10h-%dz\"/>", kind, x, y - 5,
                               SF_KEY_WIDTH, SF_KEY_WIDTH);
    if (style != SF_SCATTERED && style != SF_BARS)
        sf_draw_line(drawing, "line", x, y, x + SF_KEY_WIDTH, y);
    if (style == SF_MEASURED || style == SF_SCATTERED) {
        begin_marker(out, hue, hollow, false, x + SF_KEY_WIDTH / 2.0, y);
        g_string_append(out, "\"/>");
    }
    g_string_append(out, "</g>");
}
