/* go test -bench . -cpu 1,2,4 */
#include "base/parse.h"
#include "import/runs.h"

#include <string.h>

static const char PREFIX[] = "Benchmark";
static const char FAILED[] = "--- FAIL: ";

typedef struct {
    const char *unit;
    SfMeasure measure;
    GArray *runs;
    char *package;  /* the current one */
    bool qualified; /* there are several packages, so names need theirs */
    char *pending;  /* a name whose figures are still to come, after what the benchmark printed */
} Reading;

static bool recognise(const SfInput *source)
{
    if (!strstr(source->text, "ns/op"))
        return false;
    for (SfLine line = {.rest = source->text}; sf_next_line(&line);) {
        const char *start = line.start + strspn(line.start, " \t");
        if (g_str_has_prefix(start, PREFIX) && !strchr(" \t,;|s", start[strlen(PREFIX)]))
            return true;
    }
    return false;
}

static GPtrArray *split_fields(char *text)
{
    GPtrArray *fields = g_ptr_array_new();
    char *rest = NULL;
    for (char *field; (field = strtok_r(rest ? NULL : text, " \t", &rest));)
        g_ptr_array_add(fields, field);
    return fields;
}

static char *full_name(const Reading *reading, const char *name)
{
    return reading->qualified && reading->package ? g_strconcat(reading->package, ".", name, NULL)
                                                  : g_strdup(name);
}

static bool read_figures(Reading *reading, char *text, guint line, GError **error)
{
    g_autoptr(GPtrArray) fields = split_fields(text);
    if (fields->len && g_str_has_prefix(fields->pdata[0], PREFIX)) {
        g_free(reading->pending);
        reading->pending = full_name(reading, fields->pdata[0]);
    }
    for (guint i = 2; reading->pending && i < fields->len; i++) {
        if (!g_str_equal(fields->pdata[i], reading->unit))
            continue;
        double value = NAN;
        if (!sf_parse_number(fields->pdata[i - 1], &value, NULL) || !sf_is_usable(value))
            return sf_fail_at(error, line, "'%s' is not a number above 0",
                              (char *)fields->pdata[i - 1]);
        value /= g_str_has_prefix(reading->unit, "ns/") ? 1e9 : 1;
        sf_runs_add(reading->runs, reading->pending, sf_work_of(reading->measure, value, 1));
        g_clear_pointer(&reading->pending, g_free);
    }
    return true;
}

static bool read_line(Reading *reading, const SfLine *line, GError **error)
{
    g_autofree char *text = g_strstrip(g_strndup(line->start, line->length));
    char *failed = strstr(text, FAILED);
    if (g_str_has_prefix(text, "pkg: ")) {
        g_free(reading->package);
        reading->package = g_strdup(text + strlen("pkg: "));
    } else if (failed && g_str_has_prefix(failed += strlen(FAILED), PREFIX)) {
        failed[strcspn(failed, " \t")] = '\0';
        g_autofree char *name = full_name(reading, failed);
        sf_runs_fail(reading->runs, name, "the benchmark failed");
    } else {
        return read_figures(reading, text, line->number, error);
    }
    return true;
}

/* Where "-8" begins, or NULL. */
static const char *suffix_of(const char *name)
{
    const char *dash = strrchr(name, '-');
    return dash && dash[1] && !dash[1 + strspn(dash + 1, G_CSET_DIGITS)] ? dash : NULL;
}

/* One CPU has no suffix, so "size-64" is a whole name if there is also a "size-64-2". */
static void label_cpus(GArray *runs)
{
    g_autoptr(GHashTable) stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < runs->len; i++) {
        const char *name = g_array_index(runs, SfRun, i).name;
        if (suffix_of(name))
            g_hash_table_add(stems, g_strndup(name, suffix_of(name) - name));
    }
    for (guint i = 0; i < runs->len; i++) {
        g_autofree char *name = g_array_index(runs, SfRun, i).name;
        const char *suffix = g_hash_table_contains(stems, name) ? NULL : suffix_of(name);
        g_array_index(runs, SfRun, i).name =
            suffix ? g_strdup_printf("%.*s cpu=%s", (int)(suffix - name), name, suffix + 1)
                   : g_strconcat(name, " cpu=1", NULL);
    }
}

static bool has_several_packages(const char *text)
{
    const char *first = strstr(text, "pkg: ");
    size_t length = first ? strcspn(first, "\r\n") : 0;
    for (const char *next = first; next; next = strstr(next + 1, "pkg: "))
        if (strncmp(first, next, length + 1) != 0)
            return true;
    return false;
}

static bool read_gobench(const SfInput *source, SfCollector *collector, GError **error)
{
    const SfImportOptions *options = source->options;
    if (options->measure == SF_MEASURE_LATENCY)
        return sf_fail(error, "Go's ns/op is for all goroutines together; leave out --latency");
    g_autoptr(GArray) runs = sf_runs_new();
    Reading reading = {.unit = options->values ? options->values : "ns/op",
                       .measure = options->values ? options->measure : SF_MEASURE_TIME,
                       .runs = runs,
                       .qualified = has_several_packages(source->text)};
    bool sound = true;
    for (SfLine line = {.rest = source->text}; sound && sf_next_line(&line);)
        sound = read_line(&reading, &line, error);
    g_free(reading.package);
    g_free(reading.pending);
    label_cpus(runs);
    g_autofree char *label = sound ? sf_runs_label(runs, "cpu", source, error) : NULL;
    collector->timed = reading.measure == SF_MEASURE_TIME;
    sf_collector_say(
        collector, "'%s' is %s", reading.unit,
        collector->timed
            ? "the time for each operation of all goroutines together (lower is better)"
            : "throughput (higher is better)");
    return label && sf_collect_runs(collector, runs, label, collector->timed ? "ops" : NULL, error);
}

const SfFormatReader sf_gobench_format = {"go test output", false, recognise, read_gobench};
