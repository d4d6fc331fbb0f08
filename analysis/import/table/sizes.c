/* Which column is N. Its values never decide that: only its name, or the user, can. */
#include "import/labels.h"
#include "import/spelling.h"
#include "import/table/reading.h"

#include <string.h>

static SfLevels levels_of(const SfTable *table, const SfTableColumn *column)
{
    g_autofree const char **texts = sf_column_texts(table, column);
    return sf_levels_of_texts(texts, table->rows->len);
}

/* The named sizes that vary and are surest; if none varies, those that do not. */
static GPtrArray *find_candidates(const SfTable *table)
{
    GPtrArray *candidates = g_ptr_array_new();
    int best = 1;
    for (guint i = 0; i < table->width; i++) {
        SfTableColumn *column = &table->columns[i];
        if (column->used || column->meaning.role != SF_ROLE_SIZE || !sf_is_numeric(column))
            continue;
        int score = (int)column->meaning.rank + (column->least < column->most ? SF_SIZE_SURE : 0);
        if (score > best)
            g_ptr_array_set_size(candidates, 0);
        if (score >= best)
            g_ptr_array_add(candidates, column);
        best = MAX(best, score);
    }
    return candidates;
}

/* Whether `each` counts for every one of `other`. */
static bool is_factor_of(const SfTableColumn *each, const SfTableColumn *other)
{
    g_auto(GStrv) words = sf_split_words(each->name);
    if (!each->meaning.per_worker || !*words)
        return false;
    const char *last = words[g_strv_length(words) - 1];
    return strcasestr(other->name, g_str_equal(last, "ppn") ? "node" : last);
}

/* The one that settles all the others, as ranks do nodes; NULL if they vary apart. */
static SfTableColumn *finest(const SfTable *table, const GPtrArray *candidates)
{
    if (candidates->len == 1)
        return candidates->pdata[0];
    /* Of nodes and GPUs per node, neither is the total. */
    for (guint i = 0; candidates->len == 2 && i < 2; i++)
        if (is_factor_of(candidates->pdata[i], candidates->pdata[1 - i]))
            return NULL;
    SfTableColumn *best = NULL;
    guint most = 0;
    g_auto(SfLevels) all = {g_new0(guint, table->rows->len), 1};
    for (guint i = 0; i < candidates->len; i++) {
        g_auto(SfLevels) own = levels_of(table, candidates->pdata[i]);
        g_auto(SfLevels) before = all;
        all = sf_levels_of_pairs(before, own, table->rows->len);
        if (own.count > most) {
            best = candidates->pdata[i];
            most = own.count;
        }
    }
    if (!best || most != all.count)
        return NULL;
    /* Ranks that rise as threads fall share out a fixed machine, and neither is its size. */
    guint top = 0;
    for (guint r = 0; r < table->rows->len; r++)
        if (sf_table_cell(table, r, best).value == best->most)
            top = r;
    for (guint i = 0; i < candidates->len; i++) {
        const SfTableColumn *other = candidates->pdata[i];
        if (other->least < other->most && sf_table_cell(table, top, other).value == other->least)
            return NULL;
    }
    return best;
}

/* The first column of figures, if it has no heading or the user has named all the others. */
static SfTableColumn *by_elimination(const SfReading *reading)
{
    SfTableColumn *first = NULL;
    guint count = 0;
    for (guint i = 0; i < reading->table->width; i++) {
        SfTableColumn *column = &reading->table->columns[i];
        if (column->used || !sf_is_numeric(column) || column->meaning.role != SF_ROLE_UNKNOWN)
            continue;
        first = first ? first : column;
        count++;
    }
    if (reading->values->len && count == 1)
        return first;
    return first && !first->headed && first->index == 0 ? first : NULL;
}

