#include "run/experiment.h"

#include "run/interrupt.h"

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
    experiment->matured = sf_experiment_is_steady(experiment) || experiment->long_s > 0;
    experiment->settled = false;
    experiment->spent_s = 0;
    for (guint i = 0; i < series->points->len; i++) {
        int n = (int)sf_point_at(series, i)->n;
        if (!experiment->focus || has_size(experiment->focus, n))
            g_array_append_val(experiment->sizes, n);
        follow_on(experiment, sf_point_at(series, i));
        experiment->window_s = fmax(experiment->window_s, sf_least_window_s(n));
    }
}

void sf_experiment_end(SfExperiment *experiment)
{
    g_clear_pointer(&experiment->sizes, g_array_unref);
    g_clear_pointer(&experiment->suspects, g_array_unref);
    g_clear_error(&experiment->failure);
    for (int arm = 0; arm < experiment->arm_count; arm++) {
        SfSeries *series = experiment->arms[arm].series;
        for (guint i = series->points->len; i-- > 0;)
            if (!sf_point_at(series, i)->trials->len)
                g_ptr_array_remove_index(series->points, i);
    }
}

int sf_experiment_slots(const SfExperiment *experiment)
{
    return (int)experiment->sizes->len * experiment->arm_count;
}

static bool is_live(const SfExperiment *experiment, int n)
{
    return has_size(experiment->sizes, n) && !sf_interrupt_signal() &&
           !sf_deadline_passed(experiment->deadline);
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

static bool try_size(SfExperiment *experiment, const SfArm *arm, const SfTrialRequest *request,
                     SfTrial *trial, double *wanted_window_s)
{
    if (!is_live(experiment, request->n))
        return false;
    g_autoptr(GError) error = NULL;
    *trial = (SfTrial){0};
    bool sound = arm->runner->trial(arm->runner, request, trial, wanted_window_s, &error);
    if (!sound)
        fail(experiment, arm->series, request->n, error);
    return sound;
}

bool sf_experiment_try(SfExperiment *experiment, int arm, const SfTrialRequest *request,
                       SfTrial *trial)
{
    double unheeded_s = 0;
    return try_size(experiment, &experiment->arms[arm], request, trial, &unheeded_s);
}

/* State that is still filling or warming must be as old for every size and side. */
static void share_warmup(SfExperiment *experiment)
{
    if (sf_experiment_is_steady(experiment))
        return;
    for (int arm = 0; arm < experiment->arm_count; arm++)
        experiment->warmup_s = fmax(experiment->warmup_s, experiment->arms[arm].runner->warmup_s);
    experiment->window_s = fmax(experiment->window_s, fmin(experiment->warmup_s, SF_LONG_WINDOW_S));
}

void sf_experiment_pilot(SfExperiment *experiment, SfAfterTrial after)
{
    g_autoptr(GArray) sizes = g_array_copy(experiment->sizes);
    SfTrialRequest request = {.window_s = experiment->window_s, .pilot = true};
    for (guint i = 0; i < sizes->len; i++) {
        request.n = size_at(sizes, i);
        for (int arm = 0; arm < experiment->arm_count; arm++) {
            SfTrial trial;
            if (!try_size(experiment, &experiment->arms[arm], &request, &trial,
                          &experiment->window_s))
                continue;
            g_free(trial.workers);
            after.call(after.context);
        }
    }
    share_warmup(experiment);
}

static void shuffle(GArray *sizes, GRand *dice)
{
    int *values = (int *)(void *)sizes->data;
    for (int i = (int)sizes->len - 1; i > 0; i--) {
        int other = g_rand_int_range(dice, 0, i + 1);
        int value = values[i];
        values[i] = values[other];
        values[other] = value;
    }
}

/* Once long windows have been round every size, they stand in for the short ones. */
static void drop_short_windows(SfExperiment *experiment)
{
    for (int arm = 0; arm < experiment->arm_count; arm++) {
        SfSeries *series = experiment->arms[arm].series;
        series->long_windows = true;
        for (guint i = 0; i < series->points->len; i++) {
            SfPoint *point = sf_point_at(series, i);
            bool live = has_size(experiment->sizes, (int)point->n);
            g_array_remove_range(point->trials, 0, point->trials->len - live);
            g_clear_pointer(&point->profiles, g_array_unref);
        }
    }
}

/* A workload's timer starts with the warm-up, and must not fall at the same place every time. */
static SfTrialRequest draw_request(const SfExperiment *experiment, GRand *dice)
{
    SfTrialRequest request = {.window_s = fmax(experiment->window_s, experiment->long_s),
                              .warmup_s = experiment->warmup_s,
                              .block_lot = experiment->block_lot,
                              .round_lot = g_rand_int(dice)};
    if (experiment->long_s > 0) {
        request.warmup_s += g_rand_double_range(dice, 0, experiment->long_s);
        request.window_s += g_rand_double_range(dice, 0, experiment->long_s / 2);
    }
    return request;
}

double sf_experiment_round(SfExperiment *experiment, GRand *dice, SfAfterTrial after)
{
    g_autoptr(GArray) sizes = g_array_copy(experiment->sizes);
    shuffle(sizes, dice);
    SfTrialRequest request = draw_request(experiment, dice);
    request.probe = true;
    int kept = 0;
    float latency_ns = NAN;
    double measured_s = 0;
    for (guint i = 0; i < sizes->len; i++) {
        request.n = size_at(sizes, i);
        int first = g_rand_int_range(dice, 0, experiment->arm_count);
        for (int turn = 0; turn < experiment->arm_count; turn++) {
            int side = (first + turn) % experiment->arm_count;
            SfTrial trial;
            if (!sf_experiment_try(experiment, side, &request, &trial))
                continue;
            kept++;
            latency_ns = request.probe ? trial.latency_ns : latency_ns;
            request.probe = false;
            trial.latency_ns = latency_ns;
            trial.round = experiment->next_round;
            trial.block = experiment->next_block;
            measured_s += trial.seconds;
            g_array_append_val(sf_series_point(experiment->arms[side].series, request.n)->trials,
                               trial);
            after.call(after.context);
        }
    }
    if (experiment->long_s > 0 && !experiment->arms[0].series->long_windows &&
        kept == (int)sizes->len * experiment->arm_count)
        drop_short_windows(experiment);
    experiment->next_round++;
    return measured_s;
}

void sf_experiment_profile(SfExperiment *experiment, GRand *dice)
{
    g_autoptr(GArray) sizes = g_array_copy(experiment->sizes);
    SfTrialRequest request = draw_request(experiment, dice);
    for (guint i = 0; i < sizes->len * experiment->arm_count; i++) {
        const SfArm *arm = &experiment->arms[i % experiment->arm_count];
        request.n = size_at(sizes, i / experiment->arm_count);
        if (!arm->runner->profile || !is_live(experiment, request.n))
            continue;
        g_autoptr(GError) error = NULL;
        SfProfile profile = sf_profile_empty();
        profile.block = experiment->next_block;
        if (arm->runner->profile(arm->runner, &request, &profile, &error)) {
            sf_point_add_profile(sf_series_point(arm->series, request.n), profile);
        } else {
            sf_profile_clear(&profile);
            fail(experiment, arm->series, request.n, error);
        }
    }
}

void sf_experiment_end_block(SfExperiment *experiment, GRand *dice)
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
    experiment->next_block++;
    experiment->block_lot = g_rand_int(dice);
}
