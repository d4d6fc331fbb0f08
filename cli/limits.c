#include "cli/limits.h"

#include "base/names.h"
#include "base/parse.h"

#include <string.h>

const SfOption sf_limit_options[] = {
    {"min-fairness", "INDEX",
     "Fail if Jain's index of the workers' shares is below this, such as 0.9", 0},
    {"min-share", "FRACTION", "Fail if the idlest worker gets less than this of an equal share", 0},
    {"max-latency", "LIMITS", "Fail if acquiring the lock takes longer, such as p99=5us,p99.9=50us",
     0},
    {"junit", "FILE", "Write the verdicts as JUnit XML", 0},
    {0},
};

/* "p99.9=50us", or a duration alone for p99. */
static bool read_wait_limit(char *item, SfLimits *limits, GError **error)
{
    const char *labels[SF_PERCENTILES + 1] = {0};
    for (int i = 0; i < SF_PERCENTILES; i++)
        labels[i] = sf_percentile_terms[i].label;
    char *equals = strchr(item, '=');
    if (equals)
        *equals = '\0';
    int index = equals ? sf_name_index("percentile", g_strstrip(item), labels, error) : SF_P99;
    double seconds = 0;
    if (index < 0 || !sf_parse_duration(equals ? equals + 1 : item, &seconds, error))
        return false;
    limits->most_wait_ns[index] = seconds * 1e9;
    return seconds > 0 || sf_fail(error, "a limit must be longer than zero");
}

bool sf_read_limits(const SfArgs *args, SfLimits *limits, GError **error)
{
    *limits = (SfLimits){0};
    const char *waits = sf_arg(args, "max-latency");
    g_auto(GStrv) items = g_strsplit(waits ? waits : "", ",", -1);
    for (char **item = items; *item; item++)
        if (!read_wait_limit(*item, limits, error))
            return sf_blame_option(args, "max-latency", error);
    return sf_arg_fraction(args, "min-fairness", &limits->least_fairness, error) &&
           sf_arg_fraction(args, "min-share", &limits->least_share, error) &&
           sf_arg_fraction(args, "latency-threshold", &limits->wait_threshold, error);
}

static bool refuse_limit(const SfArgs *args, const char *name, const char *why, GError **error)
{
    if (!sf_arg(args, name))
        return true;
    (void)sf_fail(error, "%s", why);
    return sf_blame_option(args, name, error);
}

/* A point of a plan has no trials yet. A size that failed is left for the verdict to report. */
static bool has_shares(const SfSeries *series)
{
    bool found = false;
    for (guint i = 0; i < series->points->len; i++) {
        const SfPoint *point = sf_point_at(series, i);
        found |= point->n > 1 && (!point->trials->len || sf_trial_at(point, 0)->workers);
    }
    return found || series->failures->len;
}

bool sf_limits_apply(const SfArgs *args, const SfResult *result, GError **error)
{
    /* Under --explain, a plug-in can time a lock of its own. */
    bool has_waits = sf_flag(args, "explain");
    bool has_workers = false;
    bool can_differ = false;
    for (guint i = 0; i < result->series->len; i++) {
        const SfSeries *series = sf_series_at(result, i);
        has_waits |= json_object_get(series->params, "lock") != NULL;
        bool is_workload = !series->timed && !json_object_get(series->params, "metric");
        has_workers |= is_workload;
        can_differ |= is_workload && has_shares(series);
    }
    const char *no_waits = "it limits the wait for a lock, and no lock is measured here";
    const char *no_workers = has_workers
                                 ? "it needs each worker's share at a size of 2 or more, and no "
                                   "such size is measured here"
                                 : "it needs each worker's share, which a command does not show";
    return (has_waits || (refuse_limit(args, "max-latency", no_waits, error) &&
                          refuse_limit(args, "latency-threshold", no_waits, error))) &&
           (can_differ || (refuse_limit(args, "min-fairness", no_workers, error) &&
                           refuse_limit(args, "min-share", no_workers, error)));
}

SfExit sf_verdict_status(const SfResult *result)
{
    static const SfExit statuses[] = {
        [SF_PASS] = SF_EXIT_SUCCESS,
        [SF_INCONCLUSIVE] = SF_EXIT_INCONCLUSIVE,
        [SF_REGRESSION] = SF_EXIT_REGRESSION,
        [SF_FAILED] = SF_EXIT_WORKLOAD,
    };
    return statuses[result->comparison ? result->comparison->verdict : SF_PASS];
}
