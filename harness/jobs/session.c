#include "jobs/session.h"

#include "machine/sizes.h"
#include "measure/command/external.h"
#include "measure/workload/runner.h"

/* Workers that only wait need no CPU each, so any machine can show a whole curve. */
static const char WAITING_SIZES[] = "1,2,3,4,6,8,12,16,24,32";

static void clear_experiment(void *item)
{
    const SfExperiment *experiment = item;
    for (int i = 0; i < experiment->arm_count; i++)
        experiment->arms[i].runner->free(experiment->arms[i].runner);
    if (experiment->control)
        experiment->control->free(experiment->control);
}

SfSession *sf_session_new(SfHost *host, bool planning)
{
    SfSession *session = g_new(SfSession, 1);
    *session = (SfSession){host, sf_result_new(), g_array_new(FALSE, TRUE, sizeof(SfExperiment)),
                           planning, NULL};
    g_array_set_clear_func(session->experiments, clear_experiment);
    session->result->machine = host->machine;
    session->result->scalefit_version = g_strdup(SCALEFIT_VERSION);
    return session;
}

void sf_session_free(SfSession *session)
{
    g_array_unref(session->experiments);
    session->result->machine = NULL;
    sf_result_free(session->result);
    sf_host_free(session->host);
    g_free(session->metric_unit);
    g_free(session);
}

/* Under a quota, workers beyond it must share CPUs, or each would have one of its own for a while.
 */
static GArray *usable_cpus(const SfSession *session, const SfPlacement *placement)
{
    return g_array_set_size(g_array_copy(placement->cpus), sf_session_capacity(session, placement));
}

static SfWorkloadSettings workload_settings(const SfSettings *settings, const GArray *cpus)
{
    return (SfWorkloadSettings){cpus, settings->timeout_s, settings->weak, settings->explain,
                                .any_size = !settings->threads};
}

SfRunner *sf_make_workload(SfSession *session, const void *spec, const SfSettings *settings,
                           const SfPlacement *placement, SfSeries *series, GError **error)
{
    g_autoptr(GArray) cpus = usable_cpus(session, placement);
    if (!session->planning && !sf_host_calibrate(session->host, cpus, error))
        return NULL;
    return sf_workload_runner_new(session->host, spec, workload_settings(settings, cpus), series,
                                  error);
}

SfRunner *sf_make_external(SfSession *session, const void *external, const SfSettings *settings,
                           const SfPlacement *placement, SfSeries *series, GError **error)
{
    g_autoptr(GArray) cpus = settings->unpinned ? NULL : usable_cpus(session, placement);
    if (!session->planning &&
        (!sf_external_check(external, error) ||
         (cpus && !sf_host_check_pinning(session->host, g_array_index(cpus, int, 0), error))))
        return NULL;
    return sf_external_runner_new(
        session->host, external,
        (SfExternalSettings){cpus, settings->timeout_s, &session->metric_unit}, series);
}

int sf_session_capacity(const SfSession *session, const SfPlacement *placement)
{
    double quota = session->host->machine->quota_cpus;
    int cpus = (int)placement->cpus->len;
    return quota < cpus ? MAX((int)quota, 1) : cpus;
}

static GArray *choose_sizes(const SfSession *session, const SfPlacement *placement,
                            const SfSettings *settings, bool waits, GError **error)
{
    int most = sf_session_capacity(session, placement);
    if (!settings->threads && !waits)
        return sf_sizes_default(placement, most);
    g_autoptr(GArray) sizes =
        sf_sizes_parse(settings->threads ? settings->threads : WAITING_SIZES, most, error);
    if (!sizes) {
        g_prefix_error(error, settings->threads_file ? "threads: " : "--threads: ");
        return NULL;
    }
    int largest = g_array_index(sizes, int, sizes->len - 1);
    if (largest <= most || waits || settings->oversubscribe || settings->unpinned)
        return g_steal_pointer(&sizes);
    (void)sf_fail(error,
                  "%d workers are more than the %d CPU%s %s; add --oversubscribe to run them "
                  "anyway",
                  largest, most, most == 1 ? "" : "s",
                  most < (int)placement->cpus->len ? "of the quota" : "available");
    return NULL;
}

void sf_session_add_size(const SfSession *session, const SfPlacement *placement, SfSeries *series,
                         int n)
{
    SfPoint *point = sf_series_point(series, n);
    if (point->cpus)
        return;
    int most = sf_session_capacity(session, placement);
    point->oversubscribed = n > most && !series->timed_waits;
    point->cpus = g_array_sized_new(FALSE, FALSE, sizeof(int), n);
    for (int worker = 0; worker < n; worker++)
        g_array_append_val(point->cpus, g_array_index(placement->cpus, int, worker % most));
}

