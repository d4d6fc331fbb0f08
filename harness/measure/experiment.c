#include "measure/experiment.h"

#include "process/interrupt.h"

#include <string.h>

/* More workers take longer to start and stop, and meet more stray interrupts. */
static const double SHORTEST_WINDOW_S = 0.002;
static const double WINDOW_PER_WORKER_S = SHORTEST_WINDOW_S / 64;
static const double LONGEST_WINDOW_S = 0.02;

static int size_at(const GArray *sizes, guint index)
{
    return g_array_index(sizes, int, index);
}

static bool has_size(const GArray *sizes, int n)
{
    for (guint i = 0; i < sizes->len; i++)
        if (size_at(sizes, i) == n)
            return true;
    return false;
}

static void follow_on(SfExperiment *experiment, const SfPoint *point)
{
    for (guint i = 0; i < point->trials->len; i++) {
        experiment->next_round = MAX(experiment->next_round, sf_trial_at(point, i)->round + 1);
        experiment->next_block = MAX(experiment->next_block, sf_trial_at(point, i)->block + 1);
    }
}

bool sf_experiment_is_steady(const SfExperiment *experiment)
{
    return experiment->arms[0].runner->steady &&
           experiment->arms[experiment->arm_count - 1].runner->steady;
}

double sf_least_window_s(int n)
{
    return CLAMP(n * WINDOW_PER_WORKER_S, SHORTEST_WINDOW_S, LONGEST_WINDOW_S);
}

void sf_experiment_begin(SfExperiment *experiment, SfDeadline deadline)
{
    const SfSeries *series = experiment->arms[0].series;
    experiment->sizes = g_array_new(FALSE, FALSE, sizeof(int));
    experiment->deadline = deadline;
    experiment->blocks = 0;
    experiment->ready = experiment->settled = false;
    experiment->spent_s = 0;
    for (guint i = 0; i < series->points->len; i++) {
        int n = (int)sf_point_at(series, i)->n;
        if (!experiment->focus || has_size(experiment->focus, n))
            g_array_append_val(experiment->sizes, n);
        follow_on(experiment, sf_point_at(series, i));
        experiment->window_s = fmax(experiment->window_s, sf_least_window_s(n));
    }
}

static void record_method(const SfExperiment *experiment, const SfArm *arm)
{
    SfSeries *series = arm->series;
    series->long_windows = experiment->long_s > 0;
    series->own_threads = arm->runner->has_helpers;
    series->method.declared_steady = arm->runner->steady && !arm->runner->whole_runs;
    series->method.age_s = experiment->age_s;
    series->method.memory_grows = arm->growth.leaks_pages_per_s > 0;
    if (experiment->wake)
        series->method.wake_s = round(sf_wake_warmup_s(experiment->wake) * 1e6) / 1e6;
}

void sf_experiment_end(SfExperiment *experiment)
{
    g_clear_pointer(&experiment->sizes, g_array_unref);
    g_clear_error(&experiment->failure);
    for (int arm = 0; arm < experiment->arm_count; arm++) {
        SfSeries *series = experiment->arms[arm].series;
        record_method(experiment, &experiment->arms[arm]);
        for (guint i = series->points->len; i-- > 0;)
            if (!sf_point_at(series, i)->trials->len)
                g_ptr_array_remove_index(series->points, i);
    }
}

void sf_experiment_cut_short(SfExperiment *experiment)
{
    for (int arm = 0; arm < experiment->arm_count; arm++)
        experiment->arms[arm].series->method.audit_skipped = true;
}

int sf_experiment_slots(const SfExperiment *experiment)
{
    return (experiment->only_n ? 1 : (int)experiment->sizes->len) * experiment->arm_count;
}

bool sf_experiment_is_live(const SfExperiment *experiment, int n)
{
    return has_size(experiment->sizes, n) && !sf_interrupt_signal() &&
           !sf_deadline_passed(experiment->deadline);
}

