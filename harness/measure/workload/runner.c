#include "measure/workload/runner.h"

#include "data/json.h"
#include "measure/workload/lock_check.h"
#include "measure/workload/params.h"
#include "measure/workload/window.h"

#include <errno.h>
#include <unistd.h>

/* Other sizes have run since this one did, so caches must fill again. No machine is slower at it.
 */
static const double SLOWEST_BYTES_PER_S = 2e9;
static const double LONGEST_REFILL_S = 0.1;
/* Several of the scheduler's slices, so that workers who share a CPU all get turns. */
static const double CROWDED_WINDOW_S = 0.05;
/* A window should hold this many operations of each worker, or a few if they are slow. */
static const double ENOUGH_OPERATIONS = 32;
static const double FEWEST_OPERATIONS = 3;
static const double SLOW_WINDOW_S = 0.05;
/* A longer round of the control would show nothing more. */
static const double LONGEST_CONTROL_ROUND_S = 0.002;

typedef struct {
    SfRunner runner;
    SfTeams *teams;
    bool explain;
    bool any_size;

    SfSeries *series; /* NULL for a control */
    json_t *steps;
    double step_ns_sum;
    int probes;
} Runner;

static double least_warmup_s(const Runner *self, const SfTeamFacts *facts)
{
    if (facts->warmup_s > 0)
        return facts->warmup_s;
    const SfPlace *place = &g_array_index(self->teams->places, SfPlace, 0);
    double bytes = (double)facts->shared_size + (double)facts->local_size;
    double cached_bytes = place->l3_bytes ? fmin(bytes, (double)place->l3_bytes) : bytes;
    return fmin(cached_bytes / SLOWEST_BYTES_PER_S, LONGEST_REFILL_S);
}

static bool is_crowded(const Runner *self, int n)
{
    return n > (int)self->teams->places->len;
}

/* Lockstep operations are counted whole, so one is enough. */
static double window_for_operations_s(const Runner *self, int n, double work, const SfTrial *trial)
{
    if (self->runner.lockstep || is_crowded(self, n))
        return 0;
    double each_s = trial->seconds / fmax(trial->operations / work / n, 1);
    return fmin(ENOUGH_OPERATIONS * each_s, fmax(SLOW_WINDOW_S, FEWEST_OPERATIONS * each_s));
}

static bool run(Runner *self, SfRunKind kind, SfTrialRequest request, SfWindow *windows,
                SfDetail *detail, GError **error)
{
    SfRunner *runner = &self->runner;
    const SfTeamFacts *facts = sf_teams_facts(self->teams, request.n, error);
    if (!facts)
        return false;
    bool waits = self->teams->code->flags & SCALEFIT_WAITS;
    double warmup_s = least_warmup_s(self, facts);
    double window_s =
        fmax(facts->window_s, is_crowded(self, request.n) && !waits ? CROWDED_WINDOW_S : 0);
    /* Rounds of timed waits have nothing to warm up, and are long. */
    request.warmup_s = waits && runner->lockstep ? 0 : fmax(request.warmup_s, warmup_s);
    request.window_s = fmax(request.window_s, window_s);
    if (!sf_teams_run(self->teams, kind, &request, windows, detail, error))
        return false;
    window_s =
        fmax(window_s, window_for_operations_s(self, request.n, facts->work, &windows->trial));
    runner->window_s = fmax(runner->window_s, window_s);
    runner->warmup_s = fmax(runner->warmup_s, warmup_s);
    runner->has_helpers = self->teams->has_helpers;
    return true;
}

static void record_achieved(Runner *self, double steps_per_ns)
{
    self->step_ns_sum += 1 / steps_per_ns;
    self->probes++;
    const char *key = NULL;
    json_t *steps = NULL;
    json_object_foreach (self->steps, key, steps) {
        double ns = json_number_value(steps) * self->step_ns_sum / self->probes;
        json_object_set_new(self->series->achieved, key, sf_json_number(round(ns * 10) / 10));
    }
}

static bool run_trial(SfRunner *runner, const SfTrialRequest *request, SfWindow *windows,
                      GError **error)
{
    Runner *self = (Runner *)runner;
    if (!run(self, SF_RUN_PLAIN, *request, windows, NULL, error))
        return false;
    if (!request->probe || self->teams->code->flags & SCALEFIT_WAITS)
        return true;
    SfProbeReport report;
    if (!sf_teams_probe(self->teams, request, &report, error))
        return false;
    if (report.latency_ns > 0)
        windows->trial.latency_ns = (float)(round(report.latency_ns * 10) / 10);
    record_achieved(self, report.steps_per_ns);
    return true;
}

static const char *why_no_counters(int refusal)
{
    if (refusal == EACCES || refusal == EPERM)
        return "the kernel forbids them; see sysctl kernel.perf_event_paranoid";
    if (refusal == EMFILE)
        return "there are too few file descriptors; raise ulimit -n";
    return "this machine or its hypervisor offers none";
}

