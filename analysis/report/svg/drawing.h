/* A picture in SVG, to stand in a page or in a file of its own. svg/chart.css styles it. */
#pragma once

#include <glib.h>

/* In the drawing's own units. Text is laid out for the largest size that any style gives it. */
enum {
    SF_DRAWING_WIDTH = 460,
    SF_FONT_SIZE = 13,
    SF_LINE_HEIGHT = 17,
};

typedef struct {
    char *title;
    GString *body;
    double height;
    double title_height; /* the title lies above the origin; a page has a heading instead */
} SfDrawing;

/* `subject` says whose figures these are, and may be NULL. */
SfDrawing *sf_drawing_new(const char *title, const char *subject);
void sf_drawing_free(SfDrawing *drawing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SfDrawing, sf_drawing_free)

/* An <svg> element for a page that holds chart.css. */
void sf_append_drawing(GString *out, const SfDrawing *drawing);

/* A whole SVG document, with its title, styles and background. */
char *sf_drawing_document(const SfDrawing *drawing);

/* No less than any common sans-serif font needs. */
double sf_label_width(const char *text);

typedef enum {
    SF_FROM_START,
    SF_CENTRED,
    SF_TO_END,
} SfAnchor;

/* `y` is the middle of the line. Text wider than `room` loses its middle. `class` may be NULL. */
void sf_draw_label(SfDrawing *drawing, double x, double y, SfAnchor anchor, const char *class,
                   double room, const char *text);

/* Centred on `y`, reading upwards along the left edge. */
void sf_draw_upright_label(SfDrawing *drawing, double y, double room, const char *text);

void sf_draw_line(SfDrawing *drawing, const char *class, double x1, double y1, double x2,
                  double y2);
