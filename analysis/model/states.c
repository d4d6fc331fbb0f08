#include "model/states.h"

#include "model/rate.h"
#include "model/statistics.h"

#include <stdlib.h>

enum {
    SMOOTHING = 5, /* probes in the running median that removes strays */
    LEAST_ROUNDS = 3
};

/* Latencies within this factor of a level belong to it. */
static const double SAME_LEVEL = 1.5;
static const double LEAST_SHARE = 0.05;
/* In the log of a figure. */
static const double NOTABLE = 0.03;
static const double TOO_LARGE_TO_DISMISS = 0.15;

/*
 * A host has states too close for the probe to tell apart, and holds one for longer than a run. The
 * time spent passing cache lines has about this standard deviation among them; see
 * docs/benchmarks.md.
 */
static const double UNSEEN_STATES = 0.042;
/* Bounds on that time: lines passed in an operation, and a multiple of the shortfall from linear.
 */
static const double LOCK_TRANSFERS = 2;
static const double MOST_TRANSFERS = 20;
static const double MOST_SHORTFALLS = 3;
/* Its other guests slow one CPU more than another for as long, whatever the work. */
static const double UNSEEN_NEIGHBOURS = 0.0025;

typedef struct {
    int32_t round;
    double latency_ns;
} Probe;

typedef struct {
    const GArray *probes; /* Probe, by round */
    double latency_ns;
} Level;

static int compare_probes(const void *left, const void *right)
{
    int32_t a = ((const Probe *)left)->round;
    int32_t b = ((const Probe *)right)->round;
    return (a > b) - (a < b);
}

static int compare_states(const void *left, const void *right)
{
    double a = ((const SfState *)left)->latency_ns;
    double b = ((const SfState *)right)->latency_ns;
    return (a > b) - (a < b);
}

static GArray *list_probes(const SfPoint *base)
{
    GArray *probes = g_array_new(FALSE, FALSE, sizeof(Probe));
    for (guint i = 0; i < base->trials->len; i++) {
        Probe probe = {sf_trial_at(base, i)->round, sf_trial_at(base, i)->latency_ns};
        if (probe.latency_ns > 0 && isfinite(probe.latency_ns))
            g_array_append_val(probes, probe);
    }
    g_array_sort(probes, compare_probes);
    return probes;
}

/* Replaces each latency with its running median, and returns them all in ascending order. */
static double *smooth(GArray *probes)
{
    double *smoothed = g_new(double, probes->len);
    for (guint i = 0; i < probes->len; i++) {
        guint first = MIN(MAX(i, SMOOTHING / 2) - SMOOTHING / 2, probes->len - SMOOTHING);
        double window[SMOOTHING];
        for (guint j = 0; j < SMOOTHING; j++)
            window[j] = g_array_index(probes, Probe, first + j).latency_ns;
        smoothed[i] = sf_median(window, SMOOTHING);
    }
    for (guint i = 0; i < probes->len; i++)
        g_array_index(probes, Probe, i).latency_ns = smoothed[i];
    sf_sort(smoothed, probes->len);
    return smoothed;
}

static bool is_near(double latency_ns, double level_ns)
{
    return latency_ns < level_ns * SAME_LEVEL && latency_ns > level_ns / SAME_LEVEL;
}

/* Returns the middle of the densest group in `sorted`, and removes everything near it. */
static double take_level(double *sorted, size_t *count)
{
    size_t start = 0;
    size_t length = 0;
    for (size_t i = 0, end = 0; i < *count; i++) {
        while (end < *count && sorted[end] <= sorted[i] * SAME_LEVEL)
            end++;
        if (end - i > length) {
            start = i;
            length = end - i;
        }
    }
    double level_ns = sorted[start + length / 2];
    size_t kept = 0;
    for (size_t i = 0; i < *count; i++)
        if (!is_near(sorted[i], level_ns))
            sorted[kept++] = sorted[i];
    *count = kept;
    return level_ns;
}

/* SfState, as yet without figures. */
static GArray *find_levels(GArray *probes)
{
    GArray *levels = g_array_new(FALSE, FALSE, sizeof(SfState));
    g_autofree double *sorted = smooth(probes);
    for (size_t left = probes->len; left > 0;) {
        size_t before = left;
        SfState state = {.latency_ns = take_level(sorted, &left)};
        state.share = (double)(before - left) / probes->len;
        if (before - left < LEAST_ROUNDS || state.share < LEAST_SHARE)
            break;
        g_array_append_val(levels, state);
    }
    g_array_sort(levels, compare_states);
    return levels;
}

static bool is_in_level(const SfTrial *trial, const void *context)
{
    const Level *level = context;
    Probe key = {.round = trial->round};
    const Probe *probe =
        bsearch(&key, level->probes->data, level->probes->len, sizeof key, compare_probes);
    return probe && is_near(probe->latency_ns, level->latency_ns);
}