static bool run_profile(SfRunner *runner, const SfTrialRequest *request, SfProfile *profile,
                        GError **error)
{
    Runner *self = (Runner *)runner;
    SfWindow window = {0};
    SfDetail detail;
    if (!run(self, self->explain ? SF_RUN_PHASES : SF_RUN_WAITS, *request, &window, &detail, error))
        return false;
    g_free(window.trial.workers);
    profile->disturbed = window.trial.disturbance != SF_UNDISTURBED;
    sf_add_up_detail(&detail, profile);
    if (detail.counter_refusal && !self->series->no_counters)
        self->series->no_counters = g_strdup(why_no_counters(detail.counter_refusal));
    return true;
}

static bool is_new(SfRunner *runner, int n)
{
    return !sf_teams_has(((Runner *)runner)->teams, n);
}

static bool verify(SfRunner *runner, int n, GError **error)
{
    Runner *self = (Runner *)runner;
    SfTeams *teams = self->teams;
    if (!teams->code->lock_plugin || !sf_teams_has(teams, n))
        return sf_teams_retire(teams, n, error);
    bool is_largest = sf_point_at(self->series, self->series->points->len - 1)->n == n;
    return sf_lock_check_size(teams, n, error) &&
           (!is_largest || sf_lock_check_beyond(teams, n, self->any_size, self->series, error));
}

static void renew(SfRunner *runner)
{
    sf_teams_renew(((Runner *)runner)->teams);
}

static void free_runner(SfRunner *runner)
{
    Runner *self = (Runner *)runner;
    sf_teams_free(self->teams);
    json_decref(self->steps);
    g_free(self);
}

static Runner *new_runner(SfHost *host, const char *spec, SfWorkloadSettings settings,
                          GError **error)
{
    SfTeams *teams =
        sf_teams_new(host, spec, settings.cpus, settings.weak, settings.timeout_s, error);
    if (!teams)
        return NULL;
    Runner *self = g_new(Runner, 1);
    *self = (Runner){.runner = {.trial = run_trial,
                                .is_new = is_new,
                                .verify = verify,
                                .renew = renew,
                                .free = free_runner,
                                .steady = teams->code->flags & SCALEFIT_STEADY,
                                .lockstep = teams->code->flags & SCALEFIT_LOCKSTEP,
                                .memory_pages = host->memory_bytes / getpagesize()},
                     .teams = teams,
                     .explain = settings.explain,
                     .any_size = settings.any_size};
    return self;
}

static char *valid_text(const char *text)
{
    return text ? g_utf8_make_valid(text, -1) : NULL;
}

SfRunner *sf_workload_runner_new(SfHost *host, const char *spec, SfWorkloadSettings settings,
                                 SfSeries *series, GError **error)
{
    Runner *self = new_runner(host, spec, settings, error);
    if (!self)
        return NULL;
    const SfCode *code = self->teams->code;
    g_autoptr(json_t) about =
        sf_params_describe(sf_code_params(code), code->values, code->lock_name);
    self->series = series;
    self->steps = json_incref(json_object_get(about, "steps"));
    json_object_update(series->params, json_object_get(about, "params"));
    sf_series_rename(series, code->name);
    series->version = valid_text(code->version);
    series->unit = valid_text(code->unit ? code->unit : "ops");
    series->timed_waits = code->flags & SCALEFIT_WAITS;
    self->runner.is_lock = g_str_equal(code->source, "mutex");
    self->runner.has_readers = code->has_readers;
    series->state_bound = sf_teams_facts(self->teams, 1, NULL)->shared_size > 0 &&
                          !series->timed_waits && series->in_guest;
    if (settings.explain || json_object_get(series->params, "lock"))
        self->runner.profile = run_profile;
    return &self->runner;
}

static void imitate_rounds(SfRunner *runner, double operation_s)
{
    SfTeams *teams = ((Runner *)runner)->teams;
    double ns = fmin(operation_s, LONGEST_CONTROL_ROUND_S) * 1e9;
    for (guint i = 0; i < teams->code->params->len; i++)
        if (sf_code_params(teams->code)[i].type == SCALEFIT_WORK)
            teams->code->values[i].steps = (uint64_t)ceil(ns * teams->link.host->steps_per_ns);
    sf_teams_renew(teams);
}

SfRunner *sf_control_runner_new(SfHost *host, const SfRunner *model, SfWorkloadSettings settings,
                                GError **error)
{
    settings.weak &= model->lockstep;
    Runner *self =
        new_runner(host, model->lockstep ? "serial:fraction=0" : "shared-nothing", settings, error);
    if (self && model->lockstep)
        self->runner.imitate = imitate_rounds;
    return self ? &self->runner : NULL;
}
