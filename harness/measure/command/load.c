#include "measure/command/load.h"

#include "bare/clock.h"

/* The share of its CPUs that a command may lose. */
static const double TOLERATED = 0.1;
/* /proc/stat counts in hundredths of a second, so it cannot judge a shorter run than this. */
static const double TICK_S = 0.01;
static const double SHORTEST_RUN_S = 0.05;
static const double REST_S = 0.05;
static const double REST_LASTS_S = 1;

char *sf_load_snapshot(void)
{
    char *text = NULL;
    return g_file_get_contents("/proc/stat", &text, NULL, NULL) ? text : g_strdup("");
}

void sf_span_clear(SfSpan *span)
{
    g_clear_pointer(&span->before, g_free);
    g_clear_pointer(&span->after, g_free);
}

static SfSpan wait_at_rest(void)
{
    SfSpan rest = {.before = sf_load_snapshot(), .seconds = REST_S};
    g_usleep((gulong)(REST_S * G_USEC_PER_SEC));
    rest.after = sf_load_snapshot();
    return rest;
}

static SfLoad load_in(const SfSpan *span, const int *cpus, int count)
{
    SfLoad before = sf_load_parse(span->before, cpus, count);
    SfLoad after = sf_load_parse(span->after, cpus, count);
    return (SfLoad){after.busy_s - before.busy_s, after.stolen_s - before.stolen_s};
}

/* Rounding to ticks errs independently on each CPU. */
static bool is_too_much(double lost_s, const SfSpan *span, int count)
{
    return lost_s > TOLERATED * span->seconds * count + TICK_S * sqrt(count);
}

SfDisturbance sf_load_judge(SfLookout *lookout, const SfSpan *run, double own_s, const int *cpus,
                            int count)
{
    bool measurable = run->seconds >= SHORTEST_RUN_S;
    if (measurable) {
        SfLoad load = load_in(run, cpus, count);
        if (is_too_much(load.stolen_s, run, count))
            return SF_STOLEN;
        if (!is_too_much(load.busy_s - own_s, run, count))
            return SF_UNDISTURBED;
    }
    if (measurable || !lookout->rest.before || sf_now_s() - lookout->rested_at_s > REST_LASTS_S) {
        sf_span_clear(&lookout->rest);
        lookout->rest = lookout->take_rest ? lookout->take_rest() : wait_at_rest();
        lookout->rested_at_s = sf_now_s();
    }
    bool busy = is_too_much(load_in(&lookout->rest, cpus, count).busy_s, &lookout->rest, count);
    return busy ? SF_PREEMPTED : SF_UNDISTURBED;
}
