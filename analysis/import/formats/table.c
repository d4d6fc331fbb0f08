/* Any table: the format of last resort. The decisions about it are made under table/. */
#include "import/table/reading.h"

#include <string.h>

static bool recognise(G_GNUC_UNUSED const SfInput *source)
{
    return true;
}

static bool is_time(SfMeasure measure)
{
    return measure == SF_MEASURE_TIME || measure == SF_MEASURE_LATENCY;
}

/* Efficiency is speed-up for each worker. */
static bool is_per_worker(const SfReading *reading, const SfTableColumn *column)
{
    return !is_time(reading->measure) &&
           (column->meaning.per_worker ||
            (column->meaning.role == SF_ROLE_EFFICIENCY && !reading->options->values));
}

/* The heading's unit, unless the user has said that the column is something else; 0 if none. */
static double unit_of(const SfReading *reading, const SfTableColumn *column)
{
    bool rate = column->meaning.role == SF_ROLE_THROUGHPUT;
    bool time = column->meaning.role == SF_ROLE_TIME || column->meaning.role == SF_ROLE_LATENCY;
    return (is_time(reading->measure) ? rate : time) ? 0 : column->meaning.unit_s;
}

static const char *fault_of(const SfReading *reading, const SfTableColumn *column, SfCell cell)
{
    bool time = is_time(reading->measure);
    if (cell.type == SF_CELL_TEXT)
        return "is not a number";
    if (cell.value < 0)
        return "is negative";
    if (cell.value == 0)
        return time ? "is a time of zero" : NULL;
    if (!sf_is_usable(cell.value))
        return "is out of range";
    if (cell.role && time != (cell.role == SF_ROLE_TIME))
        return time ? "is not a time" : "is a time, where higher should be better";
    if (time && !cell.role && column->with_units && unit_of(reading, column) == 0)
        return "has no unit, though others in the column do";
    return NULL;
}

static double value_of(const SfReading *reading, const SfTableColumn *column, SfCell cell, double n)
{
    double value = cell.value;
    double unit_s = unit_of(reading, column);
    if (unit_s > 0 && cell.role != SF_ROLE_TIME && cell.role != SF_ROLE_THROUGHPUT)
        value = is_time(reading->measure) ? value * unit_s : value / unit_s;
    if (cell.percent && reading->measure == SF_MEASURE_SPEEDUP)
        value /= 100;
    return is_per_worker(reading, column) ? value * n : value;
}

/* "run 1" and "run 2" make one series. */
static char *column_title(const SfReading *reading, const SfTableColumn *column)
{
    for (guint i = 0; !column->meaning.numbered && i < column->index; i++)
        if (g_str_equal(reading->table->columns[i].name, column->name))
            return g_strdup_printf("%s (column %u)", column->name, column->index + 1);
    GString *title = g_string_new(NULL);
    for (const char *at = column->name; *at; at++)
        if (!column->meaning.numbered || !g_ascii_isdigit(*at))
            g_string_append_c(title, *at);
    return g_strstrip(g_string_free(title, FALSE));
}

/* The "Mops" of "Throughput (Mops/s)". */
static char *counted_unit(const SfReading *reading, const SfTableColumn *column)
{
    const char *slash = strchr(column->name, '/');
    const char *start = slash;
    if (!slash || column->scaled || reading->measure != SF_MEASURE_THROUGHPUT ||
        unit_of(reading, column) == 0)
        return NULL;
    while (start > column->name && (g_ascii_isalpha(start[-1]) || start[-1] == '-'))
        start--;
    return start < slash ? g_strndup(start, slash - start) : NULL;
}

/* The time of a run that failed is how long it took to fail. */
static const char *failure_of_row(const SfReading *reading, guint row)
{
    if (!reading->status)
        return NULL;
    const char *text = sf_table_text(reading->table, row, reading->status);
    SfCell cell = sf_cell_of(text);
    if (cell.type == SF_CELL_FAILURE)
        return text;
    bool is_code = g_ascii_tolower(*reading->status->name) == 'e';
    return is_code && cell.value != 0 ? "a non-zero exit status" : NULL;
}

