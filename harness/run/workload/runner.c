#include "run/workload/runner.h"

#include "data/json.h"
#include "run/child/server.h"
#include "run/workload/process.h"

#include <string.h>

static const double USUAL_TIMEOUT_S = 10;
/* For each turn that a waiter may need on a shared CPU, and for all of them. */
static const double TURN_S = 0.01;
static const double LONGEST_TURNS_S = 290;
static const double STRESS_S = 0.002;

typedef struct {
    SfRunner runner;
    SfServer server;
    SfProcess *process;
    double timeout_s; /* 0 for the usual */
    bool has_lock;

    SfSeries *series;
    json_t *steps;
    double step_ns_sum;
    int probes;
} Runner;

/* A fair lock goes to each worker in turn, who first waits for all the others on its CPU. */
double sf_usual_timeout_s(int lock_waiters, int cpus)
{
    int rivals = (lock_waiters - 1) / cpus;
    return USUAL_TIMEOUT_S + fmin(TURN_S * lock_waiters * MAX(rivals, 0), LONGEST_TURNS_S);
}

static GBytes *ask(Runner *self, SfRequestKind kind, const SfTrialRequest *trial, GError **error)
{
    if (!sf_process_alive(self->process)) {
        sf_process_free(self->process);
        guint sizes = self->series->points->len;
        self->server.largest_n = sizes ? (int)sf_point_at(self->series, sizes - 1)->n : 0;
        self->process = sf_process_start(sf_serve, &self->server, sizeof(SfRequest), error);
        if (!self->process)
            return NULL;
    }
    SfRequest request = {kind, *trial};
    double usual_s = sf_usual_timeout_s(self->has_lock ? trial->n : 0, (int)self->server.cpus->len);
    double timeout_s = self->timeout_s > 0 ? self->timeout_s : usual_s;
    return sf_process_ask(self->process, &request,
                          timeout_s + trial->warmup_s + 2 * trial->window_s, error);
}

static void renew(SfRunner *runner)
{
    g_clear_pointer(&((Runner *)runner)->process, sf_process_free);
}

static bool tell(Runner *self, SfRequestKind kind, int n, GError **error)
{
    SfTrialRequest request = {.n = n, .window_s = kind == SF_STRESS ? STRESS_S : 0};
    g_autoptr(GBytes) reply = ask(self, kind, &request, error);
    return reply != NULL;
}

/* One worker cannot break a lock, and those that share a CPU seldom do. */
static bool verify_a_pair(Runner *self, GError **error)
{
    if (self->runner.has_threads)
        renew(&self->runner);
    if (tell(self, SF_STRESS, 2, error) && tell(self, SF_RETIRE, 2, error))
        return true;
    g_prefix_error(error, "when checked with two workers, ");
    return false;
}

static bool verify(SfRunner *runner, int n, GError **error)
{
    Runner *self = (Runner *)runner;
    if (!sf_process_alive(self->process))
        return true;
    bool foreign_lock = self->has_lock && !runner->steady;
    if (foreign_lock && n > 1 && n <= (int)self->server.cpus->len)
        return tell(self, SF_STRESS, n, error) && tell(self, SF_RETIRE, n, error);
    return tell(self, SF_RETIRE, n, error) &&
           (!foreign_lock || n != self->server.largest_n || verify_a_pair(self, error));
}

