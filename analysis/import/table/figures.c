/* From the cells of a chosen column to throughputs. */
#include "base/format.h"
#include "import/table/reading.h"

#include <string.h>

/* The efficiencies at the smallest size from which speed-ups are taken to be over one worker. */
static const double LEAST_EFFICIENCY = 0.6;
static const double MOST_EFFICIENCY = 1.25;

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
    if (cell.counted && cell.counted != column->counted)
        return "has another unit than the cells above it";
    if (time && !cell.role && column->with_units && unit_of(reading, column) == 0)
        return "has no unit, though others in the column do";
    return NULL;
}

/* Efficiencies such as 100, 92, 80. */
static bool is_bare_percent(const SfTableColumn *column)
{
    return column->meaning.role == SF_ROLE_EFFICIENCY && column->most > 10;
}

static double value_of(const SfReading *reading, const SfTableColumn *column, SfCell cell, double n)
{
    double value = cell.value * (cell.two_parts && column->meaning.hours_first ? 60 : 1);
    double unit_s = unit_of(reading, column);
    if (unit_s > 0 && cell.role != SF_ROLE_TIME && cell.role != SF_ROLE_THROUGHPUT)
        value = is_time(reading->measure) ? value * unit_s : value / unit_s;
    if (reading->measure == SF_MEASURE_SPEEDUP && (cell.percent || is_bare_percent(column)))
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
    g_autofree char *unit = g_strndup(start, slash - start);
    if (!*unit || column->meaning.scale == 0 || sf_prefix_factor(unit) > 1)
        return *unit ? g_steal_pointer(&unit) : NULL;
    /* The prefix stands apart, as in "K ops/s". */
    return g_strconcat(strrchr(sf_metric(column->meaning.scale).text, ' ') + 1, " ", unit, NULL);
}

/* Of the run that gave a count. */
static bool read_duration(const SfReading *reading, guint row, double *seconds, GError **error)
{
    SfReading timing = *reading;
    timing.measure = SF_MEASURE_TIME;
    SfCell cell = sf_table_cell(reading->table, row, reading->duration);
    if (cell.type != SF_CELL_NUMBER)
        cell = sf_table_cell(reading->table, reading->duration_row, reading->duration);
    *seconds = value_of(&timing, reading->duration, cell, 1);
    return sf_is_usable(*seconds) || sf_fail_at(error, sf_table_row(reading->table, row)->line,
                                                "'%s' must be above 0", reading->duration->name);
}

/* What is known of one group's series while its rows are read. */
typedef struct {
    guint index;
    double least_n;
    double first_value; /* at that size */
} Series;

static bool collect_cell(const SfReading *reading, const SfTableColumn *column, guint row,
                         Series *series, GError **error)
{
    SfCell cell = sf_table_cell(reading->table, row, column);
    const char *text = sf_table_text(reading->table, row, column);
    guint line = sf_table_row(reading->table, row)->line;
    double n = reading->sizes[row];
    const char *failure = reading->failures ? reading->failures[row] : NULL;
    if (failure && n > 0) {
        sf_collect_failure(reading->collector, series->index, n, failure);
        return true;
    }
    /* No workers do no work: a dummy row, for the sake of a chart. */
    if (cell.type == SF_CELL_EMPTY || (n == 0 && cell.type == SF_CELL_NUMBER && cell.value == 0))
        return true;
    if (n == 0)
        return sf_fail_at(error, line, "N is 0, but must be above 0");
    if (cell.type == SF_CELL_FAILURE) {
        sf_collect_failure(reading->collector, series->index, n, text);
        return true;
    }
    const char *fault = fault_of(reading, column, cell);
    if (fault)
        return sf_fail_at(error, line, "'%.60s' in '%s' %s", text, column->name, fault);
    double value = value_of(reading, column, cell, n);
    if (n < series->least_n)
        *series = (Series){series->index, n, value};
    SfWork work = sf_work_of(reading->measure, value, n);
    if (reading->duration && !read_duration(reading, row, &work.seconds, error))
        return false;
    sf_collect(reading->collector, series->index, n, work);
    return true;
}

/* Speed-ups of 1.9 at 2 and 3.5 at 4 are over one worker, whose own row goes without saying. */
static void add_baseline(const SfReading *reading, const Series *series)
{
    double efficiency = series->first_value / series->least_n;
    if (reading->measure != SF_MEASURE_SPEEDUP || series->least_n < 2 || efficiency == 1 ||
        !(efficiency >= LEAST_EFFICIENCY && efficiency <= MOST_EFFICIENCY))
        return;
    sf_collect(reading->collector, series->index, 1, (SfWork){1, 1});
    sf_collector_say(reading->collector,
                     "the figures are taken to be over N = 1, which is added as 1×");
}

static bool add_series(const SfReading *reading, const SfTableColumn *column, Series *series,
                       GError **error)
{
    g_autofree char *title = column_title(reading, column);
    g_autofree char *unit = counted_unit(reading, column);
    bool rate = reading->measure == SF_MEASURE_THROUGHPUT;
    SfGiven given = {
        .scale = rate && !column->scaled && column->meaning.scale > 0 ? column->meaning.scale : 1,
        .period_s = rate && unit_of(reading, column) > 0 ? unit_of(reading, column) : 1,
        .bulk = reading->measure == SF_MEASURE_SPEEDUP || (rate && column->meaning.of_volume)};
    for (guint i = 0; i < reading->groups.count; i++) {
        const char *group = reading->group_names->pdata[i];
        g_autofree char *both = g_strconcat(group, *group ? ", " : "", title, NULL);
        bool weak = false;
        if (!sf_settle_scaling(reading, both, &weak, error))
            return false;
        guint index = sf_collector_series(reading->collector,
                                          *group && reading->values->len == 1 ? group : both, unit);
        sf_collector_describe(reading->collector, index, weak, given);
        series[i] = (Series){index, INFINITY, NAN};
    }
    return true;
}

bool sf_collect_column(const SfReading *reading, SfTableColumn *column, GError **error)
{
    SfCollector *collector = reading->collector;
    char decimal = reading->options->decimal;
    g_autofree Series *series = g_new0(Series, reading->groups.count);
    if (!sf_settle_decimal(reading->table, column, decimal, collector, error) ||
        (reading->duration &&
         !sf_settle_decimal(reading->table, reading->duration, decimal, collector, error)) ||
        !add_series(reading, column, series, error))
        return false;
    for (guint row = 0; row < reading->table->rows->len; row++)
        if (!collect_cell(reading, column, row, &series[reading->groups.ids[row]], error))
            return false;
    for (guint i = 0; i < reading->groups.count; i++)
        add_baseline(reading, &series[i]);
    if (reading->duration)
        sf_collector_say(collector, "counts are divided by '%s'%s", reading->duration->name,
                         reading->duration->meaning.unit_s > 0 || reading->duration->with_units
                             ? ""
                             : ", taken as seconds");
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
