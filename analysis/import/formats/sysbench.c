/* sysbench 0.4 to 1.1: any number of runs in one log. Not all of them print a rate. */
#include "import/format.h"

#include <string.h>

static const char THREADS[] = "Number of threads:";

/* Lines that say which test this is, so that two tests in one log are not taken for repeats. */
static const char *const SETTINGS[] = {
    "Doing ",
    "Prime numbers limit:",
    "Maximum prime number",
    "Running memory",
    "block size:",
    "Block size ",
    "operation:",
    "scope:",
    "Memory operations type:",
};

typedef struct {
    guint line; /* 0 before the first run */
    double threads;
    double seconds;
    double events;
    GString *name;
    char *fatal;
} Run;

static bool recognise(const SfInput *source)
{
    return strstr(source->text, THREADS) && (strstr(source->text, "total number of events:") ||
                                             strstr(source->text, "Running the test with"));
}

static void read_figure(const char *text, const char *label, double *value)
{
    if (g_str_has_prefix(text, label))
        *value = g_ascii_strtod(text + strlen(label), NULL);
}

static void read_line(Run *run, const char *text)
{
    read_figure(text, "total time:", &run->seconds);
    read_figure(text, "time elapsed:", &run->seconds);
    read_figure(text, "total number of events:", &run->events);
    if (g_str_has_prefix(text, "FATAL:") && !run->fatal)
        run->fatal = g_strdup(text);
    for (size_t i = 0; i < G_N_ELEMENTS(SETTINGS); i++)
        if (g_str_has_prefix(text, SETTINGS[i]))
            g_string_append_printf(run->name, "%s%s", run->name->len ? "; " : "", text);
}

/* A run that died has not printed all its settings, and belongs with the one before it. */
static bool end_run(Run *run, SfCollector *collector, guint *series, GError **error)
{
    g_autofree char *fatal = g_steal_pointer(&run->fatal);
    if (!run->line)
        return true;
    bool finished = !isnan(run->seconds) && !isnan(run->events);
    if (!sf_is_usable(run->threads) ||
        (finished && !(sf_is_usable(run->seconds) && sf_is_usable(run->events + 1))))
        return sf_fail_at(error, run->line, "this run's threads, time or events are not above 0");
    if (finished || collector->names->len == 0)
        *series =
            sf_collector_series(collector, run->name->len ? run->name->str : "sysbench", "events");
    collector->last_line = run->line;
    if (finished)
        sf_collect(collector, *series, run->threads, (SfWork){run->events, run->seconds});
    else
        sf_collect_failure(collector, *series, run->threads, fatal ? fatal : "it did not finish");
    return true;
}

static bool read_sysbench(const SfInput *source, SfCollector *collector, GError **error)
{
    if (!sf_refuse_columns(source, error))
        return false;
    sf_collector_say(collector, "N is the number of threads; throughput is the total number of "
                                "events over the total time (higher is better)");
    g_autoptr(GString) name = g_string_new(NULL);
    Run run = {.name = name};
    guint series = 0;
    for (SfLine line = {.rest = source->text}; sf_next_line(&line);) {
        g_autofree char *text = g_strstrip(g_strndup(line.start, line.length));
        if (g_str_has_prefix(text, THREADS)) {
            if (!end_run(&run, collector, &series, error))
                return false;
            run = (Run){line.number, NAN, NAN, NAN, g_string_truncate(name, 0), NULL};
            read_figure(text, THREADS, &run.threads);
        }
        read_line(&run, text);
    }
    return end_run(&run, collector, &series, error);
}

const SfFormatReader sf_sysbench_format = {"sysbench output", false, recognise, read_sysbench};
