#include "report/html/table.h"

#include "report/interval.h"
#include "report/svg/markup.h"

enum {
    MOST_ROWS = 2048,
    MOST_UNFOLDED_ROWS = 14,
    ROWS_IN_BRIEF = 10,
    LONGEST_UNBROKEN = 15, /* a longer heading may break within a word */
    MOST_TRACES_WITH_INTERVALS = 3,
};

static const char *ink_class(SfCellView cell)
{
    switch (cell.ink) {
    case SF_INK_STRONG:
        return "strong";
    case SF_INK_FAINT:
        return cell.kind == SF_COLUMN_DETAIL ? "" : "faint";
    case SF_INK_WARNING:
        return "warning";
    case SF_INK_FAILURE:
        return "failure";
    default:
        return "";
    }
}

static void append_cell(GString *out, SfCellView cell)
{
    static const char *const kinds[] = {
        [SF_COLUMN_NUMBER] = "", [SF_COLUMN_TEXT] = "text", [SF_COLUMN_DETAIL] = "by"};
    const char *kind = kinds[cell.kind];
    const char *ink = ink_class(cell);
    g_string_append(out, "<td");
    if (*cell.text && (*kind || *ink))
        g_string_append_printf(out, " class=\"%s%s%s\"", kind, *kind && *ink ? " " : "", ink);
    /* HTML ends a cell where the next begins, and end tags would be a twentieth of a page. */
    sf_append_element(out, ">", cell.text, "");
}

/* A heading spans its column's details. */
static void append_headings(GString *out, const SfGrid *grid, const bool *used)
{
    size_t count = sf_grid_columns(grid);
    g_string_append(out, "<thead><tr>");
    for (size_t column = 0; column < count;) {
        SfCellView heading = sf_grid_cell(grid, 0, column);
        int span = used[column++];
        for (; column < count && sf_grid_cell(grid, 0, column).kind == SF_COLUMN_DETAIL; column++)
            span += used[column];
        if (span == 0)
            continue;
        bool wordy =
            heading.kind == SF_COLUMN_TEXT || sf_text_width(heading.text) > LONGEST_UNBROKEN;
        g_string_append(out, wordy ? "<th class=\"text\"" : "<th");
        if (span > 1)
            g_string_append_printf(out, " colspan=\"%d\"", span);
        sf_append_element(out, ">", heading.text, "</th>");
    }
    g_string_append(out, "</tr></thead>\n");
}

/*
 * Whether a row shows before a long table is unfolded: the head of a list of names, or sizes from
 * the whole range, and any row that stands out.
 */
static bool is_in_brief(const SfGrid *grid, size_t row, size_t rows)
{
    if (rows <= 1 + MOST_UNFOLDED_ROWS || row == rows - 1)
        return true;
    for (size_t column = 0; column < sf_grid_columns(grid); column++) {
        SfInk ink = sf_grid_cell(grid, row, column).ink;
        if (ink == SF_INK_FAILURE || (ink == SF_INK_STRONG && column == 0))
            return true;
    }
    if (sf_grid_cell(grid, row, 0).kind == SF_COLUMN_TEXT)
        return row < ROWS_IN_BRIEF;
    return (row - 1) % ((rows + ROWS_IN_BRIEF - 3) / (ROWS_IN_BRIEF - 1)) == 0;
}

/* Stands before the table so that styles can unfold that without a script. */
static void append_fold(GString *out, const SfGrid *grid, size_t rows)
{
    size_t shown = 0;
    for (size_t row = 1; row < rows; row++)
        shown += is_in_brief(grid, row, rows);
    if (shown < rows - 1)
        g_string_append_printf(out,
                               "<details><summary><span>%zu of </span>%zu rows</summary></details>",
                               shown, rows - 1);
}

