#include "model/gate/scope.h"

#include "base/format.h"

/* An event that is due so many times in a run shows in 19 runs of 20. */
static const double DUE_TIMES = 3;

static bool is_lock(const SfSeries *series)
{
    return json_object_get(series->params, "lock") != NULL;
}

static bool is_command(const SfSeries *series)
{
    return series->timed || json_object_get(series->params, "metric");
}

static double aged_ratio(const SfSeries *series)
{
    return series->method.aged_ratio > 0 ? series->method.aged_ratio : 1;
}

static bool is_still_slowing(const SfSeries *series)
{
    return series->method.still_changing && aged_ratio(series) < 1;
}

static const char *find_doubt(const SfSeries *base, const SfSeries *series)
{
    const SfMethod *method = &series->method;
    if (method->audit_disturbed)
        return "other work disturbed every long window at some size, so a loss that only unbroken "
               "running shows could be hidden; a quieter machine would settle it";
    if (method->audit_skipped)
        return "there was no time to check the short windows against unbroken running; a longer "
               "--budget would settle it";
    if (is_still_slowing(series) && method->age_s > 0 && aged_ratio(series) < aged_ratio(base))
        return "NEW slows down as it runs, more than BASE does, and was still slowing when the "
               "test ended, so it may end up slower";
    if (is_lock(series) && method->usable_cpus == 1 && !method->sizes_given)
        return "only one CPU can be used here, so neither contention nor a race between CPUs could "
               "be tested; use two or more, or gate one worker alone with --threads 1";
    return NULL;
}

void sf_doubt_untested(SfComparison *comparison, const GPtrArray *sides)
{
    for (guint i = 1; i < sides->len; i += 2) {
        const char *doubt = find_doubt(sides->pdata[i - 1], sides->pdata[i]);
        if (doubt) {
            sf_comparison_add_check(comparison, SF_INCONCLUSIVE, "Not tested", "%s", doubt);
            return;
        }
    }
}

/* How much of NEW was seen, at the largest size that has a CPU for each worker. */
typedef struct {
    double n;
    double unbroken_s;
    double seconds;
    double operations;
    double runs;
} Exposure;

static Exposure exposure_of(const SfSeries *series)
{
    const SfMethod *method = &series->method;
    Exposure seen = {.unbroken_s = method->unbroken_s};
    const SfPoint *point = NULL;
    for (guint i = 0; i < series->points->len; i++)
        if (!point || !sf_point_at(series, i)->oversubscribed)
            point = sf_point_at(series, i);
    if (!point)
        return seen;
    double seconds = 0;
    double operations = 0;
    for (guint t = 0; t < point->trials->len; t++) {
        seen.unbroken_s = fmax(seen.unbroken_s, sf_trial_at(point, t)->seconds);
        seconds += sf_trial_at(point, t)->seconds;
        operations += sf_trial_at(point, t)->operations;
    }
    seen.n = point->n;
    seen.runs = point->trials->len + method->extra_runs;
    seen.seconds = seconds + method->unbroken_s;
    seen.operations = operations / seconds * seen.seconds;
    return seen;
}

/* Of several scenarios, the weakest figure of each kind is given. */
static void append_exposure(GString *out, const GPtrArray *sides)
{
    Exposure least = {0, INFINITY, INFINITY, INFINITY, INFINITY};
    double unseen_change = 0;
    bool steady = true;
    for (guint i = 1; i < sides->len; i += 2) {
        const SfSeries *series = sides->pdata[i];
        Exposure seen = exposure_of(series);
        least = (Exposure){fmax(least.n, seen.n), fmin(least.unbroken_s, seen.unbroken_s),
                           fmin(least.seconds, seen.seconds),
                           fmin(least.operations, seen.operations), fmin(least.runs, seen.runs)};
        unseen_change = fmax(unseen_change, series->method.least_change);
        steady &= series->method.declared_steady;
    }
    g_string_append_printf(out, " At N = %s, ", sf_size(least.n).text);
    if (is_command(sides->pdata[1])) {
        g_string_append_printf(out,
                               "NEW ran %.0f times, so a slow run that is rarer than 1 in %.0f "
                               "could have been missed.",
                               least.runs, fmax(floor(least.runs / DUE_TIMES), 1));
        return;
    }
    g_string_append_printf(
        out,
        "NEW's longest unbroken run was %s%s; an event that is rarer than once in %s (1 in %s "
        "operations) could have been missed",
        sf_duration(least.unbroken_s).text, steady ? ", as it declares itself steady" : "",
        sf_duration(least.seconds / DUE_TIMES).text,
        sf_metric(fmax(floor(least.operations / DUE_TIMES), 1)).text);
    if (unseen_change > 0)
        g_string_append_printf(out, ", and so could a later slowdown of under %s",
                               sf_percent(unseen_change).text);
    g_string_append_c(out, '.');
}

static bool starves_a_worker(const SfSeries *series)
{
    return series->analysis && sf_analysis_has_finding(series->analysis, "starvation");
}

static void append_gaps(GString *out, const GPtrArray *sides)
{
    const SfSeries *last = sides->pdata[sides->len - 1];
    int cores = 0;
    int cpus = 0;
    double largest_n = 0;
    bool grows = false;
    bool slows = false;
    bool starves = false;
    for (guint i = 1; i < sides->len; i += 2) {
        const SfSeries *series = sides->pdata[i];
        cores = MAX(cores, series->method.cores_used);
        cpus = MAX(cpus, series->method.usable_cpus);
        grows |= series->method.memory_grows;
        slows |= is_still_slowing(series);
        starves |= starves_a_worker(series) && !starves_a_worker(sides->pdata[i - 1]);
        if (series->points->len)
            largest_n = fmax(largest_n, sf_point_at(series, series->points->len - 1)->n);
    }
    if (cores == 1 && cpus == 1)
        g_string_append(out, " Only one CPU could be used, so contention and races between CPUs "
                             "were not tested.");
    else if (cores == 1 && largest_n == 1)
        g_string_append(out,
                        " Only one worker was timed, so the cost of contention was not tested.");
    else if (cores == 1)
        g_string_append(out, " The workers ran on one core's threads, so contention and races "
                             "between cores were not tested.");
    if (is_lock(last) && last->method.lock_workers)
        g_string_append_printf(out, " No wake-up was lost in %.0f rests of up to %d workers.",
                               last->method.rests, last->method.lock_workers);
    if (starves)
        g_string_append(out, " NEW starves a worker and BASE does not, but only --min-share makes "
                             "that a regression.");
    if (slows)
        g_string_append(out, " NEW was still slowing down with age when the test ended.");
    if (grows)
        g_string_append(out,
                        " NEW's memory was still growing, and what that leads to was not tested.");
}

void sf_append_scope(GString *out, const GPtrArray *sides)
{
    append_exposure(out, sides);
    append_gaps(out, sides);
}