static void add_boundaries(const GArray *boundaries, int largest_n, SfSeries *series)
{
    for (guint i = 0; i < boundaries->len; i++) {
        const SfBoundary *boundary = &g_array_index(boundaries, SfBoundary, i);
        if (boundary->n < largest_n)
            sf_series_add_boundary(series, boundary->n, boundary->kind);
    }
}

static int count_cores(const SfTopology *topology, const GArray *cpus, int count)
{
    g_autoptr(GHashTable) cores = g_hash_table_new(NULL, NULL);
    for (int i = 0; i < count; i++)
        g_hash_table_add(
            cores,
            GINT_TO_POINTER(sf_topology_find_cpu(topology, g_array_index(cpus, int, i))->core));
    return (int)g_hash_table_size(cores);
}

static void add_points(const SfSession *session, const SfPlacement *placement, const GArray *sizes,
                       SfSeries *series)
{
    const GArray *cpus = placement->cpus;
    int most = sf_session_capacity(session, placement);
    int n = 0;
    for (guint i = 0; i < sizes->len; i++) {
        n = g_array_index(sizes, int, i);
        sf_session_add_size(session, placement, series, n);
    }
    series->placement = g_strdup(placement->name);
    if (series->timed_waits)
        return;
    series->method.cores_used = count_cores(session->host->topology, cpus, MIN(n, most));
    series->quota_limited = most < (int)cpus->len && n >= most;
    add_boundaries(placement->boundaries, n, series);
    add_boundaries(placement->further, n, series);
}

static void add_unpinned_points(const GArray *sizes, SfSeries *series)
{
    for (guint i = 0; i < sizes->len; i++)
        sf_series_point(series, g_array_index(sizes, int, i));
}

static bool blame_file(const char *path, GError **error)
{
    if (path)
        g_prefix_error(error, "%s: ", path);
    return false;
}

static void narrow_sizes(GArray *sizes, SfSizeRange range)
{
    bool has_one = g_array_index(sizes, int, 0) == 1;
    if (range == SF_ONE_WORKER)
        g_array_set_size(sizes, has_one);
    if (range == SF_SEVERAL_WORKERS && has_one)
        g_array_remove_index(sizes, 0);
}

/* Only a series of pinned workers that compute, at more than one size, has a use for one. */
static bool add_control(SfSession *session, SfExperiment *experiment, const SfSettings *settings,
                        const SfPlacement *placement, GError **error)
{
    const SfArm *arm = &experiment->arms[0];
    if (!settings->control || session->planning || arm->runner->whole_runs ||
        arm->series->timed_waits || arm->series->points->len < 2)
        return true;
    g_autoptr(GArray) cpus = usable_cpus(session, placement);
    experiment->control =
        sf_control_runner_new(session->host, arm->runner, workload_settings(settings, cpus), error);
    return experiment->control != NULL;
}

bool sf_session_add(SfSession *session, SfRunnerMaker make, const void *const *subjects, int count,
                    const SfSettings *settings, GError **error)
{
    if (settings->unpinned && settings->placement)
        return sf_fail(error, "--placement chooses CPUs, which --no-pin leaves to the command");
    g_autoptr(SfPlacement) placement =
        sf_placement_new(session->host->topology, settings->placement, error);
    if (!placement)
        return blame_file(settings->placement_file, error);
    g_array_set_size(session->experiments, session->experiments->len + 1);
    SfExperiment *experiment = sf_experiment_at(session, session->experiments->len - 1);
    bool waits = true;
    for (int i = 0; i < count; i++) {
        SfSeries *series = sf_result_add_series(session->result, "");
        series->weak = settings->weak;
        series->in_guest = session->host->machine->hypervisor != NULL;
        SfRunner *runner = make(session, subjects[i], settings, placement, series, error);
        if (!runner)
            return false;
        experiment->arms[experiment->arm_count++] = (SfArm){.runner = runner, .series = series};
        waits &= series->timed_waits;
    }
    g_autoptr(GArray) sizes = choose_sizes(session, placement, settings, waits, error);
    if (!sizes)
        return blame_file(settings->threads_file, error);
    narrow_sizes(sizes, settings->range);
    /* Only workers in short windows need to know how soon a CPU is at full speed. */
    if (session->host->wake.count && !waits)
        experiment->wake = &session->host->wake;
    for (int i = 0; i < count; i++) {
        experiment->arms[i].series->method.usable_cpus = sf_session_capacity(session, placement);
        experiment->arms[i].series->method.sizes_given = settings->threads != NULL;
        if (settings->unpinned)
            add_unpinned_points(sizes, experiment->arms[i].series);
        else
            add_points(session, placement, sizes, experiment->arms[i].series);
    }
    return add_control(session, experiment, settings, placement, error);
}

void sf_session_drop_last(SfSession *session)
{
    GPtrArray *series = session->result->series;
    int count = sf_experiment_at(session, session->experiments->len - 1)->arm_count;
    g_array_set_size(session->experiments, session->experiments->len - 1);
    g_ptr_array_set_size(series, (int)series->len - count);
}
