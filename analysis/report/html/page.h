/*
 * One self-contained HTML page, built from the top down. All text may be anyone's, and is escaped.
 * html/sections.h adds whole charts and sections to it.
 */
#pragma once

#include "report/grid.h"
#include "report/svg/drawing.h"

typedef struct SfPage SfPage;

/* The title is also the first heading. */
SfPage *sf_page_new(const char *title);
void sf_page_free(SfPage *page);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SfPage, sf_page_free)

/* `level` is 2 or 3. Those of level 2 are listed in the contents. */
void sf_page_heading(SfPage *page, int level, const char *text);

/* Puts the contents here. */
void sf_page_contents(SfPage *page);

/* The ink is its tone: strong, faint, a warning or a failure. */
void sf_page_paragraph(SfPage *page, SfInk ink, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* These two make a list together with their neighbours of the same kind. */
void sf_page_item(SfPage *page, SfInk ink, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Adds nothing if `text` is NULL. */
void sf_page_term(SfPage *page, const char *term, const char *text);

/* A command or a file, line by line. */
void sf_page_code(SfPage *page, const char *text);

/* Adds nothing if `grid` is NULL. A column whose cells are all empty is left out. */
void sf_page_table(SfPage *page, const SfGrid *grid);

/* A chart with its table beside it and a link to save it. Takes the drawing. */
void sf_page_figure(SfPage *page, SfDrawing *drawing, const char *caption, const SfGrid *table);

/* What lies between these two is shown on demand, and in print. `summary` may be NULL. */
void sf_page_begin_fold(SfPage *page, const char *title, const char *summary);
void sf_page_end_fold(SfPage *page);

/* For markup of the caller's own, at the end of the page so far. */
GString *sf_page_markup(SfPage *page);

/* The whole document. */
char *sf_page_html(SfPage *page);

/* The figures' drawings (SfDrawing), in order. */
const GPtrArray *sf_page_drawings(const SfPage *page);

/* The name under which a drawing is saved, such as "03-throughput-mutex.svg". */
char *sf_page_drawing_name(const SfPage *page, guint index);
