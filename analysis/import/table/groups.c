/* Whether rows at the same N are repeats, or belong to different series. */
#include "import/labels.h"
#include "import/table/reading.h"

#include <string.h>

/* Of a column of numbers that is a setting, at least this share of rows recur at other sizes. */
static const double LEAST_CROSSED_SHARE = 0.8;

typedef struct {
    SfReading *reading;
    guint rows;
    SfLevels sizes;        /* made when first needed */
    GStringChunk *strings; /* texts that are not in the table */
    GPtrArray *by;         /* the names of what the groups come from */
} Grouping;

/* Splits each group by `texts`, which go into the names after `prefix`. */
static bool split_groups(Grouping *grouping, const char *const *texts, const char *prefix,
                         GError **error)
{
    SfReading *reading = grouping->reading;
    g_auto(SfLevels) own = sf_levels_of_texts(texts, grouping->rows);
    g_auto(SfLevels) before = reading->groups;
    reading->groups = sf_levels_of_pairs(before, own, grouping->rows);
    if (reading->groups.count > SF_MOST_SERIES)
        return sf_fail(error, "there are more than the limit of %d series", SF_MOST_SERIES);
    g_autoptr(GPtrArray) old_names = reading->group_names;
    reading->group_names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < grouping->rows; i++) {
        const char *old = old_names->pdata[before.ids[i]];
        if (reading->groups.ids[i] == reading->group_names->len)
            g_ptr_array_add(
                reading->group_names,
                g_strconcat(old, *old ? ", " : "", prefix, *texts[i] ? texts[i] : "(empty)", NULL));
    }
    return true;
}

static bool split_by_column(Grouping *grouping, const SfTableColumn *column,
                            const char *const *texts, GError **error)
{
    g_autofree char *prefix = g_strconcat(column->name, "=", NULL);
    g_ptr_array_add(grouping->by, column->name);
    return split_groups(grouping, texts, sf_is_numeric(column) ? prefix : "", error);
}

/* Where a spreadsheet's cells were merged, each name is written once, on its first row. */
static const char **filled_texts(const Grouping *grouping, const SfTableColumn *column)
{
    const char **texts = sf_column_texts(grouping->reading->table, column);
    guint filled = column->texts + column->numbers;
    if (filled == grouping->rows || !*texts[0])
        return texts;
    g_auto(SfLevels) levels = sf_levels_of_texts(texts, grouping->rows);
    for (guint i = 1; levels.count == filled + 1 && i < grouping->rows; i++)
        texts[i] = *texts[i] ? texts[i] : texts[i - 1];
    return texts;
}

static SfLevels size_levels(Grouping *grouping)
{
    if (!grouping->sizes.ids)
        grouping->sizes = sf_levels_of_numbers(grouping->reading->sizes, grouping->rows);
    return grouping->sizes;
}

/* For each level: its one size, or NaN if it is found at several. */
static double *sizes_of_levels(const Grouping *grouping, SfLevels levels)
{
    const double *sizes = grouping->reading->sizes;
    double *seen_at = g_new0(double, levels.count);
    for (guint i = 0; i < grouping->rows; i++) {
        double *seen = &seen_at[levels.ids[i]];
        *seen = *seen == 0 || *seen == sizes[i] ? sizes[i] : NAN;
    }
    return seen_at;
}

/* The share of rows whose level is found at more than one size. */
static double crossed_share(const Grouping *grouping, SfLevels levels)
{
    g_autofree double *seen_at = sizes_of_levels(grouping, levels);
    guint crossed = 0;
    for (guint i = 0; i < grouping->rows; i++)
        crossed += isnan(seen_at[levels.ids[i]]) != 0;
    return (double)crossed / grouping->rows;
}

static char *fold(const char *name)
{
    g_autofree char *normal = g_utf8_normalize(name, -1, G_NORMALIZE_ALL);
    char *folded = g_utf8_casefold(normal, -1);
    if (g_str_has_suffix(folded, "."))
        folded[strlen(folded) - 1] = '\0';
    return folded;
}

/* "Spin" at one size only, among "spin" at the others, is a slip of the keyboard. */
static void mend_spellings(const Grouping *grouping, const char **texts, SfLevels *levels)
{
    g_autofree double *seen_at = sizes_of_levels(grouping, *levels);
    g_autoptr(GHashTable) usual = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0, next = 0; i < grouping->rows; i++)
        if (levels->ids[i] == next && isnan(seen_at[next++]))
            g_hash_table_insert(usual, fold(texts[i]), (char *)texts[i]);
    for (guint i = 0; i < grouping->rows; i++) {
        g_autofree char *folded = isnan(seen_at[levels->ids[i]]) ? NULL : fold(texts[i]);
        if (folded && g_hash_table_contains(usual, folded))
            texts[i] = g_hash_table_lookup(usual, folded);
    }
    sf_levels_clear(levels);
    *levels = sf_levels_of_texts(texts, grouping->rows);
}

