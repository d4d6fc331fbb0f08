#include "run/session.h"

#include "machine/sizes.h"
#include "run/workload/runner.h"

/* Workers that only wait need no CPU each, so any machine can show a whole curve. */
static const char WAITING_SIZES[] = "1,2,3,4,6,8,12,16,24,32";

static void clear_experiment(void *item)
{
    const SfExperiment *experiment = item;
    for (int i = 0; i < experiment->arm_count; i++)
        experiment->arms[i].runner->free(experiment->arms[i].runner);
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

SfRunner *sf_make_workload(SfSession *session, const void *spec, const SfSettings *settings,
                           const SfPlacement *placement, SfSeries *series, GError **error)
{
    if (!session->planning && !sf_host_calibrate(session->host, placement->cpus, error))
        return NULL;
    return sf_workload_runner_new(session->host, spec, placement->cpus, settings->timeout_s,
                                  settings->explain, series, error);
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
    const GArray *cpus = placement->cpus;
    point->oversubscribed = n > sf_session_capacity(session, placement) && !series->timed_waits;
    point->cpus = g_array_sized_new(FALSE, FALSE, sizeof(int), n);
    for (int worker = 0; worker < n; worker++)
        g_array_append_val(point->cpus, g_array_index(cpus, int, worker % cpus->len));
}

static void add_boundaries(const GArray *boundaries, int largest_n, SfSeries *series)
{
    for (guint i = 0; i < boundaries->len; i++) {
        const SfBoundary *boundary = &g_array_index(boundaries, SfBoundary, i);
        if (boundary->n < largest_n)
            sf_series_add_boundary(series, boundary->n, boundary->kind);
    }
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
        experiment->arms[experiment->arm_count++] = (SfArm){runner, series};
        waits &= series->timed_waits;
    }
    g_autoptr(GArray) sizes = choose_sizes(session, placement, settings, waits, error);
    for (int i = 0; sizes && i < count; i++) {
        if (settings->unpinned)
            add_unpinned_points(sizes, experiment->arms[i].series);
        else
            add_points(session, placement, sizes, experiment->arms[i].series);
    }
    return sizes || blame_file(settings->threads_file, error);
}
