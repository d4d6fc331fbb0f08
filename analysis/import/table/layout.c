/* Telling titles, the header, figures and footnotes apart. */
#include "import/table/table.h"

#include <string.h>

enum {
    LOOK_AHEAD_ROWS = 1000
};

static const char SUMMARIES[] = " total totals sum average avg mean median geomean min max ";

static bool has_figure(const SfSheet *sheet, const SfRow *row)
{
    /* Words take longer to rule out, so they come second. */
    for (int digit = 1; digit >= 0 && !row->comment; digit--) {
        for (guint i = 0; i < row->width; i++) {
            const char *text = sf_sheet_text(sheet, row, i);
            if (g_ascii_isdigit(*text) == digit && sf_is_figure(text))
                return true;
        }
    }
    return false;
}

static SfCellType type_at(const SfSheet *sheet, const SfRow *row, guint column)
{
    return sf_cell_of(sf_sheet_text(sheet, row, column)).type;
}

/* The first column that holds a number; the row's width if none does. */
static guint first_number(const SfSheet *sheet, const SfRow *row)
{
    guint column = 0;
    while (column < row->width && type_at(sheet, row, column) != SF_CELL_NUMBER)
        column++;
    return column;
}

static bool is_data(const SfSheet *sheet, const SfRow *row)
{
    return !row->comment && first_number(sheet, row) < row->width;
}

static guint count_filled(const SfSheet *sheet, const SfRow *row)
{
    guint filled = 0;
    for (guint i = 0; i < row->width; i++)
        filled += *sf_sheet_text(sheet, row, i) != '\0';
    return filled;
}

/* Such as ",ms,ms" under a header. */
static bool is_units_row(const SfSheet *sheet, const SfRow *row)
{
    bool has_unit = false;
    bool all_dashes = !row->comment;
    for (guint i = 0; !row->comment && i < row->width; i++) {
        const char *text = sf_sheet_text(sheet, row, i);
        g_autofree char *bare = g_strstrip(g_strdelimit(g_strdup(text), "()[]", ' '));
        g_autofree char *quantity = g_strconcat("1 ", bare, NULL);
        SfCell cell = sf_cell_of(quantity);
        if (cell.type != SF_CELL_NUMBER && sf_cell_of(bare).type != SF_CELL_EMPTY &&
            !sf_is_one_of(bare, " count "))
            return false;
        if (sf_meaning_of(bare).rank || g_ascii_isdigit(*bare))
            return false;
        has_unit |= cell.role != SF_ROLE_UNKNOWN;
        all_dashes &= sf_cell_of(bare).type == SF_CELL_EMPTY;
    }
    return has_unit || all_dashes;
}

/* The next row after `index` that is neither a comment nor units, or the number of rows. */
static guint next_row(const SfSheet *sheet, guint index)
{
    do
        index++;
    while (index < sheet->rows->len && (sf_sheet_row(sheet, index)->comment ||
                                        is_units_row(sheet, sf_sheet_row(sheet, index))));
    return index;
}

static guint widest_from(const SfSheet *sheet, guint first)
{
    guint width = 0;
    for (guint i = first; i < MIN(sheet->rows->len, first + LOOK_AHEAD_ROWS); i++) {
        const SfRow *row = sf_sheet_row(sheet, i);
        if (row->width > width && !row->comment &&
            first_number(sheet, row) <= first_number(sheet, sf_sheet_row(sheet, first)))
            width = row->width;
    }
    return width;
}

/* 2 if the row heads numbers with a name for N, 1 if with other words, and otherwise 0. */
static int header_score(const SfSheet *sheet, guint index, guint below_index)
{
    const SfRow *row = sf_sheet_row(sheet, index);
    const SfRow *below = sf_sheet_row(sheet, below_index);
    guint first = first_number(sheet, below);
    if (count_filled(sheet, row) < 2 || first == below->width)
        return 0;
    /* A sentence splits into words too. */
    if ((row->comment || sf_is_by_blanks(sheet)) && row->width != widest_from(sheet, below_index))
        return 0;
    int score = 0;
    for (guint i = first; i < row->width; i++) {
        if (type_at(sheet, row, i) != SF_CELL_TEXT || type_at(sheet, below, i) != SF_CELL_NUMBER)
            continue;
        if (sf_meaning_of(sf_sheet_text(sheet, row, i)).rank)
            return 2;
        score |= i == first || !has_figure(sheet, row);
    }
    return score;
}

