/* A table of text cells, which is filled row by row and laid out afterwards. */
#pragma once

#include "report/style.h"

typedef enum {
    SF_COLUMN_NUMBER, /* flush right */
    SF_COLUMN_TEXT,   /* flush left */
    SF_COLUMN_DETAIL, /* qualifies the column before it, as an interval does; has no heading */
} SfColumnKind;

typedef struct {
    const char *heading; /* or NULL */
    SfColumnKind kind;
    int spare; /* above 0, it may be left out for lack of room: the highest first */
} SfColumn;

typedef struct SfGrid SfGrid;

/* Copies `columns`. */
SfGrid *sf_grid_new(const SfColumn *columns, size_t count);
void sf_grid_free(SfGrid *grid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SfGrid, sf_grid_free)

/* Fills the next cell with any text. Every row must be filled to its end. */
void sf_grid_add(SfGrid *grid, SfInk ink, const char *text);

/* For a terminal. A column whose cells are all empty is left out. */
void sf_append_grid(GString *out, SfStyle style, int indent, const SfGrid *grid);

/* As a Markdown table and a blank line. A detail shares its column's cell; no column is spare. */
void sf_append_markdown_grid(GString *out, const SfGrid *grid);

/* For other layouts. Row 0 holds the headings. */
typedef struct {
    const char *text; /* printable */
    SfInk ink;
    SfColumnKind kind;
} SfCellView;

size_t sf_grid_rows(const SfGrid *grid);
size_t sf_grid_columns(const SfGrid *grid);
SfCellView sf_grid_cell(const SfGrid *grid, size_t row, size_t column);