/* Whether some rows of one group and size differ in `levels`. */
static bool tells_apart(Grouping *grouping, SfLevels levels)
{
    if (levels.count < 2)
        return false;
    g_auto(SfLevels) points =
        sf_levels_of_pairs(grouping->reading->groups, size_levels(grouping), grouping->rows);
    g_autofree guint *first = g_new0(guint, points.count);
    for (guint i = 0; i < grouping->rows; i++) {
        guint *seen = &first[points.ids[i]];
        if (*seen && *seen != levels.ids[i] + 1)
            return true;
        *seen = levels.ids[i] + 1;
    }
    return false;
}

/* Makes "make -j 4" into "make -j {n}". */
static void take_out_sizes(Grouping *grouping, const char **texts)
{
    g_autoptr(SfTemplates) templates = sf_templates_new();
    const double *sizes = grouping->reading->sizes;
    for (guint i = 0; i < grouping->rows; i++)
        sf_templates_add(templates, texts[i], sizes[i]);
    for (guint i = 0; i < grouping->rows; i++)
        texts[i] = g_string_chunk_insert_const(grouping->strings,
                                               sf_template_of(templates, texts[i], sizes[i]));
}

/* Whether every level is at every size equally often, as only a setting would be. */
static bool is_balanced(Grouping *grouping, SfLevels levels)
{
    SfLevels sizes = size_levels(grouping);
    guint64 pairs = (guint64)sizes.count * levels.count;
    if (grouping->rows % pairs != 0)
        return false;
    g_autofree guint *counts = g_new0(guint, pairs);
    for (guint i = 0; i < grouping->rows; i++)
        if (++counts[(guint64)levels.ids[i] * sizes.count + sizes.ids[i]] > grouping->rows / pairs)
            return false;
    return true;
}

/* Whether a column of numbers was set, not measured. "memory" or "ops" can be either. */
static bool is_setting(Grouping *grouping, const SfTableColumn *column, SfLevels levels,
                       double crossed)
{
    SfRole role = column->meaning.role;
    if (role == SF_ROLE_PARAMETER || role == SF_ROLE_SIZE)
        return true;
    if (role == SF_ROLE_UNKNOWN)
        return crossed >= LEAST_CROSSED_SHARE;
    return column->least > 0 && is_balanced(grouping, levels);
}

static bool may_be_setting(const SfTable *table, const SfTableColumn *column)
{
    bool numeric = sf_is_numeric(column);
    if (column->used)
        return false;
    if (column->meaning.role == SF_ROLE_REPEAT) /* but "id" may hold names */
        return sf_is_one_of(column->name, " id ") &&
               !strpbrk(sf_table_text(table, 0, column), G_CSET_DIGITS);
    return numeric ? column->least < column->most && !column->meaning.extreme &&
                         (column->whole || !column->meaning.role ||
                          column->meaning.role == SF_ROLE_PARAMETER)
                   : column->texts > 0;
}

static bool consider_column(Grouping *grouping, const SfTableColumn *column, GError **error)
{
    g_autofree const char **texts = filled_texts(grouping, column);
    g_auto(SfLevels) levels = sf_levels_of_texts(texts, grouping->rows);
    bool numeric = sf_is_numeric(column);
    double crossed = crossed_share(grouping, levels);
    if (!numeric && crossed > 0 && crossed < 1) {
        mend_spellings(grouping, texts, &levels);
        crossed = crossed_share(grouping, levels);
    }
    bool measured = numeric && !is_setting(grouping, column, levels, crossed);
    bool stamps = !numeric && crossed == 0 && g_ascii_isdigit(*texts[0]); /* dates, hashes */
    if (measured || stamps)
        return true;
    /* Two named things are two series, even if they were measured at different sizes. */
    bool named = (!numeric || column->meaning.role == SF_ROLE_PARAMETER) && crossed == 1 &&
                 levels.count > 1 && grouping->by->len == 0;
    if (!named && !tells_apart(grouping, levels))
        return true;
    if (!numeric && crossed == 0 && levels.count <= SF_MOST_SERIES) {
        take_out_sizes(grouping, texts);
        sf_levels_clear(&levels);
        levels = sf_levels_of_texts(texts, grouping->rows);
        crossed = crossed_share(grouping, levels);
    }
    if (crossed > 0)
        return split_by_column(grouping, column, texts, error);
    return sf_fail_at(error, grouping->reading->table->header_line,
                      "rows at the same N differ in '%s', but none of its values is at two sizes; "
                      "say --group none if they are repeats, or --group COLUMN",
                      column->name);
}