/* Whether the cells after the first are rising sizes, as in "threads,1,2,4" above "tps,9,17,30". */
static bool runs_across(const SfSheet *sheet, guint index)
{
    const SfRow *row = sf_sheet_row(sheet, index);
    guint next = next_row(sheet, index);
    if (row->width < 3 || next == sheet->rows->len || first_number(sheet, row) > 1 ||
        type_at(sheet, row, 0) == SF_CELL_NUMBER)
        return false;
    const SfRow *below = sf_sheet_row(sheet, next);
    if (type_at(sheet, below, 0) != SF_CELL_TEXT || !is_data(sheet, below) ||
        g_str_equal(sf_sheet_text(sheet, row, 0), sf_sheet_text(sheet, below, 0)))
        return false;
    bool named = sf_meaning_of(sf_sheet_text(sheet, row, 0)).rank;
    double last = 0;
    for (guint i = 1; i < row->width; i++) {
        SfCell cell = sf_cell_of(sf_sheet_text(sheet, row, i));
        if (cell.type != SF_CELL_NUMBER || (!named && (cell.value <= last || cell.decimal)))
            return false;
        named |= cell.scaled;
        last = cell.value;
    }
    return named || row->width > 3;
}

typedef struct {
    const SfRow *header; /* or NULL */
    guint body;          /* the row at which the figures begin */
    bool across;
} Layout;

/* Settings such as "cores,64" may stand above the header, but three rows of figures end the search.
 */
static Layout find_layout(const SfSheet *sheet)
{
    guint count = sheet->rows->len;
    Layout best = {.body = count};
    int best_score = 0;
    for (guint i = 0, data_rows = 0, below = 0; i < count && best_score < 2 && data_rows < 3; i++) {
        const SfRow *row = sf_sheet_row(sheet, i);
        below = below > i ? below : next_row(sheet, i);
        if (below - i > LOOK_AHEAD_ROWS)
            continue;
        if (best_score == 0 && !row->comment && runs_across(sheet, i))
            return (Layout){row, i, true};
        int score = below < count ? header_score(sheet, i, below) : 0;
        /* A later comment or row of words is nearer to the figures, but yields to a real header. */
        bool nearer = score && score == best_score && best.header->comment && below == best.body;
        if (score > best_score || nearer) {
            best = (Layout){row, below, false};
            best_score = score;
        } else if (is_data(sheet, row) && row->width > 1) {
            best.body = best_score ? best.body : MIN(best.body, i);
            data_rows += first_number(sheet, row) == 0 || best_score;
        }
    }
    return best;
}

/* Takes the sheet, and returns one whose first row is its first column from row `first` on. */
static SfSheet *transpose(SfSheet *taken, guint first, GError **error)
{
    g_autoptr(SfSheet) sheet = taken;
    g_autoptr(SfSheet) turned = sf_sheet_new(sheet->separator);
    const SfRow *sizes = sf_sheet_row(sheet, first);
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    for (guint i = first; i < sheet->rows->len && rows->len <= SF_MOST_COLUMNS; i++) {
        const SfRow *row = sf_sheet_row(sheet, i);
        if (row->width > sizes->width && has_figure(sheet, row)) {
            (void)sf_fail_at(error, row->line, "this row has more cells than there are sizes");
            return NULL;
        }
        if (i == first || has_figure(sheet, row))
            g_ptr_array_add(rows, (void *)row);
    }
    for (guint column = 0; column < sizes->width; column++) {
        for (guint i = 0; i < rows->len; i++) {
            const char *text = sf_sheet_text(sheet, rows->pdata[i], column);
            text = column || i || sf_meaning_of(text).rank ? text : "N";
            sf_sheet_add_cell(turned, text, strlen(text));
        }
        if (!sf_sheet_end_row(turned, sizes->line, false, error))
            return NULL;
    }
    return g_steal_pointer(&turned);
}

char *sf_table_row_text(const SfTable *table, const SfRow *row)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < row->width; i++)
        g_string_append_printf(text, "%s ", sf_sheet_text(table->sheet, row, i));
    return g_strstrip(g_string_free(text, FALSE));
}

static bool repeats_header(const SfSheet *sheet, const SfRow *row, const SfRow *header)
{
    bool same = header && row->width == header->width;
    for (guint i = 0; same && i < row->width; i++)
        same = g_str_equal(sf_sheet_text(sheet, row, i), sf_sheet_text(sheet, header, i));
    return same;
}

/* A last row with no figure under any number of the first. */
static bool is_footnote(const SfSheet *sheet, const SfRow *row, const SfRow *first)
{
    for (guint i = 0; !row->comment && i < first->width; i++)
        if (type_at(sheet, first, i) == SF_CELL_NUMBER &&
            sf_is_figure(sf_sheet_text(sheet, row, i)))
            return false;
    return true;
}

