/* Which columns hold the measurements, and in which direction. Values alone never decide that. */
#include "import/table/reading.h"

#include <string.h>

/* Times within this ratio are the set length of a run, not a measurement. */
static const double FIXED_TIME_RATIO = 1.05;

/* Figures that should be equal are taken to be so within this ratio. */
static const double AGREEING_RATIO = 1.2;

enum {
    MOST_TIMES_TRIED = 8
};

static bool is_all(const SfReading *reading)
{
    return g_strcmp0(reading->options->values, "all") == 0;
}

static void mark_used(const SfReading *reading)
{
    for (guint i = 0; i < reading->values->len; i++)
        ((SfTableColumn *)reading->values->pdata[i])->used = true;
}

bool sf_take_named_values(SfReading *reading, GError **error)
{
    const SfImportOptions *options = reading->options;
    reading->measure = options->measure;
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    if (options->values && !is_all(reading) &&
        !sf_find_columns(reading->table, sf_measure_option(options->measure), options->values,
                         named, error))
        return false;
    for (guint i = 0; i < named->len; i++)
        if (!g_ptr_array_find(reading->values, named->pdata[i], NULL))
            g_ptr_array_add(reading->values, named->pdata[i]);
    mark_used(reading);
    return true;
}

/* A column that is headed as a measurement counts even if it is mostly text, to be reported. */
static GPtrArray *with_role(const SfReading *reading, SfRole role)
{
    GPtrArray *found = g_ptr_array_new();
    for (guint i = 0; i < reading->table->width; i++) {
        SfTableColumn *column = &reading->table->columns[i];
        if (!column->used && column->meaning.role == role &&
            (role ? column->numbers : sf_is_numeric(column)))
            g_ptr_array_add(found, column);
    }
    return found;
}

static bool is_extreme(const SfTableColumn *column)
{
    return column->meaning.extreme;
}

static bool is_per_worker(const SfTableColumn *column)
{
    return column->meaning.per_worker;
}

static bool is_constant(const SfTableColumn *column)
{
    return column->least == column->most;
}

static bool is_fixed_time(const SfTableColumn *column)
{
    return column->most <= column->least * FIXED_TIME_RATIO;
}

static bool is_of_work(const SfTableColumn *column)
{
    return column->meaning.of_work;
}

typedef bool (*Test)(const SfTableColumn *column);

static bool are_all(const GPtrArray *columns, Test test)
{
    for (guint i = 0; i < columns->len; i++)
        if (!test(columns->pdata[i]))
            return false;
    return true;
}

/* Unless that would leave none. */
static void drop(GPtrArray *columns, Test test)
{
    for (guint i = are_all(columns, test) ? 0 : columns->len; i-- > 0;)
        if (test(columns->pdata[i]))
            g_ptr_array_remove_index(columns, i);
}

/* Several extremes and no mean leave the choice open. */
static bool take(SfReading *reading, GPtrArray *columns, SfMeasure measure)
{
    drop(columns, is_per_worker);
    drop(columns, is_extreme);
    if (columns->len == 0 || (columns->len > 1 && is_extreme(columns->pdata[0])))
        return false;
    g_ptr_array_extend(reading->values, columns, NULL, NULL);
    reading->measure = measure;
    return true;
}

/* A time is that of one job only if the work is fixed, and clients time their own requests. */
static bool take_time_or_count(SfReading *reading)
{
    g_autoptr(GPtrArray) times = with_role(reading, SF_ROLE_TIME);
    g_autoptr(GPtrArray) counts = with_role(reading, SF_ROLE_COUNT);
    g_autoptr(GPtrArray) unknown = with_role(reading, SF_ROLE_UNKNOWN);
    g_ptr_array_extend_and_steal(unknown, with_role(reading, SF_ROLE_LATENCY));
    drop(counts, is_constant);
    if (!are_all(counts, is_constant) && !(reading->collector->weak && times->len)) {
        if (!are_all(times, is_fixed_time) || !take(reading, counts, SF_MEASURE_THROUGHPUT))
            return false;
        SfTableColumn *time = times->len == 1 ? times->pdata[0] : NULL;
        reading->duration = time && time->meaning.of_job ? time : NULL;
        while (reading->duration &&
               sf_table_cell(reading->table, reading->duration_row, time).type != SF_CELL_NUMBER)
            reading->duration_row++;
        return true;
    }
    if (reading->size_column->meaning.clients ||
        (are_all(times, is_fixed_time) && !are_all(unknown, is_constant) &&
         !reading->collector->weak))
        return false;
    drop(times, is_constant);
    return take(reading, times, SF_MEASURE_TIME);
}

