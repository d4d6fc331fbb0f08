/* A runner whose trials follow a script, on a clock that only those trials move. */
#pragma once

#include "model/laws.h"
#include "run/sweep.h"
#include "support/check.h"

static double scripted_clock_s;

static inline double scripted_now_s(void)
{
    return scripted_clock_s;
}

typedef struct {
    SfRunner runner;
    GRand *dice;
    double alpha, beta;
    double slowdown;     /* throughput is this much lower throughout */
    double window_noise; /* relative standard deviations */
    double process_noise;
    double drift_at_s;    /* if set, 10% slower from then on */
    double stall_every_s; /* if set, a team stalls for a tenth of this, after each stretch of it */
    double timer_s;       /* likewise by the clock, so a stall that is due falls in the warm-up */
    double trial_s;       /* if set, the length of every trial */
    double disturbed_share; /* of windows that a neighbour halves; it also marks every stall */
    int failing_n;
    SfErrorCode failure;
    int trials_before_failure;

    double age_s[257]; /* of each size's team */
    double due_s[257];
    double offset[257];
} Script;

static inline double scripted_normal(GRand *dice)
{
    return sqrt(-2 * log(1 - g_rand_double(dice))) * cos(2 * G_PI * g_rand_double(dice));
}

static inline void scripted_timer(Script *script, int n, SfTrial *trial)
{
    double stall_s = script->timer_s / 10;
    if (script->age_s[n] == 0)
        script->due_s[n] = scripted_clock_s + script->timer_s;
    if (script->due_s[n] > scripted_clock_s + trial->seconds)
        return;
    bool warming = script->due_s[n] < scripted_clock_s;
    script->due_s[n] = fmax(script->due_s[n], scripted_clock_s) + script->timer_s;
    *(warming ? &scripted_clock_s : &trial->seconds) += stall_s;
    trial->stall_s = (float)stall_s;
}

static inline bool scripted_trial(SfRunner *runner, const SfTrialRequest *request, SfTrial *trial,
                                  G_GNUC_UNUSED double *wanted_window_s, GError **error)
{
    Script *script = (Script *)runner;
    int n = request->n;
    if (n == script->failing_n && script->trials_before_failure-- <= 0)
        return sf_fail_as(error, script->failure, "scripted failure");
    if (script->age_s[n] == 0)
        script->offset[n] = script->process_noise * scripted_normal(script->dice);
    double seconds = script->trial_s > 0 ? script->trial_s : request->window_s;
    double rate = 1e6 * sf_usl_speedup(script->alpha, script->beta, n) * (1 - script->slowdown) *
                  exp(script->offset[n] + script->window_noise * scripted_normal(script->dice));
    if (script->drift_at_s > 0 && scripted_clock_s > script->drift_at_s)
        rate *= 0.9;
    *trial = (SfTrial){.operations = rate * seconds, .seconds = seconds, .latency_ns = NAN};
    double every_s = script->stall_every_s;
    if (every_s > 0 &&
        floor((script->age_s[n] + seconds) / every_s) > floor(script->age_s[n] / every_s))
        trial->seconds += every_s / 10;
    if (script->timer_s > 0)
        scripted_timer(script, n, trial);
    if (script->disturbed_share > 0) {
        bool halved = g_rand_double(script->dice) < script->disturbed_share;
        trial->operations /= 1 + halved;
        trial->disturbance = halved || trial->seconds > seconds ? SF_PREEMPTED : SF_UNDISTURBED;
    }
    script->age_s[n] += seconds;
    scripted_clock_s += trial->seconds * 1.1;
    return true;
}

static inline void scripted_renew(SfRunner *runner)
{
    Script *script = (Script *)runner;
    for (size_t n = 0; n < G_N_ELEMENTS(script->age_s); n++)
        script->age_s[n] = 0;
}

/* Adds a series with `sizes`, which end with 0, and restarts the clock. */
static inline SfArm scripted_arm(Script *script, GRand *dice, SfResult *result, const int *sizes)
{
    script->runner.trial = scripted_trial;
    script->runner.renew = scripted_renew;
    script->dice = dice;
    SfSeries *series = sf_result_add_series(result, "scripted");
    for (; *sizes; sizes++)
        sf_series_point(series, *sizes);
    scripted_clock_s = 0;
    return (SfArm){&script->runner, series};
}
