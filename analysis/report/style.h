/* How text is set: on a terminal, or as Markdown. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    bool colour;
    int columns;   /* 0 if unknown */
    bool markdown; /* wrapped text, grids and charts become its paragraphs, tables and code */
} SfStyle;

typedef enum {
    SF_INK_PLAIN,
    SF_INK_STRONG,
    SF_INK_FAINT,
    SF_INK_MEASURED,
    SF_INK_MODEL,
    SF_INK_WARNING,
    SF_INK_FAILURE,
} SfInk;

/* The width to fill: the terminal's, within what reads well. */
int sf_style_width(SfStyle style);

/* Valid UTF-8 in which nothing can steer a terminal. */
char *sf_printable(const char *text);

/* The columns that printable text takes. */
int sf_text_width(const char *text);

/* `text` must be printable. */
void sf_append_inked(GString *out, SfStyle style, SfInk ink, const char *text);

void sf_append_repeated(GString *out, const char *text, int count);

/* Drops trailing spaces and appends a newline. */
void sf_end_line(GString *out);

/* Appends any text as whole lines: the first after `lead`, the others indented to match. */
void sf_append_wrapped(GString *out, SfStyle style, SfInk ink, const char *lead, const char *text);
