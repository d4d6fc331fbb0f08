/* A table: the headings, rows and titles of a sheet, and what each column holds. */
#pragma once

#include "import/format.h"
#include "import/table/cell.h"
#include "import/table/sheet.h"

typedef struct {
    guint index;
    char *name; /* its heading, or "column 2" */
    bool headed;
    SfMeaning meaning; /* of the heading, or else of the cells' units */

    guint numbers; /* how many of its cells are */
    guint texts;
    guint with_units; /* of time or throughput */
    bool scaled;      /* some cell has a prefix or a unit */
    bool percent;     /* some cell is a percentage */
    guint counted;    /* as in SfCell, of the first cell that says */
    bool whole;       /* every number is */
    double least;
    double most;

    /* For reading "1,234". */
    bool has_point;
    bool has_comma;
    const SfRow *doubtful_row; /* the first such, or NULL */
    double least_doubtful;
    double most_doubtful;
    double least_plain; /* of the numbers above 0 that have no mark; infinite if there are none */
    double most_plain;
    char decimal; /* once settled */

    bool used; /* as N or for values */
} SfTableColumn;

/* Words between the rows of figures. */
typedef struct {
    guint before; /* the index of the next of them */
    const SfRow *row;
} SfBreak;

typedef struct {
    SfSheet *sheet;
    GPtrArray *titles; /* char *: the lines above the figures, but for the header */
    GPtrArray *rows;   /* const SfRow *: those that have figures */
    GArray *breaks;    /* SfBreak */
    SfTableColumn *columns;
    guint width;
    guint header_line;   /* or that of the first row */
    guint footnote_line; /* where words after the figures begin, other than comments; or 0 */
    bool transposed;     /* sizes ran across the page */
} SfTable;

/* layout.c. Fails unless there is a row of figures. */
SfTable *sf_table_parse(const char *text, GError **error);
void sf_table_free(SfTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SfTable, sf_table_free)

/* The row's cells with spaces between. */
char *sf_table_row_text(const SfTable *table, const SfRow *row);

static inline const SfRow *sf_table_row(const SfTable *table, guint row)
{
    return g_ptr_array_index(table->rows, row);
}

static inline const char *sf_table_text(const SfTable *table, guint row,
                                        const SfTableColumn *column)
{
    return sf_sheet_text(table->sheet, sf_table_row(table, row), column->index);
}

/* columns.c. */
void sf_table_survey(SfTable *table);

static inline bool sf_is_numeric(const SfTableColumn *column)
{
    return column->numbers > 0 && column->numbers >= column->texts;
}

/* Settles the column's decimal mark, which sf_table_cell needs. */
bool sf_settle_decimal(const SfTable *table, SfTableColumn *column, char wanted,
                       SfCollector *collector, GError **error);
SfCell sf_table_cell(const SfTable *table, guint row, const SfTableColumn *column);

/* Adds to `found` the columns that an option names: by heading or number, with commas between. */
bool sf_find_columns(const SfTable *table, const char *option, const char *names, GPtrArray *found,
                     GError **error);

/* For messages. NULL lists them all. */
char *sf_list_columns(const SfTable *table, const GPtrArray *columns);
