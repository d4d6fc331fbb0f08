/* A runner whose trials follow a script, on a clock that only those trials move. */
#pragma once

#include "measure/sweep.h"
#include "model/laws.h"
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
    bool hides_stalls;
    double buffer_s;        /* if set, it halves after this long without a rest */
    double trial_s;         /* if set, the length of every trial */
    double disturbed_share; /* of short windows that a neighbour halves, as it does every long one;
                               it marks every stall */
    double long_noise;      /* long windows are this much faster and slower, by turns */
    double changes_at_s; /* if set, a team that has run for so long is `changed_by` times as fast */
    double changed_by;
    bool rest_restores;    /* but only if it has run for so long without a rest */
    double fades_per_s;    /* it slows by this much, in logs, for each second that it has run */
    double spells_every_s; /* if set, it runs at half speed for the last 30% of each such stretch */
    double fill_s;         /* a new team faults its pages in for so long, at a tenth of its speed */
    int slow_run_in;       /* if set, one trial in so many takes ten times as long */
    int failing_n;
    SfErrorCode failure;
    int trials_before_failure;

    double age_s[257];       /* of each size's team */
    double rested_at_s[257]; /* its age then */
    double due_s[257];
    double offset[257];
    int long_windows;
} Script;

static inline double scripted_normal(GRand *dice)
{
    return sqrt(-2 * log(1 - g_rand_double(dice))) * cos(2 * G_PI * g_rand_double(dice));
}

/* A stall that is due when a trial starts falls in its warm-up. */
static inline void scripted_timer(Script *script, const SfTrialRequest *request, SfTrial *trial)
{
    double *due_s = &script->due_s[request->n];
    double stall_s = script->timer_s / 10;
    double opening_s = scripted_clock_s + request->warmup_s + 1e-9;
    if (script->age_s[request->n] == 0)
        *due_s = scripted_clock_s + script->timer_s;
    *due_s = fmax(*due_s, scripted_clock_s);
    while (*due_s < opening_s + trial->seconds) {
        if (*due_s > opening_s)
            trial->seconds += stall_s;
        else
            opening_s = fmax(opening_s, *due_s + stall_s);
        trial->stall_s = script->hides_stalls ? 0 : (float)stall_s;
        *due_s += script->timer_s;
    }
    scripted_clock_s = opening_s;
}

static inline double time_in_spells_s(const Script *script, double age_s)
{
    double every_s = script->spells_every_s;
    return floor(age_s / every_s) * 0.3 * every_s + fmax(fmod(age_s, every_s) - 0.7 * every_s, 0);
}

static inline double scripted_rate(Script *script, int n, double age_s, double seconds)
{
    double rate = 1e6 * sf_usl_speedup(script->alpha, script->beta, n) * (1 - script->slowdown) *
                  exp(script->offset[n] + script->window_noise * scripted_normal(script->dice));
    if (script->drift_at_s > 0 && scripted_clock_s > script->drift_at_s)
        rate *= 0.9;
    double middle_s = age_s + seconds / 2;
    if (script->changes_at_s > 0 &&
        middle_s - (script->rest_restores ? script->rested_at_s[n] : 0) > script->changes_at_s)
        rate *= script->changed_by;
    rate *= exp(-script->fades_per_s * middle_s);
    if (script->spells_every_s > 0)
        rate *= 1 - (time_in_spells_s(script, age_s + seconds) - time_in_spells_s(script, age_s)) /
                        seconds / 2;
    if (script->long_noise > 0 && seconds > 0.1)
        rate *= exp(script->long_windows++ % 2 ? script->long_noise : -script->long_noise);
    return age_s < script->fill_s ? rate / 10 : rate;
}

static inline void scripted_window(Script *script, const SfTrialRequest *request, bool rested,
                                   SfWindow *window)
{
    int n = request->n;
    SfTrial *trial = &window->trial;
    double seconds = script->trial_s > 0 ? script->trial_s : request->window_s;
    double age_s = script->age_s[n] + request->warmup_s;
    *trial = (SfTrial){.operations = scripted_rate(script, n, age_s, seconds) * seconds,
                       .seconds = seconds,
                       .latency_ns = NAN};
    window->grown_pages = age_s < script->fill_s ? 1e5 * seconds : 0;
    double every_s = script->stall_every_s;
    if (every_s > 0)
        trial->seconds +=
            (floor((age_s + seconds) / every_s) - floor(age_s / every_s)) * every_s / 10;
    if (script->timer_s > 0)
        scripted_timer(script, request, trial);
    window->pause_s = trial->seconds - seconds;
    if (script->buffer_s > 0 && (seconds > script->buffer_s || !rested))
        trial->operations *=
            (1 + rested * fmax(script->buffer_s - request->warmup_s, 0) / seconds) / 2;
    if (script->slow_run_in && g_rand_int_range(script->dice, 0, script->slow_run_in) == 0)
        trial->seconds *= 10;
    if (script->disturbed_share > 0) {
        bool halved = g_rand_double(script->dice) < script->disturbed_share || seconds > 0.1;
        trial->operations /= 1 + halved;
        trial->disturbance = halved || trial->seconds > seconds ? SF_PREEMPTED : SF_UNDISTURBED;
    }
    script->age_s[n] = age_s + seconds;
    scripted_clock_s += trial->seconds * (rested ? 1.1 : 1);
}

static inline bool scripted_trial(SfRunner *runner, const SfTrialRequest *request,
                                  SfWindow *windows, GError **error)
{
    Script *script = (Script *)runner;
    int n = request->n;
    if (n == script->failing_n && script->trials_before_failure-- <= 0)
        return sf_fail_as(error, script->failure, "scripted failure");
    if (script->age_s[n] == 0)
        script->offset[n] = script->process_noise * scripted_normal(script->dice);
    script->rested_at_s[n] = script->age_s[n];
    SfTrialRequest part = *request;
    for (int i = 0; i < request->windows; i++) {
        scripted_window(script, &part, i == 0, &windows[i]);
        part.warmup_s = 0;
    }
    return true;
}

static inline bool scripted_is_new(SfRunner *runner, int n)
{
    return ((Script *)runner)->age_s[n] == 0;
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
    script->runner.is_new = scripted_is_new;
    script->runner.memory_pages = 1e9;
    script->runner.renew = scripted_renew;
    script->dice = dice;
    SfSeries *series = sf_result_add_series(result, "scripted");
    for (; *sizes; sizes++)
        sf_series_point(series, *sizes);
    scripted_clock_s = 0;
    return (SfArm){.runner = &script->runner, .series = series};
}