static double unseen_error(const SfSeries *series, double throughput, double latency_ns,
                           double efficiency)
{
    double error = series->in_guest && !series->timed_waits ? UNSEEN_NEIGHBOURS : 0;
    if (!series->state_bound || !(efficiency < 1))
        return error;
    double transfers = json_object_get(series->params, "lock") ? LOCK_TRANSFERS : MOST_TRANSFERS;
    double share =
        fmin(transfers * throughput * latency_ns * 1e-9, MOST_SHORTFALLS * (1 - efficiency));
    return hypot(error, UNSEEN_STATES * fmin(share, 1));
}

double sf_unseen_error(const SfSeries *series, const SfPoint *point, double efficiency)
{
    if (!series->state_bound)
        return unseen_error(series, NAN, NAN, efficiency);
    return unseen_error(series, sf_rate(point, NULL).value, sf_point_probed_ns(point), efficiency);
}

static void add_figures(SfState *state, const SfSeries *series, const SfPoint *base,
                        const GArray *probes)
{
    Level level = {probes, state->latency_ns};
    SfTrialFilter filter = {is_in_level, &level};
    state->throughput = g_array_new(FALSE, FALSE, sizeof(SfEstimate));
    state->speedup = g_array_new(FALSE, FALSE, sizeof(SfEstimate));
    for (guint i = 0; i < series->points->len; i++) {
        const SfPoint *point = sf_point_at(series, i);
        SfRate rate = sf_rate(point, &filter);
        SfRate ratio = sf_rate_ratio(point, base, &filter);
        double unseen =
            unseen_error(series, rate.value, state->latency_ns, ratio.value * base->n / point->n);
        SfEstimate throughput = sf_rate_estimate(sf_rate_widened(rate, unseen), SF_CONFIDENCE);
        SfEstimate speedup = point == base
                                 ? base->speedup
                                 : sf_rate_estimate(sf_rate_widened(ratio, unseen), SF_CONFIDENCE);
        g_array_append_val(state->throughput, throughput);
        g_array_append_val(state->speedup, speedup);
    }
}

double sf_point_probed_ns(const SfPoint *point)
{
    double logs = 0;
    for (guint i = 0; i < point->trials->len; i++)
        logs += log((double)sf_trial_at(point, i)->latency_ns);
    return exp(logs / point->trials->len);
}

void sf_find_states(const SfSeries *series, const SfPoint *base, GArray *states)
{
    g_autoptr(GArray) probes = list_probes(base);
    if (probes->len < MAX(2 * LEAST_ROUNDS, SMOOTHING))
        return;
    g_autoptr(GArray) levels = find_levels(probes);
    if (levels->len < 2)
        return;
    for (guint i = 0; i < levels->len; i++)
        add_figures(&g_array_index(levels, SfState, i), series, base, probes);
    g_array_append_vals(states, levels->data, levels->len);
}

/* `effect` if the two figures differ, with the log of their ratio in `gap`. */
static SfStateEffect differ(const GArray *one, const GArray *other, guint point,
                            SfStateEffect effect, double *gap)
{
    SfEstimate a = g_array_index(one, SfEstimate, point);
    SfEstimate b = g_array_index(other, SfEstimate, point);
    *gap = fabs(log(a.value / b.value));
    double margins = log(a.high / a.value) + log(b.high / b.value);
    if (!(*gap > NOTABLE))
        return SF_STATES_AGREE;
    if (*gap > margins)
        return effect;
    return isnan(margins) || *gap > TOO_LARGE_TO_DISMISS ? SF_STATES_UNCLEAR : SF_STATES_AGREE;
}

SfStateContrast sf_contrast_states(const SfSeries *series, const GArray *states)
{
    SfStateContrast strongest = {SF_STATES_AGREE, 0, NULL, NULL};
    double widest = 0;
    for (guint i = 0; i < states->len * states->len; i++) {
        const SfState *one = &g_array_index(states, SfState, i / states->len);
        const SfState *other = &g_array_index(states, SfState, i % states->len);
        for (guint point = 0; one < other && point < series->points->len; point++) {
            double gap = 0;
            SfStateEffect effect =
                differ(one->speedup, other->speedup, point, SF_STATES_SPEEDUP_DIFFERS, &gap);
            if (effect != SF_STATES_SPEEDUP_DIFFERS) {
                SfStateEffect on_throughput = differ(one->throughput, other->throughput, point,
                                                     SF_STATES_THROUGHPUT_DIFFERS, &gap);
                effect = MAX(effect, on_throughput);
            }
            if (effect > strongest.effect || (effect == strongest.effect && gap > widest)) {
                strongest = (SfStateContrast){effect, point, one, other};
                widest = gap;
            }
        }
    }
    return strongest;
}