static SfTableColumn *find_status(const SfTable *table)
{
    for (guint i = 0; i < table->width; i++) {
        SfTableColumn *column = &table->columns[i];
        if (!column->used && sf_is_one_of(column->name, " status outcome exit_code exit_status ")) {
            column->used = true;
            return column;
        }
    }
    return NULL;
}

static bool collect_cell(const SfReading *reading, const SfTableColumn *column, guint row,
                         guint series, GError **error)
{
    SfCell cell = sf_table_cell(reading->table, row, column);
    const char *text = sf_table_text(reading->table, row, column);
    guint line = sf_table_row(reading->table, row)->line;
    double n = reading->sizes[row];
    const char *failure = failure_of_row(reading, row);
    if (failure && n > 0) {
        sf_collect_failure(reading->collector, series, n, failure);
        return true;
    }
    /* No workers do no work: a dummy row, for the sake of a chart. */
    if (cell.type == SF_CELL_EMPTY || (n == 0 && cell.type == SF_CELL_NUMBER && cell.value == 0))
        return true;
    if (n == 0)
        return sf_fail_at(error, line, "N is 0, but must be above 0");
    if (cell.type == SF_CELL_FAILURE) {
        sf_collect_failure(reading->collector, series, n, text);
        return true;
    }
    const char *fault = fault_of(reading, column, cell);
    if (fault)
        return sf_fail_at(error, line, "'%.60s' in '%s' %s", text, column->name, fault);
    sf_collect(reading->collector, series, n,
               sf_work_of(reading->measure, value_of(reading, column, cell, n), n));
    return true;
}

static bool collect_column(const SfReading *reading, SfTableColumn *column, GError **error)
{
    SfCollector *collector = reading->collector;
    if (!sf_settle_decimal(reading->table, column, reading->options->decimal, collector, error))
        return false;
    g_autofree char *title = column_title(reading, column);
    g_autofree char *unit = counted_unit(reading, column);
    g_autofree guint *series = g_new(guint, reading->groups.count);
    for (guint i = 0; i < reading->groups.count; i++) {
        const char *group = reading->group_names->pdata[i];
        g_autofree char *both = g_strconcat(group, *group ? ", " : "", title, NULL);
        series[i] = sf_collector_series(collector,
                                        *group && reading->values->len == 1 ? group : both, unit);
    }
    for (guint row = 0; row < reading->table->rows->len; row++)
        if (!collect_cell(reading, column, row, series[reading->groups.ids[row]], error))
            return false;
    if (is_per_worker(reading, column))
        sf_collector_say(collector, "'%s' is for each worker, so it is multiplied by N",
                         column->name);
    if (is_time(reading->measure) && unit_of(reading, column) == 0 && !column->with_units)
        sf_collector_say(collector, "times without a unit are taken as seconds");
    else if (!is_time(reading->measure) && unit_of(reading, column) > 0 &&
             unit_of(reading, column) != 1)
        sf_collector_say(collector, "rates are converted to a second");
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

static bool says_weak(const SfTable *table)
{
    bool weak = false;
    for (guint i = 0; i < table->titles->len; i++) {
        g_autofree char *title =
            g_strdelimit(g_ascii_strdown(table->titles->pdata[i], -1), "-_", ' ');
        if (strstr(title, "strong") || strstr(title, "not weak"))
            return false;
        weak |= strstr(title, "weak scaling") != NULL;
    }
    return weak;
}

static bool read_rows(SfReading *reading, GError **error)
{
    static const char *const meanings[] = {
        [SF_MEASURE_THROUGHPUT] = "throughput (higher is better)",
        [SF_MEASURE_TIME] = "the time of the whole job (lower is better)",
        [SF_MEASURE_SPEEDUP] = "speed-up (higher is better)",
        [SF_MEASURE_LATENCY] = "one worker's time (lower is better), so throughput is N/time"};
    SfCollector *collector = reading->collector;
    if (!collector->weak && (collector->weak = says_weak(reading->table)))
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
    reading->status = find_status(reading->table);
    collector->timed = reading->measure == SF_MEASURE_TIME;
    collector->last_line = sf_table_row(reading->table, reading->table->rows->len - 1)->line;
    if (!sf_choose_groups(reading, error) || !check_size(reading, error))
        return false;
    for (guint i = 0; i < reading->values->len; i++)
        if (!collect_column(reading, reading->values->pdata[i], error))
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