/* "Total" where the first row has a number, or before cells that are empty where it has one. */
static bool is_summary(const SfSheet *sheet, const SfRow *row, const SfRow *first)
{
    const char *text = sf_sheet_text(sheet, row, 0);
    if (!g_ascii_isalpha(*text))
        return false;
    char word[sizeof "geomean" + 1];
    g_strlcpy(word, text, MIN(strcspn(text, ":") + 1, sizeof word));
    return sf_is_one_of(word, SUMMARIES) &&
           type_at(sheet, row, first_number(sheet, first)) != SF_CELL_NUMBER;
}

static bool find_rows(SfTable *table, Layout layout, GError **error)
{
    const SfSheet *sheet = table->sheet;
    const SfRow *first = sf_sheet_row(sheet, layout.body);
    guint end = sheet->rows->len;
    for (; end - 1 > layout.body && is_footnote(sheet, sf_sheet_row(sheet, end - 1), first); end--)
        if (!sf_sheet_row(sheet, end - 1)->comment)
            table->footnote_line = sf_sheet_row(sheet, end - 1)->line;
    table->width = layout.header ? layout.header->width : 0;
    for (guint i = layout.body; i < end; i++) {
        const SfRow *row = sf_sheet_row(sheet, i);
        if (repeats_header(sheet, row, layout.header) || is_summary(sheet, row, first))
            continue;
        if (!has_figure(sheet, row)) {
            SfBreak words = {table->rows->len, row};
            g_array_append_val(table->breaks, words);
            continue;
        }
        /* A remark may follow the last column, but a number there was split by mistake. */
        if (layout.header && type_at(sheet, row, table->width) == SF_CELL_NUMBER)
            return sf_fail_at(error, row->line, "this row has %u cells, but the header has %u%s",
                              row->width, table->width,
                              sheet->separator == ',' ? "; a number with a comma needs quotes"
                                                      : "");
        if (!layout.header)
            table->width = MAX(table->width, row->width);
        g_ptr_array_add(table->rows, (void *)row);
    }
    return true;
}

static void name_columns(SfTable *table, const SfRow *header)
{
    const SfSheet *sheet = table->sheet;
    const SfRow *units = header && is_units_row(sheet, header + 1) ? header + 1 : NULL;
    table->columns = g_new0(SfTableColumn, table->width);
    for (guint i = 0; i < table->width; i++) {
        SfTableColumn *column = &table->columns[i];
        const char *heading = header ? sf_sheet_text(sheet, header, i) : "";
        g_autofree char *words =
            g_strjoin(" ", heading, units ? sf_sheet_text(sheet, units, i) : "", NULL);
        column->index = i;
        column->headed = *heading;
        column->name = *heading ? g_strdup(heading) : g_strdup_printf("column %u", i + 1);
        column->meaning = sf_meaning_of(words);
        if (header && !*heading && i == 0)
            column->meaning.role = SF_ROLE_REPEAT; /* the row numbers of R and pandas */
    }
}

SfTable *sf_table_parse(const char *text, GError **error)
{
    g_autoptr(SfTable) table = g_new0(SfTable, 1);
    table->titles = g_ptr_array_new_with_free_func(g_free);
    table->rows = g_ptr_array_new();
    table->breaks = g_array_new(FALSE, FALSE, sizeof(SfBreak));
    if (!(table->sheet = sf_sheet_parse(text, error)))
        return NULL;
    Layout layout = find_layout(table->sheet);
    guint count = table->sheet->rows->len;
    if (layout.body == count) {
        (void)sf_fail_at(error, count ? sf_sheet_row(table->sheet, count - 1)->line : 1,
                         "there are no rows of figures, such as N and a throughput");
        return NULL;
    }
    for (guint i = layout.body - MIN(layout.body, LOOK_AHEAD_ROWS); i < layout.body; i++)
        if (sf_sheet_row(table->sheet, i) != layout.header)
            g_ptr_array_add(table->titles, sf_table_row_text(table, sf_sheet_row(table->sheet, i)));
    table->header_line =
        (layout.header ? layout.header : sf_sheet_row(table->sheet, layout.body))->line;
    if ((table->transposed = layout.across)) {
        g_ptr_array_add(table->titles, g_strdup(sf_sheet_text(table->sheet, layout.header, 0)));
        if (!(table->sheet = transpose(table->sheet, layout.body, error)))
            return NULL;
        layout = (Layout){sf_sheet_row(table->sheet, 0), 1, false};
    }
    if (!find_rows(table, layout, error))
        return NULL;
    name_columns(table, layout.header);
    sf_table_survey(table);
    return g_steal_pointer(&table);
}

void sf_table_free(SfTable *table)
{
    g_clear_pointer(&table->sheet, sf_sheet_free);
    g_ptr_array_unref(table->titles);
    g_ptr_array_unref(table->rows);
    g_array_unref(table->breaks);
    for (guint i = 0; table->columns && i < table->width; i++)
        g_free(table->columns[i].name);
    g_free(table->columns);
    g_free(table);
}
