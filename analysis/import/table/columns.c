/* What each column holds, how its numbers are written, and finding it by name. */
#include "import/table/table.h"

#include <string.h>

/* Numbers in one column are taken for neighbours if they are within this factor. */
static const double NEAR_RATIO = 10;

static void note_marks(SfTableColumn *column, const SfRow *row, SfCell cell)
{
    column->has_point |= cell.decimal == '.';
    column->has_comma |= cell.decimal == ',';
    if (cell.doubtful) {
        column->doubtful_row = column->doubtful_row ? column->doubtful_row : row;
        column->least_doubtful = MIN(column->least_doubtful, cell.value);
        column->most_doubtful = MAX(column->most_doubtful, cell.value);
    } else if (!cell.decimal && cell.value > 0) {
        column->least_plain = MIN(column->least_plain, cell.value);
        column->most_plain = MAX(column->most_plain, cell.value);
    }
}

static void note_cell(SfTableColumn *column, const SfRow *row, SfCell cell)
{
    column->texts += cell.type == SF_CELL_TEXT;
    if (cell.type != SF_CELL_NUMBER)
        return;
    column->numbers++;
    column->with_units += cell.role == SF_ROLE_TIME || cell.role == SF_ROLE_THROUGHPUT;
    column->scaled |= cell.scaled;
    column->percent |= cell.percent;
    column->counted = column->counted ? column->counted : cell.counted;
    column->whole = column->whole && cell.value == floor(cell.value) && !cell.percent;
    column->least = MIN(column->least, cell.value);
    column->most = MAX(column->most, cell.value);
    SfRole role = column->meaning.role;
    if (cell.role && (role == SF_ROLE_UNKNOWN || role == SF_ROLE_COUNT || role == SF_ROLE_SIZE))
        column->meaning.role = cell.role;
    note_marks(column, row, cell);
}

void sf_table_survey(SfTable *table)
{
    for (guint i = 0; i < table->width; i++) {
        SfTableColumn *column = &table->columns[i];
        column->whole = true;
        column->least = column->least_doubtful = column->least_plain = INFINITY;
        column->most = column->most_doubtful = column->most_plain = -INFINITY;
    }
    for (guint r = 0; r < table->rows->len; r++) {
        const SfRow *row = sf_table_row(table, r);
        for (guint i = 0; i < MIN(row->width, table->width); i++)
            note_cell(&table->columns[i], row, sf_cell_of(sf_sheet_text(table->sheet, row, i)));
    }
}

static int only_mark(bool has_point, bool has_comma)
{
    if (has_point == has_comma)
        return '\0';
    return has_point ? '.' : ',';
}

static int mark_of_table(const SfTable *table)
{
    bool has_point = false;
    bool has_comma = false;
    for (guint i = 0; i < table->width; i++) {
        has_point |= sf_is_numeric(&table->columns[i]) && table->columns[i].has_point;
        has_comma |= sf_is_numeric(&table->columns[i]) && table->columns[i].has_comma;
    }
    return only_mark(has_point, has_comma);
}

/* Whether the doubtful numbers, times `factor`, carry on from the plain ones. */
static bool are_near(const SfTableColumn *column, double factor)
{
    return column->least_doubtful * factor <= column->most_plain * NEAR_RATIO &&
           column->least_plain <= column->most_doubtful * factor * NEAR_RATIO;
}

/* "1,900" after 950 has thousands, and after 1 it has decimals. Sizes are whole more often. */
static int mark_by_neighbours(const SfTableColumn *column, char doubtful)
{
    bool thousands = are_near(column, 1000);
    bool decimals = are_near(column, 1);
    if (thousands && (!decimals || (column->meaning.rank && column->most_plain >= 100)))
        return doubtful == '.' ? ',' : '.';
    return decimals && !thousands ? doubtful : '\0';
}

static int infer_mark(const SfTable *table, const SfTableColumn *column, char doubtful)
{
    char separator = table->sheet->separator;
    if (column->has_point || column->has_comma)
        return only_mark(column->has_point, column->has_comma);
    if (separator == ',' && doubtful == '.' && mark_of_table(table) != ',')
        return '.';
    int by_table = mark_of_table(table);
    int by_neighbours = mark_by_neighbours(column, doubtful);
    /* Among whole sizes, 1,024 is another. */
    if (column->meaning.rank && isfinite(column->least_plain) && (by_table || doubtful == ','))
        return by_table ? by_table : '.';
    if (by_table && by_neighbours && by_table != by_neighbours)
        return '\0';
    if (by_table || by_neighbours)
        return by_table ? by_table : by_neighbours;
    /* Semicolons are used where the comma is the decimal mark. */
    if (doubtful == '.' || separator == ';')
        return doubtful;
    return separator == ',' ? '.' : '\0';
}

bool sf_settle_decimal(const SfTable *table, SfTableColumn *column, char wanted,
                       SfCollector *collector, GError **error)
{
    if (!column->doubtful_row)
        return true;
    const char *text = sf_sheet_text(table->sheet, column->doubtful_row, column->index);
    char doubtful = sf_cell_of(text).doubtful;
    column->decimal = (char)(wanted ? wanted : infer_mark(table, column, doubtful));
    if (!column->decimal)
        return sf_fail_at(error, column->doubtful_row->line,
                          "'%.40s' may have decimals or thousands; say which mark is the decimal "
                          "one with --decimal point or --decimal comma",
                          text);
    if (doubtful == ',' || column->decimal == ',' ||
        (table->sheet->separator == ';' && !column->has_point))
        sf_collector_say(collector, "the decimal mark is a %s",
                         column->decimal == '.' ? "point" : "comma");
    return true;
}

SfCell sf_table_cell(const SfTable *table, guint row, const SfTableColumn *column)
{
    const char *text = sf_table_text(table, row, column);
    if (!column->decimal)
        return sf_cell_of(text);
    SfCell cell = sf_cell_of(text);
    if (cell.doubtful && cell.doubtful != column->decimal)
        cell.value = cell.scaled ? 1000 * cell.value : rint(1000 * cell.value);
    return cell;
}

char *sf_list_columns(const SfTable *table, const GPtrArray *columns)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < (columns ? columns->len : table->width); i++) {
        const SfTableColumn *column = columns ? columns->pdata[i] : &table->columns[i];
        g_ptr_array_add(names, column->name);
    }
    return sf_list_names(names, columns ? 8 : 48);
}

/* Every column of that heading, or failing that the one of that number. */
static bool find_named(const SfTable *table, const char *name, GPtrArray *found)
{
    guint before = found->len;
    for (int exact = 1; exact >= 0 && found->len == before; exact--)
        for (guint i = 0; i < table->width; i++)
            if ((exact ? strcmp : g_ascii_strcasecmp)(table->columns[i].name, name) == 0)
                g_ptr_array_add(found, &table->columns[i]);
    guint64 number = 0;
    if (found->len == before &&
        g_ascii_string_to_unsigned(name, 10, 1, table->width, &number, NULL))
        g_ptr_array_add(found, &table->columns[number - 1]);
    return found->len > before;
}

bool sf_find_columns(const SfTable *table, const char *option, const char *names, GPtrArray *found,
                     GError **error)
{
    if (find_named(table, names, found))
        return true;
    g_auto(GStrv) parts = g_strsplit(*names ? names : " ", ",", -1);
    for (char **part = parts; *part; part++) {
        if (find_named(table, g_strstrip(*part), found))
            continue;
        g_autofree char *list = sf_list_columns(table, NULL);
        return sf_fail_at(error, table->header_line, "--%s: there is no column '%s' among %s",
                          option, *part, list);
    }
    return true;
}