static bool agree(double a, double b)
{
    return a <= b * AGREEING_RATIO && b <= a * AGREEING_RATIO;
}

/* Whether, from one size to the next, rate times time mostly stays the same or grows with N. */
static bool tell_one_story(const SfReading *reading, const SfTableColumn *rate,
                           const SfTableColumn *time)
{
    int balance = 0;
    double last_work = NAN;
    for (guint i = 0; i < reading->table->rows->len; i++) {
        double work = sf_table_cell(reading->table, i, rate).value *
                      sf_table_cell(reading->table, i, time).value;
        double growth = i ? reading->sizes[i] / reading->sizes[i - 1] : 1;
        if (growth != 1 && work > 0 && last_work > 0)
            balance += agree(work, last_work) || agree(work, last_work * growth) ? 1 : -2;
        last_work = work;
    }
    return balance > 0;
}

/* A rate beside times that vary may be the network's or the processor's, and not the job's. */
static bool are_rates_sure(const SfReading *reading, GPtrArray *rates, const GPtrArray *times)
{
    if (are_all(times, is_fixed_time) || are_all(rates, is_of_work))
        return true;
    for (guint r = rates->len; r-- > 0;) {
        bool sure = is_of_work(rates->pdata[r]);
        for (guint t = 0; !sure && t < MIN(times->len, MOST_TIMES_TRIED); t++)
            sure = tell_one_story(reading, rates->pdata[r], times->pdata[t]);
        if (!sure)
            g_ptr_array_remove_index(rates, r);
    }
    return rates->len;
}

/* "pandas_sec" is a time if it stands beside "duckdb_sec". */
static void find_fellow_times(const SfReading *reading)
{
    g_autoptr(GPtrArray) times = with_role(reading, SF_ROLE_TIME);
    g_autoptr(GPtrArray) unknown = with_role(reading, SF_ROLE_UNKNOWN);
    const SfTableColumn *time = times->len ? times->pdata[0] : NULL;
    for (guint i = 0; time && !time->meaning.of_job && i < unknown->len; i++) {
        SfTableColumn *column = unknown->pdata[i];
        if (column->meaning.unit_s > 0 && column->meaning.unit_s == time->meaning.unit_s)
            column->meaning.role = SF_ROLE_TIME;
    }
}

static bool take_by_headings(SfReading *reading)
{
    find_fellow_times(reading);
    g_autoptr(GPtrArray) rates = with_role(reading, SF_ROLE_THROUGHPUT);
    for (guint i = rates->len; i-- > 0;)
        if (((SfTableColumn *)rates->pdata[i])->percent)
            g_ptr_array_remove_index(rates, i);
    g_autoptr(GPtrArray) latencies = with_role(reading, SF_ROLE_LATENCY);
    g_autoptr(GPtrArray) times = with_role(reading, SF_ROLE_TIME);
    g_autoptr(GPtrArray) speedups = with_role(reading, SF_ROLE_SPEEDUP);
    g_autoptr(GPtrArray) efficiencies = with_role(reading, SF_ROLE_EFFICIENCY);
    /* A rate that never changes, beside times that do, was a setting. */
    bool set = are_all(rates, is_constant) &&
               !(are_all(times, is_constant) &&
                 (are_all(latencies, is_constant) || are_all(rates, is_of_work)));
    if (rates->len && !set)
        return are_rates_sure(reading, rates, times) && take(reading, rates, SF_MEASURE_THROUGHPUT);
    return take_time_or_count(reading) || take(reading, speedups, SF_MEASURE_SPEEDUP) ||
           (times->len == 0 && take(reading, efficiencies, SF_MEASURE_SPEEDUP));
}

bool sf_column_rises(const SfReading *reading, const SfTableColumn *column)
{
    double least_n = INFINITY;
    double base = NAN;
    int balance = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (guint i = 0; i < reading->table->rows->len; i++) {
            SfCell cell = sf_table_cell(reading->table, i, column);
            double n = reading->sizes[i];
            if (cell.type != SF_CELL_NUMBER || n == 0)
                continue;
            if (pass == 0 && (n < least_n || (n == least_n && cell.value < base))) {
                least_n = n;
                base = cell.value;
            } else if (pass == 1 && n > least_n) {
                balance += cell.value > base ? 1 : -1;
            }
        }
    }
    return balance > 0;
}

