#include "report/svg/heatmap.h"

#include "base/format.h"

#include <math.h>

enum {
    SHADES = 9,
    LEFT = 52,
    TOP = 6,
    WIDEST_SIDE = 300,
    WIDEST_CELL = 64,
    KEY_SIZE = 18,
    GAP = 5,
    MOST_WITH_TOOLTIPS = 24, /* rows; past it, cells of one shade merge */
    MOST_WITH_FIGURES = 6,
};

/* The shades span at least this ratio, so that noise does not look like structure. */
static const double LEAST_SPAN = 2;

/* From light to dark, which colour-blind readers and grey printers keep. */
static const char *const COLOURS[SHADES] = {"#fdf3c4", "#d9ebb0", "#a6d9b3", "#6fc3bc", "#42a7c2",
                                            "#2c85b9", "#2960a6", "#263d8a", "#151f57"};

typedef struct {
    const SfHeatMap *map;
    SfDrawing *drawing;
    double low_ns, high_ns;
    double cell;
} Painter;

/* -1 for none. */
static int shade_at(const Painter *painter, guint row, guint column)
{
    double ns = painter->map->ns[(size_t)row * painter->map->count + column];
    double share = log(ns / painter->low_ns) / log(painter->high_ns / painter->low_ns);
    return isfinite(share) ? CLAMP((int)(share * SHADES), 0, SHADES - 1) : -1;
}

static void append_box(GString *out, double x, double y, double width, double height)
{
    g_string_append_printf(out, "M%.1f %.1fh%.1fv%.1fh-%.1fz", x, y, width, height, width);
}

static void draw_cell(const Painter *painter, guint row, guint column)
{
    const SfHeatMap *map = painter->map;
    GString *out = painter->drawing->body;
    int shade = shade_at(painter, row, column);
    if (shade < 0)
        return;
    double ns = map->ns[(size_t)row * map->count + column];
    double x = LEFT + column * painter->cell;
    double y = TOP + row * painter->cell;
    g_string_append_printf(out, "<path fill=\"%s\" d=\"", COLOURS[shade]);
    append_box(out, x, y, painter->cell - 0.6, painter->cell - 0.6);
    g_string_append_printf(out, "\"><title>CPUs %d and %d: %s</title></path>", map->cpus[row],
                           map->cpus[column], sf_nanoseconds(ns).text);
    if (map->count <= MOST_WITH_FIGURES)
        sf_draw_label(painter->drawing, x + painter->cell / 2, y + painter->cell / 2, SF_CENTRED,
                      shade > SHADES / 2 ? "on-dark" : "on-light", painter->cell,
                      sf_number(ns).text);
}

/* One path a shade, in units of a cell, with each run along a row as one stroke. */
static void draw_runs(const Painter *painter, int shade)
{
    GString *out = painter->drawing->body;
    guint count = painter->map->count;
    g_string_append_printf(out,
                           "<path stroke=\"%s\" shape-rendering=\"crispEdges\" "
                           "transform=\"translate(%d %.2f) scale(%.4f)\" d=\"",
                           COLOURS[shade], LEFT, TOP + painter->cell / 2, painter->cell);
    for (guint row = 0; row < count; row++) {
        for (guint column = 0; column < count; column++) {
            guint start = column;
            while (column < count && shade_at(painter, row, column) == shade)
                column++;
            if (column > start)
                g_string_append_printf(out, "M%u %uh%u", start, row, column - start);
        }
    }
    g_string_append(out, "\"/>");
}

static void draw_axes(const Painter *painter, double side)
{
    const SfHeatMap *map = painter->map;
    double widest = SF_LINE_HEIGHT;
    for (guint i = 0; i < map->count; i++)
        widest = fmax(widest, sf_label_width(sf_size(map->cpus[i]).text) + GAP);
    guint stride = 1;
    while (stride * painter->cell < widest)
        stride *= 2;
    for (guint i = 0; i < map->count; i += stride) {
        SfShort cpu = sf_size(map->cpus[i]);
        double middle = (i + 0.5) * painter->cell;
        sf_draw_label(painter->drawing, LEFT - GAP / 2.0, TOP + middle + 1, SF_TO_END, "faint",
                      LEFT - SF_LINE_HEIGHT - 1, cpu.text);
        sf_draw_label(painter->drawing, LEFT + middle, TOP + side + SF_LINE_HEIGHT, SF_CENTRED,
                      "faint", widest, cpu.text);
    }
    sf_draw_upright_label(painter->drawing, TOP + side / 2, side, "CPU");
    sf_draw_label(painter->drawing, LEFT + side / 2, TOP + side + 2 * SF_LINE_HEIGHT, SF_CENTRED,
                  NULL, side, "CPU");
}

static void draw_key(const Painter *painter, double x)
{
    GString *out = painter->drawing->body;
    for (int edge = 0; edge <= SHADES; edge++) {
        double y = TOP + GAP + (SHADES - edge) * KEY_SIZE;
        double ns =
            painter->low_ns * pow(painter->high_ns / painter->low_ns, (double)edge / SHADES);
        if (edge % 3 == 0)
            sf_draw_label(painter->drawing, x + KEY_SIZE + GAP, y, SF_FROM_START, "faint",
                          SF_DRAWING_WIDTH - x - KEY_SIZE - GAP, sf_nanoseconds(ns).text);
        if (edge == SHADES)
            break;
        g_string_append_printf(out, "<path fill=\"%s\" d=\"", COLOURS[edge]);
        append_box(out, x, y - KEY_SIZE, KEY_SIZE, KEY_SIZE);
        g_string_append(out, "\"/>");
    }
}

SfDrawing *sf_heat_map_draw(const SfHeatMap *map)
{
    Painter painter = {map, sf_drawing_new(map->title, map->subject), INFINITY, 0,
                       fmin((double)WIDEST_SIDE / map->count, WIDEST_CELL)};
    for (size_t i = 0; i < (size_t)map->count * map->count; i++) {
        painter.low_ns = fmin(painter.low_ns, map->ns[i] > 0 ? map->ns[i] : NAN);
        painter.high_ns = fmax(painter.high_ns, map->ns[i]);
    }
    painter.high_ns = fmax(painter.high_ns, LEAST_SPAN * painter.low_ns);
    for (guint i = 0; map->count <= MOST_WITH_TOOLTIPS && i < map->count * map->count; i++)
        draw_cell(&painter, i / map->count, i % map->count);
    for (int shade = 0; map->count > MOST_WITH_TOOLTIPS && shade < SHADES; shade++)
        draw_runs(&painter, shade);
    double side = map->count * painter.cell;
    draw_axes(&painter, side);
    draw_key(&painter, LEFT + side + 3 * GAP);
    painter.drawing->height =
        TOP + fmax(side + 2.7 * SF_LINE_HEIGHT, SHADES * KEY_SIZE + SF_LINE_HEIGHT);
    return painter.drawing;
}
