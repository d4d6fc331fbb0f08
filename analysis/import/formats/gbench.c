/* Google Benchmark: --benchmark_format=json. */
#include "data/json_fields.h"
#include "import/runs.h"
#include "import/words.h"

#include <string.h>

typedef struct {
    const char *key;
    SfMeasure measure;
    GArray *runs;
    GArray *means; /* the aggregates, which stand in where the repetitions were not reported */
    guint zeros;
} Reading;

static bool recognise(const SfInput *source)
{
    return json_is_array(json_object_get(source->document, "benchmarks"));
}

static double number_at(const json_t *entry, const char *key)
{
    return json_number_value(json_object_get(entry, key));
}

static double threads_of(const json_t *entry)
{
    const char *name = json_string_value(json_object_get(entry, "name"));
    const char *part = name ? g_strrstr(name, "/threads:") : NULL;
    if (json_is_number(json_object_get(entry, "threads")))
        return number_at(entry, "threads");
    return part ? g_ascii_strtod(strchr(part, ':') + 1, NULL) : 1;
}

/*
 * From 1.9 the time is that of one thread's iteration; before, it was divided by the threads. A
 * build without a version number gives itself away if its threads used more CPU than that time.
 */
static SfMeasure measure_of(const json_t *document)
{
    const char *version =
        json_string_value(json_object_get(json_object_get(document, "context"), "library_version"));
    if (!version)
        return SF_MEASURE_TIME; /* the key came with 1.8.4 */
    char *end = NULL;
    guint64 major = g_ascii_strtoull(version + (*version == 'v'), &end, 10);
    if (major > 0 && *end == '.')
        return major > 1 || g_ascii_strtoull(end + 1, NULL, 10) >= 9 ? SF_MEASURE_LATENCY
                                                                     : SF_MEASURE_TIME;
    bool threaded = false;
    size_t index;
    const json_t *entry;
    json_array_foreach (json_object_get(document, "benchmarks"), index, entry) {
        if (threads_of(entry) < 2 || json_object_get(entry, "aggregate_name"))
            continue;
        threaded = true;
        if (number_at(entry, "cpu_time") > 1.5 * number_at(entry, "real_time"))
            return SF_MEASURE_TIME;
    }
    return threaded ? SF_MEASURE_UNKNOWN : SF_MEASURE_TIME;
}

/* Cuts the aggregate's name, such as "mean", off `name` and returns it; NULL for a repetition. */
static const char *cut_aggregate(const json_t *entry, char *name)
{
    const char *type = json_string_value(json_object_get(entry, "run_type"));
    char *suffix = strrchr(name, '_');
    if (!suffix || (type ? !g_str_equal(type, "aggregate")
                         : !sf_is_one_of(suffix + 1, " mean median stddev cv bigo rms ")))
        return NULL;
    *suffix = '\0';
    return suffix + 1;
}

static const char *failure_of(const json_t *entry)
{
    bool skipped = json_is_true(json_object_get(entry, "skipped"));
    if (!skipped && !json_is_true(json_object_get(entry, "error_occurred")))
        return NULL;
    const char *message =
        json_string_value(json_object_get(entry, skipped ? "skip_message" : "error_message"));
    return message ? message : "an error occurred";
}

static bool read_entry(const json_t *entry, void *target, GError **error)
{
    Reading *reading = target;
    const char *full_name = NULL;
    const char *unit = "ns";
    if (!sf_json_need_string(entry, "name", &full_name, error) ||
        !sf_json_get_string(entry, "time_unit", &unit, error))
        return false;
    g_autofree char *name = g_strdup(full_name);
    const char *aggregate = cut_aggregate(entry, name);
    if (aggregate && !g_str_equal(aggregate, "mean"))
        return true;
    if (failure_of(entry)) {
        sf_runs_fail(reading->runs, name, failure_of(entry));
        return true;
    }
    const json_t *figure = json_object_get(entry, reading->key);
    if (!json_is_number(figure))
        return sf_json_mismatch(reading->key, "a number", figure, error);
    double value = json_number_value(figure);
    if (reading->measure == SF_MEASURE_TIME || reading->measure == SF_MEASURE_LATENCY) {
        if (sf_unit_seconds(unit) == 0)
            return sf_fail(error, "time_unit: '%s' is not a unit of time", unit);
        value *= sf_unit_seconds(unit);
        reading->zeros += value == 0;
        if (value == 0)
            return true;
    }
    sf_runs_add(aggregate ? reading->means : reading->runs, name,
                sf_work_of(reading->measure, value, threads_of(entry)));
    return true;
}

static void add_lone_means(Reading *reading)
{
    g_autoptr(GHashTable) reported = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < reading->runs->len; i++)
        g_hash_table_add(reported, g_array_index(reading->runs, SfRun, i).name);
    for (guint i = 0; i < reading->means->len; i++) {
        const SfRun *mean = &g_array_index(reading->means, SfRun, i);
        if (!g_hash_table_contains(reported, mean->name))
            sf_runs_add(reading->runs, mean->name, mean->work);
    }
}

static const char *describe(SfMeasure measure)
{
    if (measure == SF_MEASURE_LATENCY)
        return "the time of one thread's iteration (lower is better), so throughput is "
               "threads/time";
    return measure == SF_MEASURE_TIME
               ? "the time for each iteration of all threads together (lower is better)"
               : "throughput (higher is better)";
}

static bool read_gbench(const SfInput *source, SfCollector *collector, GError **error)
{
    const SfImportOptions *options = source->options;
    g_autoptr(GArray) runs = sf_runs_new();
    g_autoptr(GArray) means = sf_runs_new();
    Reading reading = {options->values ? options->values : "real_time",
                       options->values ? options->measure : measure_of(source->document), runs,
                       means, 0};
    if (!reading.measure)
        return sf_fail(error, "the library's version is not given; say --latency real_time if it "
                              "is 1.9 or later, or --time real_time if it is older");
    if (!sf_json_read_each(source->document, "benchmarks", read_entry, &reading, error))
        return false;
    add_lone_means(&reading);
    g_autofree char *label = sf_runs_label(runs, "threads", source, error);
    if (!label)
        return false;
    bool of_time = reading.measure == SF_MEASURE_TIME || reading.measure == SF_MEASURE_LATENCY;
    /* Each of the library's own threads runs whole iterations: there is no one job to time. */
    collector->timed = of_time && !g_str_equal(label, "threads");
    sf_collector_say(collector, "'%s' is %s", reading.key, describe(reading.measure));
    if (reading.zeros)
        sf_collector_say(collector, "left out: %u times that were rounded to 0", reading.zeros);
    return sf_collect_runs(collector, runs, label, of_time ? "iterations" : NULL, error);
}

const SfFormatReader sf_gbench_format = {"Google Benchmark JSON", true, recognise, read_gbench};