void sf_experiment_watch_wake(SfExperiment *experiment, double now_s, GRand *rng)
{
    const SfSeries *series = experiment->arms[0].series;
    if (!experiment->wake || !series->points->len)
        return;
    const GArray *cpus = sf_point_at(series, series->points->len - 1)->cpus;
    int worker = g_rand_int_range(rng, 0, cpus ? (int)cpus->len : 1);
    sf_wake_update(experiment->wake, cpus ? size_at(cpus, worker) : 0, now_s);
}

/* A hang takes the larger sizes with it, since each would cost the whole time-out again. */
static void fail(SfExperiment *experiment, SfSeries *series, int n, const GError *error)
{
    if (error->code == SF_ERROR_INTERRUPTED)
        return;
    if (!experiment->failure)
        g_set_error(&experiment->failure, SF_ERROR, error->code, "%s at N = %d: %s", series->name,
                    n, error->message);
    const SfPoint *point = sf_series_find(series, n);
    if (point && error->code == SF_ERROR_WRONG)
        g_array_set_size(point->trials, 0);
    g_autofree char *skipped = g_strdup_printf("left unfinished after the hang at N = %d", n);
    for (guint i = 0; i < experiment->sizes->len;) {
        int size = size_at(experiment->sizes, i);
        if (size == n || (size > n && error->code == SF_ERROR_HANG)) {
            sf_series_fail(series, size, size == n ? error->message : skipped);
            g_array_remove_index(experiment->sizes, i);
        } else {
            i++;
        }
    }
}

/* One visit to a cell. It has a profile to fill in, or else windows. */
typedef struct {
    SfTrialRequest request;
    SfWindow *windows;
    SfProfile *profile;
} Visit;

static bool settle(SfExperiment *experiment, SfArm *arm, const Visit *visit, GError **error)
{
    return sf_settle_team(arm->runner, &arm->growth, visit->request,
                          experiment->ages_unbroken ? 0 : experiment->age_s,
                          &experiment->settling_s, error);
}

static bool call_on(SfExperiment *experiment, SfArm *arm, const Visit *visit, GError **error)
{
    SfRunner *runner = arm->runner;
    const SfTrialRequest *request = &visit->request;
    bool is_new = runner->is_new && runner->is_new(runner, request->n);
    if (is_new && !request->pilot && !settle(experiment, arm, visit, error))
        return false;
    if (visit->profile ? !runner->profile(runner, request, visit->profile, error)
                       : !runner->trial(runner, request, visit->windows, error))
        return false;
    if (is_new && request->pilot) {
        sf_growth_note(&arm->growth, visit->windows, request->n);
        if (!settle(experiment, arm, visit, error))
            return false;
    }
    if (!runner->has_helpers)
        return true;
    /* Helpers would run on into other trials, so they end with their process. */
    bool sound = !runner->verify || runner->verify(runner, request->n, error);
    runner->renew(runner);
    return sound;
}

static void drop_workers(const Visit *visit)
{
    for (int i = 0; visit->windows && i < visit->request.windows; i++)
        g_clear_pointer(&visit->windows[i].trial.workers, g_free);
}

/* Workers that share CPUs say nothing of what the machine itself loses. */
static bool has_cell(const SfExperiment *experiment, int arm, int n)
{
    return sf_experiment_is_live(experiment, n) &&
           (arm < experiment->arm_count ||
            (experiment->control &&
             !sf_series_find(experiment->arms[0].series, n)->oversubscribed));
}

static bool visit_cell(SfExperiment *experiment, int arm, const Visit *visit)
{
    if (!has_cell(experiment, arm, visit->request.n))
        return false;
    if (visit->windows)
        memset(visit->windows, 0, visit->request.windows * sizeof *visit->windows);
    bool is_control = arm == experiment->arm_count;
    g_autoptr(GError) error = NULL;
    if (is_control ? experiment->control->trial(experiment->control, &visit->request,
                                                visit->windows, &error)
                   : call_on(experiment, &experiment->arms[arm], visit, &error))
        return true;
    drop_workers(visit);
    fail(experiment, experiment->arms[is_control ? 0 : arm].series, visit->request.n, error);
    return false;
}

