#include "measure/command/external.h"

#include "bare/clock.h"
#include "data/json.h"
#include "measure/command/job.h"

#include <string.h>

/* Without --timeout, a run may take this long until one has ended, and then far longer than any. */
static const double FIRST_TIMEOUT_S = 3600;
static const double LEAST_TIMEOUT_S = 120;
static const double TIMEOUT_FACTOR = 10;

typedef struct {
    SfRunner runner;
    SfJob job;
    SfHost *host;
    double timeout_s;   /* 0 to follow the runs so far */
    char **metric_unit; /* the session's */
    double slowest_s;
    int largest_n; /* at which a run has ended */
} Runner;

void sf_external_free(SfExternal *external)
{
    g_free(external->name);
    g_strfreev(external->argv);
    g_strfreev(external->prepare);
    g_clear_pointer(&external->metric, g_regex_unref);
    g_free(external);
}

GRegex *sf_external_metric(const char *pattern, GError **error)
{
    /* Raw, since a command's output need not be UTF-8. */
    GRegexCompileFlags flags = G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_NEWLINE_ANYCRLF;
    return g_regex_new(pattern, flags, 0, error);
}

static double timeout_at(const Runner *self, int n)
{
    if (self->timeout_s > 0)
        return self->timeout_s;
    if (!self->largest_n)
        return FIRST_TIMEOUT_S;
    double growth = fmax(1, (double)n / self->largest_n);
    return fmax(LEAST_TIMEOUT_S, TIMEOUT_FACTOR * self->slowest_s * growth);
}

/* 900 Mbit/s and 1.1 Gbit/s would pass for a collapse. */
static bool check_unit(const Runner *self, SfMetricUnit unit, GError **error)
{
    if (!*self->metric_unit)
        *self->metric_unit = g_strdup(unit.text);
    return g_str_equal(*self->metric_unit, unit.text) ||
           sf_fail(error,
                   "what --metric found was followed by '%s' before and by '%s' now; have the "
                   "command keep to one unit",
                   *self->metric_unit, unit.text);
}

static bool run_once(Runner *self, int n, SfTrial *trial, GError **error)
{
    SfSupervisor *supervisor = sf_host_lend_supervisor(self->host, error);
    if (!supervisor)
        return false;
    double start_s = sf_now_s();
    bool ran = sf_job_run(&self->job, supervisor, n, timeout_at(self, n), trial, error);
    sf_host_take_back(self->host, supervisor);
    if (!ran || !check_unit(self, self->job.unit, error))
        return false;
    self->slowest_s = fmax(self->slowest_s, sf_now_s() - start_s);
    self->largest_n = MAX(self->largest_n, n);
    return true;
}

static bool run_trial(SfRunner *runner, const SfTrialRequest *request, SfWindow *windows,
                      GError **error)
{
    Runner *self = (Runner *)runner;
    for (int runs = request->pilot ? self->job.external->warmups : 1; runs > 0; runs--)
        if (!run_once(self, request->n, &windows->trial, error))
            return false;
    return true;
}

static void free_runner(SfRunner *runner)
{
    Runner *self = (Runner *)runner;
    sf_span_clear(&self->job.lookout.rest);
    g_clear_pointer(&self->job.cpus, g_array_unref);
    g_free(self);
}

bool sf_external_check(const SfExternal *external, GError **error)
{
    /* The prepare command may be what builds the other. */
    const char *program = external->prepare ? external->prepare[0] : external->argv[0];
    g_autofree char *path = g_find_program_in_path(program);
    if (path || strstr(program, SF_SIZE_MARK))
        return true;
    if (!g_file_test(program, G_FILE_TEST_EXISTS))
        return sf_fail(error, "cannot run '%s': there is no such command", program);
    if (strchr(program, '/'))
        return sf_fail(error, "cannot run '%s': it is not an executable file", program);
    return sf_fail(error, "cannot run '%s': it is not on PATH; for the file here, write ./%s",
                   program, program);
}

static void describe(const SfExternal *external, SfSeries *series)
{
    g_free(series->name);
    series->name = g_strdup(external->name);
    series->timed = !external->metric || external->metric_unit_s > 0;
    if (series->timed)
        series->unit = g_strdup(series->weak ? "shares" : "runs");
    if (external->metric)
        json_object_set_new(series->params, "metric",
                            sf_json_string(g_regex_get_pattern(external->metric)));
}

SfRunner *sf_external_runner_new(SfHost *host, const SfExternal *external,
                                 SfExternalSettings settings, SfSeries *series)
{
    describe(external, series);
    Runner *self = g_new(Runner, 1);
    *self = (Runner){
        .runner = {.trial = run_trial, .free = free_runner, .steady = true, .whole_runs = true},
        .job = {.external = external,
                .cpus = settings.cpus ? g_array_ref(settings.cpus) : NULL,
                .weak = series->weak},
        .host = host,
        .metric_unit = settings.metric_unit,
        .timeout_s = settings.timeout_s};
    return &self->runner;
}
