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

static const char *find_doubt(const SfSeries *series)
{
    const SfMethod *method = &series->method;
    if (method->audit_disturbed)
        return "other work disturbed every long window at some size, so a loss that only unbroken "
               "running shows could be hidden; a quieter machine would settle it";
    if (method->audit_skipped)
        return "there was no time to check the short windows against unbroken running; a longer "
               "--budget would settle it";
    if (is_lock(series) && method->usable_cpus == 1 && !method->sizes_given)
        return "only one CPU can be used here, so neither contention nor a race between CPUs could "
               "be tested; use two or more, or gate one worker alone with --threads 1";
    return NULL;
}

void sf_doubt_untested(SfComparison *comparison, const GPtrArray *sides)
{
    for (guint i = 0; i < sides->len; i++) {
        const char *doubt = find_doubt(sides->pdata[i]);
        if (doubt) {
            sf_comparison_add_check(comparison, SF_INCONCLUSIVE, "Not tested", "%s", doubt);
            return;
        }
    }
}

/* How much of NEW was seen. */
typedef struct {
    double unbroken_s;
    double seconds; /* at the size that had most */
    double operations;
    double runs;
} Exposure;

static Exposure exposure_of(const SfSeries *series)
{
    const SfMethod *method = &series->method;
    Exposure seen = {.unbroken_s = method->unbroken_s, .runs = method->extra_runs};
    for (guint i = 0; i < series->points->len; i++) {
        const SfPoint *point = sf_point_at(series, i);
        double seconds = 0;
        double operations = 0;
        for (guint t = 0; t < point->trials->len; t++) {
            seen.unbroken_s = fmax(seen.unbroken_s, sf_trial_at(point, t)->seconds);
            seconds += sf_trial_at(point, t)->seconds;
            operations += sf_trial_at(point, t)->operations;
        }
        seen.runs += point->trials->len;
        if (point->oversubscribed && seen.seconds > 0)
            continue;
        seen.seconds = seconds + method->unbroken_s;
        seen.operations = operations / seconds * seen.seconds;
    }
    return seen;
}

static void append_exposure(GString *out, const GPtrArray *sides)
{
    Exposure least = {INFINITY, INFINITY, INFINITY, INFINITY};
    bool steady = true;
    for (guint i = 1; i < sides->len; i += 2) {
        const SfSeries *series = sides->pdata[i];
        Exposure seen = exposure_of(series);
        least =
            (Exposure){fmin(least.unbroken_s, seen.unbroken_s), fmin(least.seconds, seen.seconds),
                       fmin(least.operations, seen.operations), fmin(least.runs, seen.runs)};
        steady &= series->method.declared_steady;
    }
    if (is_command(sides->pdata[1])) {
        g_string_append_printf(out,
                               " NEW ran %.0f times, so a slow run that is rarer than 1 in %.0f "
                               "could have been missed.",
                               least.runs, fmax(floor(least.runs / DUE_TIMES), 1));
        return;
    }
    g_string_append_printf(
        out,
        " NEW's longest unbroken run was %s%s; an event that is rarer than once in %s (1 in %s "
        "operations) could have been missed.",
        sf_duration(least.unbroken_s).text, steady ? ", as it declares itself steady" : "",
        sf_duration(least.seconds / DUE_TIMES).text,
        sf_metric(fmax(floor(least.operations / DUE_TIMES), 1)).text);
}

static void append_gaps(GString *out, const GPtrArray *sides)
{
    const SfSeries *last = sides->pdata[sides->len - 1];
    int cores = 0;
    int cpus = 0;
    double largest_n = 0;
    bool grows = false;
    for (guint i = 1; i < sides->len; i += 2) {
        const SfSeries *series = sides->pdata[i];
        cores = MAX(cores, series->method.cores_used);
        cpus = MAX(cpus, series->method.usable_cpus);
        grows |= series->method.memory_grows;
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
    if (grows)
        g_string_append(out,
                        " NEW's memory was still growing, and what that leads to was not tested.");
}

void sf_append_scope(GString *out, const GPtrArray *sides)
{
    append_exposure(out, sides);
    append_gaps(out, sides);
}
