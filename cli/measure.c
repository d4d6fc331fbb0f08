#include "cli/measure.h"

#include "bare/clock.h"
#include "cli/limits.h"
#include "cli/present.h"
#include "cli/terminal.h"
#include "data/masking.h"
#include "data/result_json.h"
#include "jobs/rivals.h"
#include "measure/precision.h"
#include "measure/schedule.h"
#include "model/analyse.h"
#include "process/interrupt.h"
#include "report/text.h"

static const double USUAL_PRECISION = 0.005;
static const double CHECKPOINT_S = 3;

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
    watch->result->elapsed_s = round(watch->earlier_s + elapsed_s);
    sf_result_mask_secrets(watch->result);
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
    result->elapsed_s = round((watch.earlier_s + sf_now_s() - start_s) * 1000) / 1000;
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
    sf_result_mask_secrets(session->result);
    sf_print_and_free(sf_flag(args, "json")
                          ? sf_result_to_text(session->result)
                          : sf_text_plan(session->result, sf_stream_style(stdout)));
}

static bool check_outputs(const SfArgs *args, const SfLimits *limits, GError **error)
{
    return sf_check_present(args, error) &&
           (!sf_arg(args, "junit") || sf_limit_count(limits) ||
            sf_fail(error, "--junit writes verdicts, so it needs a limit such as --min-share"));
}

SfExit sf_run_session(SfSession *session, const SfArgs *args, const char *stem, GError **error)
{
    double precision = USUAL_PRECISION;
    double usual_s = sf_usual_budget_s(sf_experiment_at(session, 0), session->experiments->len);
    SfSweep sweep;
    SfLimits limits;
    if (!sf_read_sweep(args, usual_s, &sweep, error) || !sf_read_limits(args, &limits, error) ||
        !sf_arg_fraction(args, "precision", &precision, error) ||
        !sf_limits_apply(args, session->result, error))
        return SF_EXIT_INPUT;
    if (session->planning) {
        /* A command takes as long as it takes, unless a budget cuts its runs short. */
        bool open_ended =
            !sweep.budget_is_firm && sf_experiment_at(session, 0)->arms[0].runner->whole_runs;
        sf_print_plan(session, args, open_ended ? INFINITY : sweep.budget_s);
        return SF_EXIT_SUCCESS;
    }
    g_autoptr(SfStore) store =
        check_outputs(args, &limits, error) ? sf_store_open(args, stem, error) : NULL;
    if (!store)
        return SF_EXIT_INPUT;

    for (guint i = 0; sf_arg(args, "precision") && i < session->result->series->len; i++)
        sf_series_at(session->result, i)->method.wanted_precision = precision;
    sweep.is_settled = sf_is_precise;
    sweep.settled_context = &precision;
    sweep.settle_together = true;
    g_autoptr(GError) failure = NULL;
    sf_measure(session, args, &sweep, store, &failure);
    SfResult *result = session->result;
    sf_result_analyse(result, NULL);
    if (sf_limit_count(&limits))
        sf_result_check_limits(result, &limits);
    return sf_deliver(result, sf_text_result, args, store, failure, error);
}
