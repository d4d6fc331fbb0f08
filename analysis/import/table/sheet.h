/* Text split into rows of cells. Blank rows, rules and empty cells at the end of a row are gone. */
#pragma once

#include "base/error.h"

enum {
    SF_BY_SPACES = ' ', /* any run of them */
    SF_BY_GAPS = '_',   /* two or more, so that a cell may hold one */
};

typedef struct {
    guint line;
    guint first; /* its first cell */
    guint16 width;
    bool comment;
} SfRow;

typedef struct {
    char separator; /* itself, or one of the above */
    GString *texts; /* every cell, each with a NUL after it */
    GArray *cells;  /* guint: where each begins in `texts` */
    GArray *rows;   /* SfRow */
} SfSheet;

SfSheet *sf_sheet_new(char separator);
void sf_sheet_free(SfSheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SfSheet, sf_sheet_free)

/* Cells are added to a row that is not there yet, and ending it adds it. */
void sf_sheet_add_cell(SfSheet *sheet, const char *text, size_t length);
bool sf_sheet_end_row(SfSheet *sheet, guint line, bool comment, GError **error);

/* Splits at whichever separator makes the best table of the first rows. */
SfSheet *sf_sheet_parse(const char *text, GError **error);

static inline const SfRow *sf_sheet_row(const SfSheet *sheet, guint index)
{
    return &g_array_index(sheet->rows, SfRow, index);
}

/* Empty past the end of the row. */
static inline const char *sf_sheet_text(const SfSheet *sheet, const SfRow *row, guint column)
{
    return column < row->width
               ? sheet->texts->str + g_array_index(sheet->cells, guint, row->first + column)
               : "";
}

static inline bool sf_is_by_blanks(const SfSheet *sheet)
{
    return sheet->separator == SF_BY_SPACES || sheet->separator == SF_BY_GAPS;
}