bool sf_experiment_try(SfExperiment *experiment, int arm, const SfTrialRequest *request,
                       SfWindow *windows)
{
    Visit visit = {*request, windows, NULL};
    bool sound = visit_cell(experiment, arm, &visit);
    if (sound)
        drop_workers(&visit);
    return sound;
}

/* State that is still filling or warming must be as old for every size and side. */
static void heed_runners(SfExperiment *experiment)
{
    for (int arm = 0; arm < experiment->arm_count; arm++) {
        const SfRunner *runner = experiment->arms[arm].runner;
        experiment->window_s = fmax(experiment->window_s, runner->window_s);
        if (!sf_experiment_is_steady(experiment))
            experiment->warmup_s = fmax(experiment->warmup_s, runner->warmup_s);
    }
}

/* A window is no shorter than its warm-up, so that at least half of the time counts. */
static SfTrialRequest short_request(const SfExperiment *experiment)
{
    double warmup_s =
        fmax(experiment->warmup_s, experiment->wake ? sf_wake_warmup_s(experiment->wake) : 0);
    return (SfTrialRequest){.window_s =
                                fmax(experiment->window_s, fmin(warmup_s, SF_LONG_WINDOW_S)),
                            .warmup_s = warmup_s,
                            .windows = 1,
                            .block_seed = experiment->block_seed};
}

void sf_experiment_pilot(SfExperiment *experiment, SfAfterTrial after)
{
    g_autoptr(GArray) sizes = g_array_copy(experiment->sizes);
    SfRunner *control = experiment->control;
    SfTrialRequest request = short_request(experiment);
    request.pilot = true;
    for (guint i = 0; i < sizes->len; i++) {
        request.n = size_at(sizes, i);
        for (int arm = 0; arm < experiment->arm_count; arm++) {
            SfWindow window;
            if (!sf_experiment_try(experiment, arm, &request, &window))
                continue;
            if (control && control->imitate && i == 0)
                control->imitate(control,
                                 window.trial.seconds * request.n / window.trial.operations);
            after.call(after.context);
        }
    }
    heed_runners(experiment);
}

/* A workload's timer starts with the warm-up, and must not fall at the same place every time. */
SfTrialRequest sf_experiment_request(const SfExperiment *experiment, GRand *rng)
{
    SfTrialRequest request = short_request(experiment);
    request.round_seed = g_rand_int(rng);
    if (experiment->ages_unbroken)
        request.warmup_s += experiment->age_s;
    if (experiment->long_s > 0) {
        request.warmup_s +=
            SF_LONG_WINDOW_S / 2 + g_rand_double_range(rng, 0, experiment->long_s / 2);
        request.window_s = fmax(request.window_s, experiment->long_s) +
                           g_rand_double_range(rng, 0, experiment->long_s / 2);
    }
    return request;
}

/* Those of this round, in random order. */
static GArray *draw_sizes(const SfExperiment *experiment, GRand *rng)
{
    GArray *sizes = g_array_new(FALSE, FALSE, sizeof(int));
    for (guint i = 0; i < experiment->sizes->len; i++) {
        int n = size_at(experiment->sizes, i);
        if (!experiment->only_n || n == experiment->only_n)
            g_array_insert_val(sizes, g_rand_int_range(rng, 0, (int)sizes->len + 1), n);
    }
    return sizes;
}

static void keep(const SfExperiment *experiment, int arm, int n, SfTrial trial)
{
    bool is_control = arm == experiment->arm_count;
    SfPoint *point = sf_series_find(experiment->arms[is_control ? 0 : arm].series, n);
    trial.round = experiment->next_round;
    trial.block = experiment->next_block;
    if (is_control)
        sf_point_add_control(point, trial);
    else
        g_array_append_val(point->trials, trial);
}

