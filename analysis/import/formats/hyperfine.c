/* hyperfine: --export-json and --export-csv. Its Markdown is an ordinary table. */
#include "base/parse.h"
#include "data/json_fields.h"
#include "import/labels.h"
#include "import/runs.h"
#include "import/words.h"

typedef struct {
    const char *parameter; /* the one that is N; NULL if N is to be found in the commands */
    SfTemplates *templates;
    GArray *runs;
} Reading;

static bool recognise(const SfInput *source)
{
    return json_is_array(json_object_get(source->document, "results"));
}

static json_t *parameters_of(const json_t *entry)
{
    return json_object_get(entry, "parameters");
}

/* Lists the parameters that take more than one value. */
static GPtrArray *scanned_parameters(const json_t *results)
{
    GPtrArray *names = g_ptr_array_new();
    const char *name;
    const json_t *value;
    json_object_foreach (parameters_of(json_array_get(results, 0)), name, value) {
        bool varies = false;
        for (size_t i = 1; !varies && i < json_array_size(results); i++)
            varies = !json_equal(json_object_get(parameters_of(json_array_get(results, i)), name),
                                 value);
        if (varies)
            g_ptr_array_add(names, (char *)name);
    }
    return names;
}

static const char *choose_parameter(const GPtrArray *names, const char *wanted)
{
    const char *best = NULL;
    SfSizeRank best_rank = SF_SIZE_NO;
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        SfSizeRank rank = sf_meaning_of(name).rank;
        if (wanted)
            rank = g_ascii_strcasecmp(name, wanted) == 0 ? SF_SIZE_SURE : SF_SIZE_NO;
        if (rank >= best_rank)
            best = rank > best_rank ? name : NULL;
        best_rank = MAX(best_rank, rank);
    }
    return best;
}

static bool read_size(const json_t *entry, const char *parameter, double *n, GError **error)
{
    const json_t *value = json_object_get(parameters_of(entry), parameter);
    *n = json_number_value(value);
    if (json_is_string(value) && !sf_parse_number(json_string_value(value), n, NULL))
        *n = NAN;
    return sf_is_usable(*n) ||
           sf_fail(error, "parameters.%s: N must be a number above 0", parameter);
}

static bool learn_command(const json_t *entry, void *target, GError **error)
{
    const Reading *reading = target;
    const char *command = NULL;
    double n = NAN;
    if (!sf_json_need_string(entry, "command", &command, error) ||
        !read_size(entry, reading->parameter, &n, error))
        return false;
    sf_templates_add(reading->templates, command, n);
    return true;
}

/* The command, then the other parameters, which a name given with -n would hide. */
static char *name_of(const json_t *entry, const Reading *reading, const char *command, double n)
{
    GString *name = g_string_new(sf_template_of(reading->templates, command, n));
    const char *key;
    const json_t *value;
    json_object_foreach (parameters_of(entry), key, value)
        if (!g_str_equal(key, reading->parameter) && json_is_string(value))
            g_string_append_printf(name, " %s=%s", key, json_string_value(value));
    return g_string_free(name, FALSE);
}

/* Without a list of times, the mean stands for them. */
static bool read_times(const json_t *entry, const char *name, GArray *runs, GError **error)
{
    const json_t *times = json_object_get(entry, "times");
    const json_t *codes = json_object_get(entry, "exit_codes");
    size_t count = json_array_size(times);
    for (size_t i = 0; i < MAX(count, 1); i++) {
        const json_t *time = count ? json_array_get(times, i) : json_object_get(entry, "mean");
        const json_t *code = json_array_get(codes, i);
        if (code && (json_is_null(code) || json_number_value(code) != 0)) {
            g_autofree char *message = g_strdup_printf("exit status %.0f", json_number_value(code));
            sf_runs_fail(runs, name, json_is_null(code) ? "killed by a signal" : message);
        } else if (sf_is_usable(json_number_value(time))) {
            sf_runs_add(runs, name, (SfWork){1, json_number_value(time)});
        } else {
            return sf_json_mismatch(count ? "times" : "mean", "a time above 0", time, error);
        }
    }
    return true;
}

static bool read_entry(const json_t *entry, void *target, GError **error)
{
    const Reading *reading = target;
    const char *command = NULL;
    return sf_json_need_string(entry, "command", &command, error) &&
           read_times(entry, command, reading->runs, error);
}

static bool collect_scan(const json_t *document, Reading *reading, SfCollector *collector,
                         GError **error)
{
    if (!sf_json_read_each(document, "results", learn_command, reading, error))
        return false;
    sf_collector_say(collector, "N is the parameter '%s'", reading->parameter);
    size_t index;
    const json_t *entry;
    json_array_foreach (json_object_get(document, "results"), index, entry) {
        double n = NAN;
        g_array_set_size(reading->runs, 0);
        if (!read_size(entry, reading->parameter, &n, error) || !read_entry(entry, reading, error))
            return false;
        const SfRun *runs = &g_array_index(reading->runs, SfRun, 0);
        g_autofree char *name = name_of(entry, reading, runs->name, n);
        guint series = sf_collector_series(collector, name, "runs");
        for (guint i = 0; i < reading->runs->len; i++) {
            if (runs[i].failure)
                sf_collect_failure(collector, series, n, runs[i].failure);
            else
                sf_collect(collector, series, n, runs[i].work);
        }
    }
    return true;
}

static bool read_hyperfine(const SfInput *source, SfCollector *collector, GError **error)
{
    g_autoptr(GPtrArray) scanned = scanned_parameters(json_object_get(source->document, "results"));
    g_autoptr(SfTemplates) templates = sf_templates_new();
    g_autoptr(GArray) runs = sf_runs_new();
    Reading reading = {choose_parameter(scanned, source->options->n), templates, runs};
    if ((source->options->measure != SF_MEASURE_TIME && !sf_refuse_columns(source, error)) ||
        !sf_json_read_each(source->document, "results", read_entry, &reading, error))
        return false;
    collector->timed = true;
    sf_collector_say(collector, "each run's wall time is the time of the job (lower is better)");
    if (reading.parameter)
        return collect_scan(source->document, &reading, collector, error);
    g_autofree char *label = sf_runs_label(runs, NULL, source, scanned->len ? NULL : error);
    if (label)
        return sf_collect_runs(collector, runs, label, "runs", error);
    g_autofree char *list = sf_list_names(scanned, 12);
    return scanned->len &&
           sf_fail(error,
                   "cannot tell that any parameter is the number of workers: %s; if one is, "
                   "say so with --n NAME",
                   list);
}

const SfFormatReader sf_hyperfine_format = {"hyperfine JSON", true, recognise, read_hyperfine};

static bool recognise_csv(const SfInput *source)
{
    return g_str_has_prefix(source->text, "command,mean,stddev,median,user,system,");
}

static bool read_csv(const SfInput *source, SfCollector *collector, GError **error)
{
    return sf_read_known_table(source, SF_MEASURE_TIME, "mean", collector, error);
}

const SfFormatReader sf_hyperfine_csv_format = {"hyperfine CSV", false, recognise_csv, read_csv};