/* A workload's own threads would run on into other trials, so they end with their process. */
static bool end_own_threads(Runner *self, int n, GError **error)
{
    if (!self->runner.has_threads)
        return true;
    bool sound = verify(&self->runner, n, error);
    renew(&self->runner);
    return sound;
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

static bool run_trial(SfRunner *runner, const SfTrialRequest *request, SfTrial *trial,
                      double *wanted_window_s, GError **error)
{
    Runner *self = (Runner *)runner;
    g_autoptr(GBytes) reply = ask(self, SF_TRIAL, request, error);
    if (!reply)
        return false;
    const SfTrialReply *answer = g_bytes_get_data(reply, NULL);
    runner->warmup_s = fmax(runner->warmup_s, answer->warmup_s);
    self->series->own_threads = runner->has_threads |= answer->has_threads;
    if (!end_own_threads(self, request->n, error))
        return false;
    *trial = answer->trial;
    trial->workers = g_memdup2(answer + 1, request->n * sizeof(double));
    *wanted_window_s = fmax(*wanted_window_s, answer->wanted_window_s);
    if (answer->steps_per_ns > 0)
        record_achieved(self, answer->steps_per_ns);
    return true;
}

static bool run_profile(SfRunner *runner, const SfTrialRequest *request, SfProfile *profile,
                        GError **error)
{
    Runner *self = (Runner *)runner;
    g_autoptr(GBytes) reply = ask(self, SF_PROFILE, request, error);
    if (!reply)
        return false;
    const SfProfileReply *answer = g_bytes_get_data(reply, NULL);
    profile->disturbed = answer->disturbed;
    profile->operations = answer->detail.operations;
    memcpy(profile->counters, answer->detail.counters, sizeof profile->counters);
    sf_times_export(&answer->detail.times, profile);
    if (answer->detail.counter_refusal && !self->series->no_counters)
        self->series->no_counters = g_strdup(sf_counters_excuse(answer->detail.counter_refusal));
    return end_own_threads(self, request->n, error);
}

static void free_runner(SfRunner *runner)
{
    Runner *self = (Runner *)runner;
    renew(runner);
    sf_spec_free(self->server.source.spec);
    g_array_unref(self->server.cpus);
    json_decref(self->steps);
    g_free(self);
}

static bool prepare_plugins(SfHost *host, SfWorkloadSource *source, GError **error)
{
    const char *name = source->spec->name;
    const char *lock = sf_spec_get(source->spec, "lock");
    if (lock && sf_is_plugin_path(lock)) {
        source->lock_plugin = sf_host_plugin(host, lock, error);
        if (!source->lock_plugin)
            return false;
    }
    if (!sf_is_plugin_path(name))
        return sf_find_lock(name, NULL) || sf_find_workload(name, error);
    source->plugin = sf_host_plugin(host, name, error);
    return source->plugin != NULL;
}

static bool describe(Runner *self, GError **error)
{
    g_autoptr(GBytes) reply = ask(self, SF_DESCRIBE, &(SfTrialRequest){0}, error);
    renew(&self->runner);
    g_autoptr(json_t) about =
        reply ? sf_json_parse(g_bytes_get_data(reply, NULL), g_bytes_get_size(reply), "it", error)
              : NULL;
    if (!about) {
        g_prefix_error(error, "%s: ", self->server.source.spec->name);
        return false;
    }
    SfSeries *series = self->series;
    sf_series_rename(series, json_string_value(json_object_get(about, "name")));
    series->version = g_strdup(json_string_value(json_object_get(about, "version")));
    series->unit = g_strdup(json_string_value(json_object_get(about, "unit")));
    json_int_t flags = json_integer_value(json_object_get(about, "flags"));
    series->timed_waits = flags & SCALEFIT_WAITS;
    series->state_bound =
        json_is_true(json_object_get(about, "shares")) && !series->timed_waits && series->in_guest;
    self->runner.steady = flags & SCALEFIT_STEADY;
    json_object_update(series->params, json_object_get(about, "params"));
    self->has_lock = json_is_true(json_object_get(about, "locks"));
    if (self->server.explain || json_object_get(series->params, "lock"))
        self->runner.profile = run_profile;
    self->steps = json_incref(json_object_get(about, "steps"));
    return true;
}

SfRunner *sf_workload_runner_new(SfHost *host, const char *spec, GArray *cpus, double timeout_s,
                                 bool explain, SfSeries *series, GError **error)
{
    /* A plan for another machine cannot calibrate, and needs only that the work is not zero. */
    SfWorkloadSource source = {.spec = sf_spec_parse(spec, error),
                               .steps_per_ns = host->steps_per_ns > 0 ? host->steps_per_ns : 1,
                               .memory_bytes = host->memory_bytes,
                               .weak = series->weak};
    if (!source.spec)
        return NULL;
    Runner *self = g_new(Runner, 1);
    *self = (Runner){
        .runner = {.trial = run_trial, .verify = verify, .renew = renew, .free = free_runner},
        .server = {.host = host, .source = source, .cpus = g_array_ref(cpus), .explain = explain},
        .timeout_s = timeout_s,
        .series = series};
    if (prepare_plugins(host, &self->server.source, error) && describe(self, error))
        return &self->runner;
    free_runner(&self->runner);
    return NULL;
}