static void spread_latency(const SfExperiment *experiment, float latency_ns)
{
    for (int arm = 0; arm < experiment->arm_count; arm++) {
        const SfSeries *series = experiment->arms[arm].series;
        for (guint i = 0; i < series->points->len; i++) {
            const SfPoint *point = sf_point_at(series, i);
            SfTrial *last = point->trials->len ? sf_trial_at(point, point->trials->len - 1) : NULL;
            if (last && last->round == experiment->next_round)
                last->latency_ns = latency_ns;
        }
    }
}

/* The probe needs two CPUs at full speed, so it follows the first window that has had them. */
static int choose_probed_size(const GArray *sizes)
{
    for (guint i = 0; i < sizes->len; i++)
        if (size_at(sizes, i) > 1)
            return size_at(sizes, i);
    return 1;
}

double sf_experiment_round(SfExperiment *experiment, GRand *rng, SfAfterTrial after)
{
    g_autoptr(GArray) sizes = draw_sizes(experiment, rng);
    SfTrialRequest request = sf_experiment_request(experiment, rng);
    int turns = experiment->arm_count + (experiment->control != NULL);
    float latency_ns = NAN;
    double measured_s = 0;
    for (guint i = 0; i < sizes->len; i++) {
        int first = g_rand_int_range(rng, 0, turns);
        for (int turn = 0; turn < turns; turn++) {
            int arm = (first + turn) % turns;
            bool is_control = arm == experiment->arm_count;
            SfWindow window;
            Visit visit = {is_control ? short_request(experiment) : request, &window, NULL};
            visit.request.n = size_at(sizes, i);
            visit.request.probe = arm == 0 && visit.request.n == choose_probed_size(sizes);
            if (!visit_cell(experiment, arm, &visit))
                continue;
            if (is_control)
                drop_workers(&visit);
            else
                measured_s += window.trial.seconds;
            latency_ns = visit.request.probe ? window.trial.latency_ns : latency_ns;
            keep(experiment, arm, visit.request.n, window.trial);
            after.call(after.context);
        }
    }
    spread_latency(experiment, latency_ns);
    experiment->next_round++;
    return measured_s;
}

void sf_experiment_profile(SfExperiment *experiment, GRand *rng)
{
    g_autoptr(GArray) sizes = draw_sizes(experiment, rng);
    SfTrialRequest request = sf_experiment_request(experiment, rng);
    for (guint i = 0; i < sizes->len * experiment->arm_count; i++) {
        int arm = (int)i % experiment->arm_count;
        if (!experiment->arms[arm].runner->profile)
            continue;
        request.n = size_at(sizes, i / experiment->arm_count);
        SfProfile profile = sf_profile_empty();
        profile.block = experiment->next_block;
        if (visit_cell(experiment, arm, &(Visit){request, NULL, &profile}))
            sf_point_add_profile(sf_series_find(experiment->arms[arm].series, request.n), profile);
        else
            sf_profile_clear(&profile);
    }
}

void sf_experiment_end_block(SfExperiment *experiment, GRand *rng)
{
    g_autoptr(GArray) sizes = g_array_copy(experiment->sizes);
    for (int side = 0; side < experiment->arm_count; side++) {
        const SfArm *arm = &experiment->arms[side];
        for (guint i = 0; arm->runner->verify && i < sizes->len; i++) {
            g_autoptr(GError) error = NULL;
            if (!arm->runner->verify(arm->runner, size_at(sizes, i), &error))
                fail(experiment, arm->series, size_at(sizes, i), error);
        }
        if (arm->runner->renew)
            arm->runner->renew(arm->runner);
    }
    if (experiment->control && experiment->control->renew)
        experiment->control->renew(experiment->control);
    experiment->next_block++;
    experiment->block_seed = g_rand_int(rng);
    experiment->settling_s = 0;
}
