#include "run/workload/runner.h"

#include "data/json.h"
#include "run/child/server.h"
#include "run/workload/process.h"

#include <string.h>

typedef struct {
    SfRunner runner;
    SfServer server;
    SfProcess *process;
    double timeout_s;

    SfSeries *series;
    json_t *steps;
    double step_ns_sum;
    int probes;
} Runner;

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
    return sf_process_ask(self->process, &request, self->timeout_s + 2 * trial->window_s, error);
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
    return true;
}

static bool verify(SfRunner *runner, int n, GError **error)
{
    Runner *self = (Runner *)runner;
    if (!sf_process_alive(self->process))
        return true;
    g_autoptr(GBytes) reply = ask(self, SF_RETIRE, &(SfTrialRequest){.n = n}, error);
    return reply != NULL;
}

static void renew(SfRunner *runner)
{
    g_clear_pointer(&((Runner *)runner)->process, sf_process_free);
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
    series->state_bound = json_is_true(json_object_get(about, "shares")) && !series->timed_waits &&
                          self->server.host->machine->hypervisor;
    self->runner.steady = flags & SCALEFIT_STEADY;
    json_object_update(series->params, json_object_get(about, "params"));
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
