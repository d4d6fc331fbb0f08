/* JMH: -rf json. */
#include "data/json_fields.h"
#include "import/labels.h"
#include "import/runs.h"
#include "import/words.h"

typedef struct {
    SfTemplates *templates; /* for methods such as read_thr08 */
    GArray *runs;
    SfCollector *collector;
} Reading;

/* One benchmark at one number of threads. */
typedef struct {
    const char *method;
    const char *mode;
    double threads;
    SfMeasure measure;
    double scale; /* to operations a second, or to seconds */
} Entry;

static bool recognise(const SfInput *source)
{
    return json_object_get(json_array_get(source->document, 0), "primaryMetric");
}

/* "ops/ms" counts all threads together; "us/op" is what one thread sees. */
static bool read_unit(const char *unit, Entry *entry, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(unit, "/", 2);
    double per_s = parts[0] && parts[1] ? sf_unit_seconds(parts[1]) : 0;
    entry->measure = per_s > 0 ? SF_MEASURE_THROUGHPUT : SF_MEASURE_LATENCY;
    entry->scale = per_s > 0 ? 1 / per_s : sf_unit_seconds(parts[0] ? parts[0] : "");
    return entry->scale > 0 || sf_fail(error, "scoreUnit: '%s' is neither a rate nor a time", unit);
}

static bool read_entry(const json_t *object, Entry *entry, GError **error)
{
    const char *unit = NULL;
    return sf_json_need_string(object, "benchmark", &entry->method, error) &&
           sf_json_need_string(object, "mode", &entry->mode, error) &&
           sf_json_need_positive(object, "threads", &entry->threads, error) &&
           sf_json_need_string(json_object_get(object, "primaryMetric"), "scoreUnit", &unit,
                               error) &&
           read_unit(unit, entry, error);
}

static bool learn_method(const json_t *object, void *target, GError **error)
{
    Entry entry;
    if (!read_entry(object, &entry, error))
        return false;
    sf_templates_add(((Reading *)target)->templates, entry.method, entry.threads);
    return true;
}

/* A parameter may be called "threads" too, and must not be taken for JMH's own. */
static char *name_of(const json_t *object, const Entry *entry, const Reading *reading)
{
    GString *name = g_string_new(sf_template_of(reading->templates, entry->method, entry->threads));
    if (!g_str_equal(entry->mode, "thrpt"))
        g_string_append_printf(name, " mode=%s", entry->mode);
    g_string_append_printf(name, " threads=%.0f", entry->threads);
    const char *key;
    const json_t *value;
    json_object_foreach (json_object_get(object, "params"), key, value) {
        g_autofree char *json = json_is_string(value) ? NULL : g_strchomp(sf_json_text(value));
        g_string_append_printf(name, " %s%s=%s", g_ascii_strcasecmp(key, "threads") ? "" : "param_",
                               key, json ? json : json_string_value(value));
    }
    return g_string_free(name, FALSE);
}

/* JMH writes "NaN" for what it does not have. */
static double score_of(const json_t *value)
{
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static double mean_of(const json_t *scores)
{
    double sum = 0;
    for (size_t i = 0; i < json_array_size(scores); i++)
        sum += score_of(json_array_get(scores, i));
    return sum / (double)json_array_size(scores);
}

static void add_score(GArray *runs, const char *name, const Entry *entry, double score)
{
    if (isnan(score))
        sf_runs_fail(runs, name, "no score");
    else
        sf_runs_add(runs, name, sf_work_of(entry->measure, score * entry->scale, entry->threads));
}

/* Iterations of one JVM share its luck, so they are repeats only where there is no other fork. */
static bool add_entry(const json_t *object, void *target, GError **error)
{
    const Reading *reading = target;
    Entry entry;
    if (!read_entry(object, &entry, error))
        return false;
    g_autofree char *name = name_of(object, &entry, reading);
    const json_t *metric = json_object_get(object, "primaryMetric");
    const json_t *forks = json_object_get(metric, "rawData");
    const json_t *repeats = json_array_size(forks) == 1 ? json_array_get(forks, 0) : forks;
    for (size_t i = 0; i < json_array_size(repeats); i++) {
        const json_t *repeat = json_array_get(repeats, i);
        add_score(reading->runs, name, &entry,
                  repeats == forks ? mean_of(repeat) : score_of(repeat));
    }
    if (json_array_size(repeats) == 0)
        add_score(reading->runs, name, &entry, score_of(json_object_get(metric, "score")));
    sf_collector_say(reading->collector, "the score of mode %s is %s", entry.mode,
                     entry.measure == SF_MEASURE_THROUGHPUT
                         ? "throughput (higher is better)"
                         : "one thread's time (lower is better), so throughput is threads/time");
    return true;
}

static bool read_jmh(const SfInput *source, SfCollector *collector, GError **error)
{
    g_autoptr(SfTemplates) templates = sf_templates_new();
    g_autoptr(GArray) runs = sf_runs_new();
    g_autoptr(json_t) wrapped = json_pack("{sO}", "", source->document);
    Reading reading = {templates, runs, collector};
    if (!sf_refuse_columns(source, error) ||
        !sf_json_read_each(wrapped, "", learn_method, &reading, error) ||
        !sf_json_read_each(wrapped, "", add_entry, &reading, error))
        return false;
    g_autofree char *label = sf_runs_label(runs, "threads", source, error);
    return label && sf_collect_runs(collector, runs, label, "ops", error);
}

const SfFormatReader sf_jmh_format = {"JMH JSON", true, recognise, read_jmh};
