#include "report/svg/drawing.h"

#include "report/style.h"
#include "report/svg/markup.h"

#include <math.h>
#include <string.h>

enum {
    BORDER = 10,         /* around a drawing that stands alone */
    LONGEST_LABEL = 160, /* characters; more than fit any line */
};

static const double BOLD_WIDENING = 1.15;

/* In ems, after DejaVu Sans, the widest of the usual fonts. */
static double character_width(gunichar c)
{
    if (c >= 0x80)
        return g_unichar_iswide(c) ? 1.3 : 1;
    if (strchr(" .,:;'|/\\!ijlI()[]-ftr", (int)c))
        return strchr("()[]ftr!", (int)c) ? 0.42 : 0.35;
    if (strchr("mwMW%@", (int)c))
        return 1;
    return g_ascii_islower(c) || g_ascii_isdigit(c) ? 0.64 : 0.84;
}

static double printable_width(const char *text)
{
    double ems = 0;
    for (; *text; text = g_utf8_next_char(text))
        ems += character_width(g_utf8_get_char(text));
    return ems * SF_FONT_SIZE;
}

double sf_label_width(const char *text)
{
    g_autofree char *printable = sf_printable(text);
    return printable_width(printable);
}

/* Names that differ tend to do so at their ends, so the middle goes. */
static void append_shortened(GString *out, const char *text, double room)
{
    g_autofree char *whole = sf_printable(text);
    g_autoptr(GString) shown = g_string_new(whole);
    glong length = g_utf8_strlen(whole, -1);
    const char *end = whole + strlen(whole);
    for (glong kept = MIN(length, LONGEST_LABEL) / 2;
         kept > 0 && printable_width(shown->str) > room; kept--) {
        g_string_truncate(shown, 0);
        g_string_append_len(shown, whole, g_utf8_offset_to_pointer(whole, kept) - whole);
        g_string_append_printf(shown, "…%s", g_utf8_offset_to_pointer(end, -kept));
    }
    sf_append_escaped(out, shown->str);
}

void sf_draw_label(SfDrawing *drawing, double x, double y, SfAnchor anchor, const char *class,
                   double room, const char *text)
{
    static const char *const anchors[] = {"start", "middle", "end"};
    g_string_append_printf(drawing->body, "<text x=\"%.0f\" y=\"%.0f\" class=\"%s%s%s\">", x,
                           y + 0.3 * SF_FONT_SIZE, anchors[anchor], class ? " " : "",
                           class ? class : "");
    append_shortened(drawing->body, text, room);
    g_string_append(drawing->body, "</text>");
}

void sf_draw_upright_label(SfDrawing *drawing, double y, double room, const char *text)
{
    g_string_append(drawing->body, "<g transform=\"rotate(-90)\">");
    sf_draw_label(drawing, -y, SF_LINE_HEIGHT / 2.0 + 1, SF_CENTRED, NULL, room, text);
    g_string_append(drawing->body, "</g>");
}

void sf_draw_line(SfDrawing *drawing, const char *class, double x1, double y1, double x2, double y2)
{
    g_string_append_printf(drawing->body, "<path class=\"%s\" d=\"M%.1f %.1fL%.1f %.1f\"/>", class,
                           x1, y1, x2, y2);
}

SfDrawing *sf_drawing_new(const char *title, const char *subject)
{
    SfDrawing *drawing = g_new(SfDrawing, 1);
    *drawing = (SfDrawing){.title = g_strjoin(": ", title, subject, NULL),
                           .body = g_string_new(NULL),
                           .title_height = (subject ? 2 : 1) * SF_LINE_HEIGHT + 4};
    double y = SF_LINE_HEIGHT / 2.0 - drawing->title_height;
    sf_draw_label(drawing, 0, y, SF_FROM_START, "alone bold", SF_DRAWING_WIDTH / BOLD_WIDENING,
                  title);
    if (subject)
        sf_draw_label(drawing, 0, y + SF_LINE_HEIGHT, SF_FROM_START, "alone faint",
                      SF_DRAWING_WIDTH, subject);
    return drawing;
}

void sf_drawing_free(SfDrawing *drawing)
{
    if (!drawing)
        return;
    g_free(drawing->title);
    g_string_free(drawing->body, TRUE);
    g_free(drawing);
}

typedef struct {
    double x, y, width, height;
} Box;

static Box box_alone(const SfDrawing *drawing)
{
    return (Box){-BORDER, -BORDER - drawing->title_height, SF_DRAWING_WIDTH + 2 * BORDER,
                 round(drawing->height) + drawing->title_height + 2 * BORDER};
}

void sf_append_drawing(GString *out, const SfDrawing *drawing)
{
    Box alone = box_alone(drawing);
    g_string_append_printf(out,
                           "<svg class=\"chart\" viewBox=\"0 0 %d %.0f\" "
                           "data-alone=\"%.0f %.0f %.0f %.0f\" role=\"img\"",
                           SF_DRAWING_WIDTH, drawing->height, alone.x, alone.y, alone.width,
                           alone.height);
    sf_append_element(out, " aria-label=\"", drawing->title, "\">");
    g_string_append_printf(out, "%s</svg>", drawing->body->str);
}

/* standalone() in html/page.js makes the same document from the element in a page. */
char *sf_drawing_document(const SfDrawing *drawing)
{
    Box box = box_alone(drawing);
    GString *out = g_string_new(NULL);
    g_string_printf(out,
                    "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"chart\" "
                    "viewBox=\"%.0f %.0f %.0f %.0f\" width=\"%g\" height=\"%g\">",
                    box.x, box.y, box.width, box.height, 1.5 * box.width, 1.5 * box.height);
    sf_append_element(out, "<title>", drawing->title, "</title>");
    g_string_append_printf(
        out,
        "<style>%s</style><rect class=\"paper\" x=\"%.0f\" y=\"%.0f\" width=\"100%%\" "
        "height=\"100%%\"/>%s</svg>\n",
        sf_report_asset("chart.css"), box.x, box.y, drawing->body->str);
    return g_string_free(out, FALSE);
}
