#include "report/grid.h"

#include "report/markdown.h"

enum {
    COLUMN_GAP = 3,
    DETAIL_GAP = 1,
};

typedef struct {
    char *text;
    int width;
    SfInk ink;
} Cell;

struct SfGrid {
    SfColumn *columns; /* whose headings are read from `cells` */
    size_t count;
    GArray *cells; /* Cell, row by row, the headings first */
};

static void clear_cell(void *cell)
{
    g_free(((Cell *)cell)->text);
}

SfGrid *sf_grid_new(const SfColumn *columns, size_t count)
{
    SfGrid *grid = g_new(SfGrid, 1);
    *grid = (SfGrid){g_memdup2(columns, count * sizeof *columns), count,
                     g_array_new(FALSE, FALSE, sizeof(Cell))};
    g_array_set_clear_func(grid->cells, clear_cell);
    for (size_t i = 0; i < count; i++)
        sf_grid_add(grid, SF_INK_FAINT, columns[i].heading ? columns[i].heading : "");
    return grid;
}

void sf_grid_free(SfGrid *grid)
{
    if (!grid)
        return;
    g_array_unref(grid->cells);
    g_free(grid->columns);
    g_free(grid);
}

void sf_grid_add(SfGrid *grid, SfInk ink, const char *text)
{
    Cell cell = {.text = sf_printable(text), .ink = ink};
    cell.width = sf_text_width(cell.text);
    g_array_append_val(grid->cells, cell);
}

static const Cell *row_at(const SfGrid *grid, size_t row)
{
    return &g_array_index(grid->cells, Cell, row * grid->count);
}

size_t sf_grid_rows(const SfGrid *grid)
{
    return grid->cells->len / grid->count;
}

size_t sf_grid_columns(const SfGrid *grid)
{
    return grid->count;
}

SfCellView sf_grid_cell(const SfGrid *grid, size_t row, size_t column)
{
    const Cell *cell = &row_at(grid, row)[column];
    return (SfCellView){cell->text, cell->ink, grid->columns[column].kind};
}

/* Below, `widths` holds the widest cell of each column, or 0 for a column that is left out. */

/* What the detail of `column` takes, with its gap. */
static int detail_width(const SfGrid *grid, const int *widths, size_t column)
{
    size_t next = column + 1;
    bool shown = next < grid->count && grid->columns[next].kind == SF_COLUMN_DETAIL && widths[next];
    return shown ? DETAIL_GAP + widths[next] : 0;
}

/* What `column` takes with its detail and its heading; 0 for a detail or a column left out. */
static int group_width(const SfGrid *grid, const int *widths, size_t column)
{
    if (grid->columns[column].kind == SF_COLUMN_DETAIL || widths[column] == 0)
        return 0;
    int cells = widths[column] + detail_width(grid, widths, column);
    return MAX(cells, row_at(grid, 0)[column].width);
}

static void drop_spare_columns(const SfGrid *grid, int *widths, int room)
{
    for (;;) {
        int total = -COLUMN_GAP;
        int highest = 0;
        size_t sparest = 0;
        for (size_t i = 0; i < grid->count; i++) {
            int width = group_width(grid, widths, i);
            total += width ? COLUMN_GAP + width : 0;
            if (widths[i] && grid->columns[i].spare > highest) {
                highest = grid->columns[i].spare;
                sparest = i;
            }
        }
        if (total <= room || highest == 0)
            return;
        widths[sparest] = 0;
    }
}

static void append_cell(GString *out, SfStyle style, const Cell *cell, int width, bool right)
{
    sf_append_repeated(out, " ", right ? width - cell->width : 0);
    sf_append_inked(out, style, cell->ink, cell->text);
    sf_append_repeated(out, " ", right ? 0 : width - cell->width);
}

static void append_row(GString *out, SfStyle style, const SfGrid *grid, const int *widths,
                       size_t row)
{
    const Cell *cells = row_at(grid, row);
    for (size_t i = 0; i < grid->count; i++) {
        int width = group_width(grid, widths, i);
        if (width == 0)
            continue;
        int detail = row == 0 ? 0 : detail_width(grid, widths, i);
        append_cell(out, style, &cells[i], width - detail,
                    grid->columns[i].kind == SF_COLUMN_NUMBER);
        if (detail) {
            sf_append_repeated(out, " ", DETAIL_GAP);
            append_cell(out, style, &cells[i + 1], detail - DETAIL_GAP, false);
        }
        sf_append_repeated(out, " ", COLUMN_GAP);
    }
    sf_end_line(out);
}

void sf_append_grid(GString *out, SfStyle style, int indent, const SfGrid *grid)
{
    if (style.markdown) {
        sf_begin_markdown_block(out);
        sf_append_markdown_grid(out, grid);
        return;
    }
    g_autofree int *widths = g_new0(int, grid->count);
    bool headed = false;
    for (size_t i = 0; i < grid->count; i++) {
        for (size_t row = 1; row < sf_grid_rows(grid); row++)
            widths[i] = MAX(widths[i], row_at(grid, row)[i].width);
        headed |= widths[i] && grid->columns[i].heading;
    }
    drop_spare_columns(grid, widths, sf_style_width(style) - indent);
    for (size_t row = headed ? 0 : 1; row < sf_grid_rows(grid); row++) {
        sf_append_repeated(out, " ", indent);
        append_row(out, style, grid, widths, row);
    }
}

static bool is_filled(const SfGrid *grid, size_t column)
{
    for (size_t row = 1; row < sf_grid_rows(grid); row++)
        if (row_at(grid, row)[column].width)
            return true;
    return false;
}

static void append_markdown_row(GString *out, const SfGrid *grid, const bool *shown, size_t row)
{
    const Cell *cells = row_at(grid, row);
    for (size_t i = 0; i < grid->count; i++) {
        if (shown[i])
            sf_append_markdown(out, "| ", cells[i].text, " ");
        else if (grid->columns[i].kind == SF_COLUMN_DETAIL && cells[i].width)
            sf_append_markdown(out, "", cells[i].text, " ");
    }
    g_string_append(out, "|\n");
}

void sf_append_markdown_grid(GString *out, const SfGrid *grid)
{
    if (sf_grid_rows(grid) < 2)
        return;
    g_autofree bool *shown = g_new0(bool, grid->count);
    for (size_t i = 0; i < grid->count; i++)
        shown[i] = grid->columns[i].kind != SF_COLUMN_DETAIL && is_filled(grid, i);
    append_markdown_row(out, grid, shown, 0);
    for (size_t i = 0; i < grid->count; i++)
        if (shown[i])
            g_string_append(out, grid->columns[i].kind == SF_COLUMN_NUMBER ? "|--:" : "|---");
    g_string_append(out, "|\n");
    for (size_t row = 1; row < sf_grid_rows(grid); row++)
        append_markdown_row(out, grid, shown, row);
    g_string_append_c(out, '\n');
}