static bool split_by_named(Grouping *grouping, const char *names, GError **error)
{
    g_autoptr(GPtrArray) columns = g_ptr_array_new();
    if (!g_str_equal(names, "none") &&
        !sf_find_columns(grouping->reading->table, "group", names, columns, error))
        return false;
    for (guint i = 0; i < columns->len; i++) {
        const SfTableColumn *column = columns->pdata[i];
        g_autofree const char **texts = filled_texts(grouping, column);
        if (column == grouping->reading->size_column && grouping->reading->label)
            continue;
        if (column->used)
            return sf_fail(error, "--group: '%s' is already N or a measurement", column->name);
        if (!split_by_column(grouping, column, texts, error))
            return false;
    }
    return true;
}

/* What is left of the names that held N. */
static bool split_by_names(Grouping *grouping, GError **error)
{
    const SfReading *reading = grouping->reading;
    g_autofree const char **texts = sf_column_texts(reading->table, reading->size_column);
    g_autoptr(GString) rest = g_string_new(NULL);
    for (guint i = 0; i < grouping->rows; i++) {
        sf_split_name(texts[i], reading->label, rest);
        texts[i] = g_string_chunk_insert_const(grouping->strings, rest->str);
    }
    return split_by_column(grouping, reading->size_column, texts, error);
}

/* Whether the words begin the sizes again, under a title of their own. */
static bool begins_block(const SfReading *reading, const SfBreak *words)
{
    guint row = words->before;
    return row > 1 && row < reading->table->rows->len && reading->sizes[row] == reading->sizes[0] &&
           reading->sizes[row - 1] != reading->sizes[0];
}

static bool check_break(const SfReading *reading, const SfBreak *words, GError **error)
{
    const SfTable *table = reading->table;
    const SfRow *row = words->row;
    const char *under_n = sf_sheet_text(table->sheet, row, reading->size_column->index);
    g_autofree char *text = sf_table_row_text(table, row);
    if (row->width == table->width && sf_meaning_of(under_n).rank && begins_block(reading, words))
        return sf_fail_at(error, row->line,
                          "a second table begins here, with other headings; "
                          "give it a file of its own");
    return row->comment || begins_block(reading, words) ||
           sf_fail_at(error, row->line, "'%.60s' is text, where figures should be", text);
}

/* Blocks under their own titles are series, unless the titles only count runs. */
static bool split_by_titles(Grouping *grouping, GError **error)
{
    const SfTable *table = grouping->reading->table;
    if (table->breaks->len == 0)
        return true;
    g_autofree const char **texts = g_new0(const char *, grouping->rows);
    texts[0] = table->titles->len ? table->titles->pdata[table->titles->len - 1] : "";
    bool titled = false;
    bool only_comments = true;
    for (guint i = 0; i < table->breaks->len; i++) {
        const SfBreak *words = &g_array_index(table->breaks, SfBreak, i);
        if (!check_break(grouping->reading, words, error))
            return false;
        g_autofree char *title = sf_table_row_text(table, words->row);
        SfMeaning meaning = sf_meaning_of(title);
        if (!begins_block(grouping->reading, words) || meaning.numbered ||
            meaning.role == SF_ROLE_REPEAT)
            continue;
        texts[words->before] = g_string_chunk_insert_const(grouping->strings, title);
        titled = true;
        only_comments &= words->row->comment;
    }
    if (!titled || (only_comments && !*texts[0]) || grouping->reading->options->group)
        return true;
    for (guint i = 1; i < grouping->rows; i++)
        texts[i] = texts[i] ? texts[i] : texts[i - 1];
    sf_collector_say(grouping->reading->collector, "each titled block is a series");
    return split_groups(grouping, texts, "", error);
}

static bool find_groups(Grouping *grouping, GError **error)
{
    const SfReading *reading = grouping->reading;
    if (!split_by_titles(grouping, error) || (reading->label && !split_by_names(grouping, error)))
        return false;
    if (reading->options->group)
        return split_by_named(grouping, reading->options->group, error);
    /* Names first, since they say more than numbers that go with them. */
    for (int numeric = 0; numeric < 2; numeric++) {
        for (guint i = 0; i < reading->table->width; i++) {
            const SfTableColumn *column = &reading->table->columns[i];
            if (sf_is_numeric(column) == numeric && may_be_setting(reading->table, column) &&
                !consider_column(grouping, column, error))
                return false;
        }
    }
    return true;
}

bool sf_choose_groups(SfReading *reading, GError **error)
{
    guint rows = reading->table->rows->len;
    reading->groups = (SfLevels){g_new0(guint, rows), 1};
    reading->group_names = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(reading->group_names, g_strdup(""));
    g_autoptr(GStringChunk) strings = g_string_chunk_new(1024);
    g_autoptr(GPtrArray) by = g_ptr_array_new();
    Grouping grouping = {.reading = reading, .rows = rows, .strings = strings, .by = by};
    bool found = find_groups(&grouping, error);
    sf_levels_clear(&grouping.sizes);
    g_autofree char *list = sf_list_names(by, 8);
    if (by->len)
        sf_collector_say(reading->collector, "series are told apart by %s", list);
    return found;
}
