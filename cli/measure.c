#include "cli/measure.h"

#include "cli/limits.h"
#include "cli/present.h"
#include "cli/terminal.h"
#include "data/result_json.h"
#include "model/analyse.h"
#include "report/text.h"
#include "run/clock.h"
#include "run/interrupt.h"
#include "run/rivals.h"

static const double USUAL_PRECISION = 0.005;
static const double CHECKPOINT_S = 3;

const SfOption sf_setting_options[] = {
    {"threads", "SIZES",
     "Worker counts, such as 1,2,4 or 1..16, max or 2xmax (default: chosen from the topology)",
     't'},
    {"placement", "NAME",
     "compact (default: a core each, nearest first), spread, smt, or CPUs such as 0,2,4-7", 0},
    {"oversubscribe", NULL, "Allow more workers than CPUs", 0},
    {"timeout", "DURATION",
     "How long one trial may take before it is a hang (default 10s for a workload)", 0},
    {0},
};

const SfOption sf_sweep_options[] = {
    {"budget", "DURATION", "The most time to spend, such as 60s (default: 0.3s a size)", 0},
    {"precision", "FRACTION", "Stop once every speed-up is known this well (default 0.5%)", 0},
    {"seed", "NUMBER", "Repeat the random order of an earlier run", 0},
    {0},
};

const SfOption sf_plan_options[] = {
    {"plan", NULL, "Print the sizes, CPUs and expected duration, and measure nothing", 0},
    {"topology", "FILE", "Plan for an hwloc XML file, or for text such as 'pack:2 core:8 pu:2'", 0},
    {0},
};

const SfOption sf_output_options[] = {
    {"output", "FILE", "Where to save the result (default: a new file under results/)", 'o'},
    {0},
};

bool sf_read_settings(const SfArgs *args, SfSettings *settings, GError **error)
{
    *settings = (SfSettings){.threads = sf_arg(args, "threads"),
                             .placement = sf_arg(args, "placement"),
                             .threads_file = sf_arg_origin(args, "threads"),
                             .placement_file = sf_arg_origin(args, "placement"),
                             .oversubscribe = sf_flag(args, "oversubscribe"),
                             .unpinned = sf_flag(args, "no-pin"),
                             .weak = sf_flag(args, "weak"),
                             .explain = sf_flag(args, "explain")};
    return sf_arg_duration(args, "timeout", &settings->timeout_s, error);
}

SfSession *sf_open_session(const SfArgs *args, GError **error)
{
    const char *topology = sf_arg(args, "topology");
    if (topology && !sf_flag(args, "plan")) {
        (void)sf_fail(error, "--topology needs --plan: only this machine can be measured");
        return NULL;
    }
    sf_interrupt_catch();
    SfHost *host = sf_host_new(topology, "/", error);
    return host ? sf_session_new(host, sf_flag(args, "plan")) : NULL;
}

bool sf_read_sweep(const SfArgs *args, double usual_budget_s, SfSweep *sweep, GError **error)
{
    uint64_t seed = g_random_int();
    *sweep = (SfSweep){.budget_s = usual_budget_s, .budget_is_firm = sf_arg(args, "budget")};
    if (!sf_arg_duration(args, "budget", &sweep->budget_s, error) ||
        !sf_arg_count(args, "seed", 0, UINT32_MAX, &seed, error))
        return false;
    sweep->seed = (uint32_t)seed;
    return true;
}

typedef struct {
    SfResult *result;
    SfStore *store;
    double next_checkpoint_s;
    double earlier_s; /* that the result had taken before */
    SfRivals *rivals;
} Watch;

static bool has_shared_cpus(const SfResult *result)
{
    bool shared = false;
    for (guint i = 0; i < result->series->len; i++)
        shared |= sf_series_at(result, i)->shared_cpus;
    return shared;
}

static void watch_rivals(const Watch *watch)
{
    bool known = has_shared_cpus(watch->result);
    sf_rivals_check(watch->rivals);
    if (!known && has_shared_cpus(watch->result))
        sf_note("Warning: another scalefit is measuring on the same CPUs, which disturbs both.");
}