static bool find_label(SfReading *reading, SfTableColumn *column, const char *wanted)
{
    if (column->used || sf_is_numeric(column) || column->meaning.role == SF_ROLE_REPEAT)
        return false;
    g_autofree const char **texts = sf_column_texts(reading->table, column);
    g_auto(SfLevels) levels = sf_levels_of_texts(texts, reading->table->rows->len);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < reading->table->rows->len; i++)
        if (levels.ids[i] == names->len)
            g_ptr_array_add(names, (char *)texts[i]);
    reading->label = sf_choose_label(names, wanted, NULL);
    reading->size_column = reading->label ? column : NULL;
    return reading->label;
}

static bool find_any_label(SfReading *reading, const char *wanted)
{
    for (guint i = 0; i < reading->table->width; i++)
        if (find_label(reading, &reading->table->columns[i], wanted))
            return true;
    return false;
}

static bool take_named(SfReading *reading, GError **error)
{
    const char *wanted = reading->options->n;
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    g_autoptr(GError) cause = NULL;
    if (!sf_find_columns(reading->table, "n", wanted, found, &cause))
        return find_any_label(reading, wanted) || sf_fail(error, "%s", cause->message);
    SfTableColumn *column = found->pdata[0];
    if (found->len > 1 || column->used)
        return sf_fail_at(error, reading->table->header_line,
                          "--n must name one column, and not one that holds the measurements");
    if (!find_label(reading, column, NULL))
        reading->size_column = column;
    return true;
}

static bool choose_column(SfReading *reading, GError **error)
{
    if (reading->options->n)
        return take_named(reading, error);
    const SfTable *table = reading->table;
    g_autoptr(GPtrArray) candidates = find_candidates(table);
    const SfTableColumn *first = candidates->len ? candidates->pdata[0] : NULL;
    if ((!first || first->least == first->most) && find_any_label(reading, NULL))
        return true;
    reading->size_column = first ? finest(table, candidates) : by_elimination(reading);
    if (reading->size_column)
        return true;
    g_autofree char *list = sf_list_columns(table, NULL);
    return sf_fail_at(error, table->header_line,
                      "cannot tell which column is N, the number of workers, among %s; say so "
                      "with --n COLUMN",
                      list);
}

static bool read_size(SfReading *reading, guint row, GString *rest, GError **error)
{
    const SfTableColumn *column = reading->size_column;
    const char *text = sf_table_text(reading->table, row, column);
    double n = NAN;
    if (reading->label) {
        n = sf_split_name(text, reading->label, rest);
    } else {
        SfCell cell = sf_table_cell(reading->table, row, column);
        n = cell.type == SF_CELL_NUMBER && !cell.percent && cell.role != SF_ROLE_TIME ? cell.value
                                                                                      : NAN;
    }
    reading->sizes[row] = n;
    if (n == 0 || sf_is_usable(n))
        return true;
    return sf_fail_at(error, sf_table_row(reading->table, row)->line, "N is '%.60s' in '%s', %s",
                      text, column->name,
                      isnan(n) ? "which is not a number"
                      : n < 0  ? "which is negative"
                               : "which is out of range");
}

bool sf_choose_sizes(SfReading *reading, GError **error)
{
    if (!choose_column(reading, error))
        return false;
    SfTableColumn *column = reading->size_column;
    column->used = true;
    if (reading->label)
        sf_collector_say(reading->collector, "N is '%s' within '%s'", reading->label, column->name);
    else if (reading->table->transposed)
        sf_collector_say(reading->collector, "N runs across line %u", reading->table->header_line);
    else
        sf_collector_say(reading->collector, "N is '%s'", column->name);
    if (!sf_settle_decimal(reading->table, column, reading->options->decimal, reading->collector,
                           error))
        return false;
    g_autoptr(GString) rest = g_string_new(NULL);
    reading->sizes = g_new(double, reading->table->rows->len);
    for (guint i = 0; i < reading->table->rows->len; i++)
        if (!read_size(reading, i, rest, error))
            return false;
    return true;
}