void sf_append_html_table(GString *out, const SfGrid *grid)
{
    size_t rows = MIN(sf_grid_rows(grid), 1 + MOST_ROWS);
    size_t columns = sf_grid_columns(grid);
    if (rows <= 1)
        return;
    g_autofree bool *used = g_new0(bool, columns);
    bool headed = false;
    for (size_t column = 0; column < columns; column++) {
        for (size_t row = 1; row < rows && !used[column]; row++)
            used[column] = *sf_grid_cell(grid, row, column).text;
        headed |= used[column] && *sf_grid_cell(grid, 0, column).text;
    }
    g_string_append(out, "<div class=\"table\">");
    append_fold(out, grid, rows);
    g_string_append(out, "<table>");
    if (headed)
        append_headings(out, grid, used);
    for (size_t row = 1; row < rows; row++) {
        g_string_append(out, is_in_brief(grid, row, rows) ? "<tr>" : "<tr class=\"more\">");
        for (size_t column = 0; column < columns; column++)
            if (used[column])
                append_cell(out, sf_grid_cell(grid, row, column));
        g_string_append(out, "</tr>\n");
    }
    g_string_append(out, "</table>");
    if (rows < sf_grid_rows(grid))
        g_string_append_printf(out, "<p class=\"faint\">%zu more rows are left out.</p>",
                               sf_grid_rows(grid) - rows);
    g_string_append(out, "</div>\n");
}

static SfIntervalText interval_of(SfQuantity quantity, SfEstimate estimate)
{
    if (quantity == SF_QUANTITY_NS)
        return sf_interval_range(estimate, sf_nanoseconds);
    if (quantity == SF_QUANTITY_RATIO)
        return sf_interval_of_number(estimate);
    return quantity == SF_QUANTITY_PLAIN ? sf_interval_of_metric(estimate)
                                         : sf_interval_of_percent(estimate);
}

void sf_grid_add_quantity(SfGrid *grid, SfQuantity quantity, SfEstimate estimate)
{
    bool known = !isnan(estimate.value);
    sf_grid_add(grid, SF_INK_PLAIN, known ? sf_quantity_text(quantity, estimate.value).text : "");
    sf_grid_add(grid, SF_INK_FAINT, known ? interval_of(quantity, estimate).text : "");
}

/* A trace, and how much of it has been tabulated. */
typedef struct {
    const SfTrace *trace;
    guint done;
} Cursor;

static const SfDatum *next_datum(const Cursor *cursor)
{
    return cursor->done < cursor->trace->data->len ? sf_datum_at(cursor->trace, cursor->done)
                                                   : NULL;
}

/* Adds the row of the least x that is left. False if none is. */
static bool add_row(SfGrid *grid, const SfPlot *plot, Cursor *cursors, guint count)
{
    const SfDatum *least = NULL;
    for (guint i = 0; i < count; i++) {
        const SfDatum *datum = next_datum(&cursors[i]);
        if (datum && (!least || datum->x < least->x))
            least = datum;
    }
    if (!least)
        return false;
    sf_grid_add(grid, SF_INK_PLAIN, sf_quantity_text(plot->x.quantity, least->x).text);
    for (guint i = 0; i < count; i++) {
        const SfDatum *datum = next_datum(&cursors[i]);
        bool here = datum && datum->x == least->x;
        SfEstimate y = here ? datum->y : SF_UNKNOWN;
        if (count > MOST_TRACES_WITH_INTERVALS || cursors[i].trace->style == SF_BARS)
            y.low = y.high = NAN;
        sf_grid_add_quantity(grid, plot->y.quantity, y);
        sf_grid_add(grid, SF_INK_WARNING, here && datum->oversubscribed ? "*" : "");
        cursors[i].done += here;
    }
    return true;
}

SfGrid *sf_plot_table(const SfPlot *plot)
{
    g_autofree Cursor *cursors = g_new(Cursor, plot->traces->len);
    g_autofree SfColumn *columns = g_new(SfColumn, 1 + 3 * (size_t)plot->traces->len);
    guint count = 0;
    size_t used = 0;
    columns[used++] = (SfColumn){"N", SF_COLUMN_NUMBER, 0};
    for (guint i = 0; i < plot->traces->len; i++) {
        const SfTrace *trace = sf_trace_at(plot, i);
        if (trace->style != SF_MEASURED && trace->style != SF_SCATTERED && trace->style != SF_BARS)
            continue;
        cursors[count++] = (Cursor){trace, 0};
        columns[used++] =
            (SfColumn){trace->name ? trace->name : plot->y.label, SF_COLUMN_NUMBER, 0};
        columns[used++] = (SfColumn){NULL, SF_COLUMN_DETAIL, 0};
        columns[used++] = (SfColumn){NULL, SF_COLUMN_DETAIL, 0};
    }
    SfGrid *grid = sf_grid_new(columns, used);
    while (add_row(grid, plot, cursors, count))
        continue;
    return grid;
}