static void watch_progress(double elapsed_s, double left_s, void *context)
{
    Watch *watch = context;
    watch_rivals(watch);
    sf_show_progress(elapsed_s, left_s);
    if (!watch->store || elapsed_s < watch->next_checkpoint_s)
        return;
    double start_s = sf_now_s();
    watch->result->elapsed_s = watch->earlier_s + round(elapsed_s);
    g_autofree char *text = sf_result_to_text(watch->result);
    sf_store_checkpoint(watch->store, text);
    /* At most 2% of the time, however large the result grows. */
    watch->next_checkpoint_s = elapsed_s + fmax(CHECKPOINT_S, 50 * (sf_now_s() - start_s));
}

bool sf_measure_by(SfMeasurer measure, SfSession *session, const SfArgs *args, SfSweep *sweep,
                   SfStore *store, GError **error)
{
    SfResult *result = session->result;
    if (!result->started) {
        g_autoptr(GDateTime) now = g_date_time_new_now_utc();
        result->started = g_date_time_format(now, "%Y-%m-%dT%H:%M:%SZ");
        result->command = g_strdup(args->command_line);
        result->seed = sweep->seed;
        result->elapsed_s = 0;
    }
    result->interrupted = true; /* as a checkpoint should say */
    g_autoptr(SfRivals) rivals = sf_rivals_new(session);
    Watch watch = {result, store, CHECKPOINT_S, result->elapsed_s, rivals};
    sweep->progress = watch_progress;
    sweep->progress_context = &watch;
    double start_s = sf_now_s();
    bool sound = measure(sweep, session, error);
    watch_rivals(&watch);
    sweep->progress_context = NULL;
    result->elapsed_s = watch.earlier_s + round((sf_now_s() - start_s) * 1000) / 1000;
    result->interrupted = sf_interrupt_signal();
    return sound;
}

static bool sweep_once(const SfSweep *sweep, SfSession *session, GError **error)
{
    return sf_sweep(sweep, sf_experiment_at(session, 0), session->experiments->len, error);
}

bool sf_measure(SfSession *session, const SfArgs *args, SfSweep *sweep, SfStore *store,
                GError **error)
{
    return sf_measure_by(sweep_once, session, args, sweep, store, error);
}

void sf_print_plan(SfSession *session, const SfArgs *args, double estimated_s)
{
    session->result->estimated_s = round(estimated_s * 10) / 10;
    sf_print_and_free(sf_flag(args, "json")
                          ? sf_result_to_text(session->result)
                          : sf_text_plan(session->result, sf_stream_style(stdout)));
}

SfExit sf_deliver(const SfResult *result, const SfArgs *args, SfStore *store, const GError *failure,
                  GError **error)
{
    /* Saved first, since a slow reader can hold up the text. An empty result replaces nothing. */
    bool delivered = true;
    if (store && sf_result_has_content(result)) {
        g_autofree char *document = sf_result_to_text(result);
        delivered = sf_store_save(store, document, error);
    }
    if (sf_result_has_content(result) || sf_flag(args, "json"))
        delivered &= sf_present(result, args, delivered ? error : NULL);
    if (failure && delivered)
        g_propagate_error(error, g_error_copy(failure));
    return sf_verdict_status(result);
}

SfExit sf_run_session(SfSession *session, const SfArgs *args, const char *stem, GError **error)
{
    double precision = USUAL_PRECISION;
    double usual_s =
        sf_sweep_usual_budget_s(sf_experiment_at(session, 0), session->experiments->len);
    SfSweep sweep;
    SfLimits limits;
    if (!sf_read_sweep(args, usual_s, &sweep, error) || !sf_read_limits(args, &limits, error) ||
        !sf_arg_fraction(args, "precision", &precision, error))
        return SF_EXIT_INPUT;
    if (session->planning) {
        sf_print_plan(session, args, sweep.budget_s);
        return SF_EXIT_SUCCESS;
    }
    g_autoptr(SfStore) store =
        sf_check_present(args, error) ? sf_store_open(args, stem, error) : NULL;
    if (!store)
        return SF_EXIT_INPUT;

    sweep.is_settled = sf_is_precise;
    sweep.settled_context = &precision;
    g_autoptr(GError) failure = NULL;
    sf_measure(session, args, &sweep, store, &failure);
    SfResult *result = session->result;
    sf_result_analyse(result, NULL);
    if (sf_limit_count(&limits) || sf_arg(args, "junit"))
        sf_result_check_limits(result, &limits);
    return sf_deliver(result, args, store, failure, error);
}
