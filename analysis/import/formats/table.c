/* Any table: the format of last resort. The decisions about it are made under table/. */
#include "import/table/reading.h"

static bool recognise(G_GNUC_UNUSED const SfInput *source)
{
    return true;
}

static bool check_size(const SfReading *reading, GError **error)
{
    double columns = reading->values->len;
    if (columns * reading->table->rows->len > SF_MOST_VALUES)
        return sf_fail(error, "there are more than the limit of %d values", SF_MOST_VALUES);
    return columns * MAX(reading->groups.count, 1) <= SF_MOST_SERIES ||
           sf_fail(error, "there are more than the limit of %d series", SF_MOST_SERIES);
}

/* Times in units that change from row to row would be compared as if they were one. */
static bool check_units(const SfTable *table, GError **error)
{
    for (guint i = 0; i < table->width; i++) {
        const SfTableColumn *column = &table->columns[i];
        if (!sf_is_one_of(column->name, " unit units time_unit "))
            continue;
        for (guint row = 1; row < table->rows->len; row++)
            if (!g_str_equal(sf_table_text(table, row, column), sf_table_text(table, 0, column)))
                return sf_fail_at(error, sf_table_row(table, row)->line,
                                  "the unit changes here; write each unit in its value's cell");
    }
    return true;
}

static bool read_rows(SfReading *reading, GError **error)
{
    static const char *const meanings[] = {
        [SF_MEASURE_THROUGHPUT] = "throughput (higher is better)",
        [SF_MEASURE_TIME] = "the time of the whole job (lower is better)",
        [SF_MEASURE_SPEEDUP] = "speed-up (higher is better)",
        [SF_MEASURE_LATENCY] = "one worker's time (lower is better), so throughput is N/time"};
    SfCollector *collector = reading->collector;
    if (!collector->weak && (collector->weak = sf_titles_say_weak(reading->table)))
        sf_collector_say(collector, "the title says weak scaling");
    if (!check_units(reading->table, error) || !sf_take_named_values(reading, error) ||
        !sf_choose_sizes(reading, error) || !sf_choose_values(reading, error) ||
        !check_size(reading, error))
        return false;
    g_autofree char *list = sf_list_columns(reading->table, reading->values);
    sf_collector_say(collector, "%s %s %s", list, reading->values->len > 1 ? "are each" : "is",
                     meanings[reading->measure]);
    if (reading->table->footnote_line)
        sf_collector_say(collector, "the words from line %u on are left out",
                         reading->table->footnote_line);
    sf_find_failed_rows(reading);
    collector->timed = reading->measure == SF_MEASURE_TIME;
    collector->last_line = sf_table_row(reading->table, reading->table->rows->len - 1)->line;
    if (!sf_choose_groups(reading, error) || !check_size(reading, error))
        return false;
    for (guint i = 0; i < reading->values->len; i++)
        if (!sf_collect_column(reading, reading->values->pdata[i], error))
            return false;
    return collector->records->len || sf_fail_at(error, sf_table_row(reading->table, 0)->line,
                                                 "every cell of %s is empty", list);
}

static bool read_table(const SfInput *source, SfCollector *collector, GError **error)
{
    g_autoptr(SfTable) table = sf_table_parse(source->text, error);
    if (!table)
        return false;
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    SfReading reading = {
        .table = table, .options = source->options, .collector = collector, .values = values};
    bool read = read_rows(&reading, error);
    g_free(reading.label);
    g_free(reading.sizes);
    g_free((void *)reading.failures);
    sf_levels_clear(&reading.groups);
    g_clear_pointer(&reading.group_names, g_ptr_array_unref);
    return read;
}

bool sf_read_known_table(const SfInput *source, SfMeasure measure, const char *columns,
                         SfCollector *collector, GError **error)
{
    SfImportOptions options = *source->options;
    SfInput known = *source;
    if (!options.values) {
        options.values = columns;
        options.measure = measure;
    }
    known.options = &options;
    return read_table(&known, collector, error);
}

const SfFormatReader sf_table_format = {"a table", false, recognise, read_table};