/* What the titles say the figures are, if they agree. */
static SfMeaning meaning_of_titles(const SfTable *table, const char **title)
{
    SfMeaning found = {0};
    for (guint i = 0; i < table->titles->len; i++) {
        SfMeaning meaning = sf_meaning_of(table->titles->pdata[i]);
        if (meaning.role < SF_ROLE_THROUGHPUT || meaning.role > SF_ROLE_LATENCY)
            continue;
        if (found.role && (found.role != meaning.role || found.unit_s != meaning.unit_s))
            return (SfMeaning){0};
        found = meaning;
        *title = table->titles->pdata[i];
    }
    return found;
}

/*
 * A title may be about something else, as "runs of 60 seconds" is. It is believed only if the
 * figures also move as that quantity does when work scales.
 */
static bool take_by_title(SfReading *reading)
{
    const char *title = NULL;
    SfMeaning meaning = meaning_of_titles(reading->table, &title);
    bool time = meaning.role == SF_ROLE_TIME && !reading->size_column->meaning.clients;
    if (!time && meaning.role != SF_ROLE_THROUGHPUT && meaning.role != SF_ROLE_SPEEDUP)
        return false;
    g_autoptr(GPtrArray) columns = with_role(reading, SF_ROLE_UNKNOWN);
    drop(columns, is_constant);
    guint agreeing = 0;
    for (guint i = 0; i < columns->len; i++) {
        SfTableColumn *column = columns->pdata[i];
        sf_settle_decimal(reading->table, column, reading->options->decimal, reading->collector,
                          NULL);
        agreeing += sf_column_rises(reading, column) != time;
    }
    SfMeasure measure =
        meaning.role == SF_ROLE_SPEEDUP ? SF_MEASURE_SPEEDUP : SF_MEASURE_THROUGHPUT;
    if (2 * agreeing <= columns->len || meaning.per_worker ||
        (time && strpbrk(title, G_CSET_DIGITS) && !strstr(title, "ime")) ||
        !take(reading, columns, time ? SF_MEASURE_TIME : measure))
        return false;
    for (guint i = 0; i < columns->len; i++)
        ((SfTableColumn *)columns->pdata[i])->meaning.unit_s = meaning.unit_s;
    sf_collector_say(reading->collector, "the title says '%.80s'", title);
    return true;
}

static GPtrArray *remaining(const SfReading *reading)
{
    GPtrArray *columns = g_ptr_array_new();
    for (guint i = 0; i < reading->table->width; i++) {
        SfTableColumn *column = &reading->table->columns[i];
        if (!column->used && sf_is_numeric(column) && column->meaning.role != SF_ROLE_REPEAT)
            g_ptr_array_add(columns, column);
    }
    return columns;
}

/* So that a column of nothing but text or failures is reported cell by cell. */
static bool take_unreadable(SfReading *reading)
{
    for (guint i = 0; i < reading->table->width; i++) {
        SfTableColumn *column = &reading->table->columns[i];
        SfRole role = column->meaning.role;
        if (!column->used &&
            (reading->table->width == 2 || (role >= SF_ROLE_THROUGHPUT && role <= SF_ROLE_LATENCY)))
            g_ptr_array_add(reading->values, column);
    }
    reading->measure = SF_MEASURE_THROUGHPUT;
    return reading->values->len;
}

static bool ask(const SfReading *reading, const GPtrArray *candidates, GError **error)
{
    const SfTable *table = reading->table;
    g_autofree char *list = sf_list_columns(table, NULL);
    if (candidates->len == 0)
        return sf_fail_at(error, table->header_line, "no column but N has figures, among %s", list);
    const SfTableColumn *only = candidates->len == 1 ? candidates->pdata[0] : NULL;
    g_autofree char *name = g_strdup("COLUMNS");
    if (only) {
        g_free(name);
        name = only->headed ? g_shell_quote(only->name) : g_strdup_printf("%u", only->index + 1);
    }
    return sf_fail_at(error, table->header_line,
                      "cannot tell what was measured, in the columns %s; say --throughput %s "
                      "(higher is better), --time %s (of the whole job), --latency %s (of one "
                      "request) or --speedup %s%s",
                      list, name, name, name, name, only ? "" : ", with names, numbers or 'all'");
}

bool sf_choose_values(SfReading *reading, GError **error)
{
    if (reading->values->len)
        return true;
    g_autoptr(GPtrArray) candidates = remaining(reading);
    if (is_all(reading))
        g_ptr_array_extend(reading->values, candidates, NULL, NULL);
    if (!reading->values->len && !take_by_headings(reading) && !take_by_title(reading) &&
        (candidates->len || !take_unreadable(reading)))
        return ask(reading, candidates, error);
    mark_used(reading);
    return is_all(reading) || sf_check_fixed_work(reading, error);
}
