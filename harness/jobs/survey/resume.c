#include "jobs/survey/resume.h"

#include "model/gate/differences.h"

#include <string.h>

static bool check_machine(const SfMachine *then, const SfMachine *now, GError **error)
{
    if (!then)
        return sf_fail(error, "it does not say what machine it is from");
    g_autofree char *cause = sf_machine_difference(then, now);
    if (cause)
        return sf_fail(error, "its trials and new ones would not mix, as %s", cause);
    if (g_strcmp0(then->id, now->id) != 0)
        return sf_fail(error, "it is from another machine of the same make");
    return g_strcmp0(then->allowed_cpus, now->allowed_cpus) == 0 ||
           sf_fail(error, "it had other usable CPUs than the present %s", now->allowed_cpus);
}

static SfSeries *find_twin(const SfResult *plan, const SfSeries *old)
{
    for (guint i = 0; i < plan->series->len; i++) {
        SfSeries *series = sf_series_at(plan, i);
        if (g_str_equal(series->name, old->name) && g_strcmp0(series->role, old->role) == 0 &&
            g_strcmp0(series->placement, old->placement) == 0 &&
            g_strcmp0(series->version, old->version) == 0 &&
            json_equal(series->params, old->params))
            return series;
    }
    return NULL;
}

static bool move_point(const SfSession *session, const SfPlacement *placement, SfSeries *series,
                       SfPoint *old, GError **error)
{
    int n = (int)fmin(old->n, sf_session_capacity(session, placement));
    if (n == old->n)
        sf_session_add_size(session, placement, series, n);
    SfPoint *point = sf_series_find(series, old->n);
    if (!point || !old->cpus || memcmp(point->cpus->data, old->cpus->data, n * sizeof(int)) != 0)
        return sf_fail(error, "%s at N = %g ran on other CPUs than it would now", series->name,
                       old->n);
    GArray *none = point->trials;
    point->trials = old->trials;
    old->trials = none;
    return true;
}

static bool move_series(const SfSession *session, const SfSeries *old, GError **error)
{
    SfSeries *series = find_twin(session->result, old);
    if (!series)
        return sf_fail(error, "its series '%s' is not one that this scalefit's survey measures",
                       old->name);
    g_autoptr(SfPlacement) placement =
        sf_placement_new(session->host->topology, series->placement, NULL);
    for (guint i = 0; i < old->points->len; i++)
        if (!move_point(session, placement, series, sf_point_at(old, i), error))
            return false;
    for (guint i = 0; i < old->failures->len; i++) {
        const SfFailure *failure = &g_array_index(old->failures, SfFailure, i);
        sf_series_fail(series, failure->n, failure->message);
    }
    series->shared_cpus = old->shared_cpus;
    json_object_update(series->achieved, old->achieved);
    return true;
}

static void move_visits(SfLatencies *latencies, const SfLatencies *old)
{
    for (guint i = 0; latencies && old && i < MIN(latencies->pairs->len, old->pairs->len); i++) {
        SfCpuPair *pair = sf_pair_at(latencies, i);
        const SfCpuPair *before = sf_pair_at(old, i);
        if (pair->a == before->a && pair->b == before->b)
            g_array_append_vals(pair->visits_ns, before->visits_ns->data, before->visits_ns->len);
    }
}

bool sf_resume_survey(SfSession *session, SfResult *earlier, GError **error)
{
    SfResult *result = session->result;
    if (!check_machine(earlier->machine, result->machine, error))
        return false;
    for (guint i = 0; i < earlier->series->len; i++)
        if (!move_series(session, sf_series_at(earlier, i), error))
            return false;
    move_visits(result->machine->latencies, earlier->machine->latencies);
    result->started = g_steal_pointer(&earlier->started);
    result->command = g_steal_pointer(&earlier->command);
    result->seed = earlier->seed;
    result->elapsed_s = fmax(earlier->elapsed_s, 0);
    return true;
}
