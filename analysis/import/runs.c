#include "import/runs.h"

#include "import/labels.h"

static void clear_run(void *item)
{
    SfRun *run = item;
    g_free(run->name);
    g_free(run->failure);
}

GArray *sf_runs_new(void)
{
    GArray *runs = g_array_new(FALSE, FALSE, sizeof(SfRun));
    g_array_set_clear_func(runs, clear_run);
    return runs;
}

void sf_runs_add(GArray *runs, const char *name, SfWork work)
{
    SfRun run = {g_strdup(name), work, NULL};
    g_array_append_val(runs, run);
}

void sf_runs_fail(GArray *runs, const char *name, const char *message)
{
    SfRun run = {.name = g_strdup(name), .failure = g_strdup(message)};
    g_array_append_val(runs, run);
}

static GPtrArray *distinct_names(const GArray *runs)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *names = g_ptr_array_new();
    for (guint i = 0; i < runs->len; i++)
        if (g_hash_table_add(seen, g_array_index(runs, SfRun, i).name))
            g_ptr_array_add(names, g_array_index(runs, SfRun, i).name);
    return names;
}

/* Whether two names differ in nothing but this label's number. */
static bool makes_series(const GPtrArray *names, const char *label)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) rest = g_string_new(NULL);
    for (guint i = 0; i < names->len; i++)
        if (!isnan(sf_split_name(names->pdata[i], label, rest)) &&
            !g_hash_table_add(seen, g_strdup(rest->str)))
            return true;
    return false;
}

char *sf_runs_label(const GArray *runs, const char *usual, const SfInput *source, GError **error)
{
    if (runs->len == 0) {
        (void)sf_fail(error, "there are no measurements");
        return NULL;
    }
    g_autoptr(GPtrArray) names = distinct_names(runs);
    if (!source->options->n && usual && makes_series(names, usual))
        return g_strdup(usual);
    return sf_choose_label(names, source->options->n, error);
}

bool sf_collect_runs(SfCollector *collector, const GArray *runs, const char *label,
                     const char *unit, GError **error)
{
    sf_collector_say(collector, "N is '%s'", label);
    g_autoptr(GString) rest = g_string_new(NULL);
    g_autoptr(GArray) unlabelled = sf_runs_new();
    double n = NAN;
    for (guint i = 0; i < runs->len; i++) {
        const SfRun *run = &g_array_index(runs, SfRun, i);
        if (i == 0 || !g_str_equal(run->name, run[-1].name))
            n = sf_split_name(run->name, label, rest);
        if (isnan(n))
            sf_runs_add(unlabelled, run->name, run->work);
        else if (!sf_is_usable(n))
            return sf_fail(error, "'%s': N must be above 0", run->name);
        else if (run->failure)
            sf_collect_failure(collector, sf_collector_series(collector, rest->str, unit), n,
                               run->failure);
        else if (!sf_is_usable(run->work.seconds) ||
                 (run->work.operations != 0 && !sf_is_usable(run->work.operations)))
            return sf_fail(error, "'%s': a measurement is negative or out of range", run->name);
        else
            sf_collect(collector, sf_collector_series(collector, rest->str, unit), n, run->work);
    }
    if (unlabelled->len) {
        g_autoptr(GPtrArray) names = distinct_names(unlabelled);
        g_autofree char *list = sf_list_names(names, 3);
        sf_collector_say(collector, "left out for having no N: %s", list);
    }
    return true;
}
