#include "model/levels.h"

#include "model/statistics.h"

#include <stdlib.h>

enum {
    SMOOTHING = 5, /* probes in the running median that removes strays */
    LEAST_ROUNDS = 3
};

static const double LEAST_SHARE = 0.05;
/* In standard deviations of a probe. The halves of one bell curve are 1.35 apart. */
static const double DISTINCT = 4;
/* Probes are recorded to three digits at best, and in older files to two. */
static const double LEAST_DEVIATION = 0.02;

/* Latencies are in logs. */
typedef struct {
    int32_t round;
    double probed;
    double smoothed;
} Probe;

static int by_round(const void *left, const void *right)
{
    int32_t a = *(const int32_t *)left;
    int32_t b = *(const int32_t *)right;
    return (a > b) - (a < b);
}

static int by_level(const void *left, const void *right)
{
    double a = ((const Probe *)left)->smoothed;
    double b = ((const Probe *)right)->smoothed;
    return (a > b) - (a < b);
}

static GArray *list_probes(const SfPoint *point)
{
    GArray *probes = g_array_new(FALSE, FALSE, sizeof(Probe));
    for (guint i = 0; i < point->trials->len; i++) {
        const SfTrial *trial = sf_trial_at(point, i);
        if (trial->latency_ns > 0 && isfinite(trial->latency_ns))
            g_array_append_vals(probes, &(Probe){trial->round, log((double)trial->latency_ns), 0},
                                1);
    }
    g_array_sort(probes, by_round);
    return probes;
}

static double median_probed(const Probe *probes, size_t count)
{
    g_autofree double *values = g_new(double, count + 1);
    for (size_t i = 0; i < count; i++)
        values[i] = probes[i].probed;
    return count ? sf_median(values, count) : NAN;
}

/* From steps between probes of different blocks. Few of those span a change of state. */
static double find_deviation(const GArray *probes)
{
    if (probes->len <= SMOOTHING)
        return LEAST_DEVIATION;
    g_autofree double *values = g_new(double, probes->len);
    for (guint i = 0; i < probes->len; i++)
        values[i] = g_array_index(probes, Probe, i).probed;
    return fmax(sf_step_deviation(values, probes->len, SMOOTHING), LEAST_DEVIATION);
}

static void smooth(GArray *probes)
{
    Probe *all = (Probe *)(void *)probes->data;
    for (guint i = 0; i < probes->len; i++) {
        guint first = MIN(MAX(i, SMOOTHING / 2) - SMOOTHING / 2, probes->len - SMOOTHING);
        all[i].smoothed = median_probed(all + first, SMOOTHING);
    }
}

/* The cut that leaves the least scatter within the two sides, of `least` probes or more; or 0. */
static size_t find_cut(const Probe *sorted, size_t count, size_t least)
{
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += sorted[i].smoothed;
    size_t best = 0;
    double best_gain = 0;
    double below = 0;
    for (size_t cut = 1; cut + least <= count; cut++) {
        below += sorted[cut - 1].smoothed;
        double gain = sf_square(below - total * (double)cut / (double)count) /
                      ((double)cut * (double)(count - cut));
        if (cut >= least && sorted[cut].smoothed > sorted[cut - 1].smoothed && gain > best_gain) {
            best = cut;
            best_gain = gain;
        }
    }
    return best;
}

typedef struct {
    GArray *levels;
    double distinct;
    size_t total;
    size_t least;
} Search;

static void divide(const Search *search, const Probe *sorted, size_t count)
{
    size_t cut = find_cut(sorted, count, search->least);
    if (cut &&
        median_probed(sorted + cut, count - cut) - median_probed(sorted, cut) > search->distinct) {
        divide(search, sorted, cut);
        divide(search, sorted + cut, count - cut);
        return;
    }
    double middle = median_probed(sorted, count);
    SfLevel level = {round(exp(middle) * 10) / 10, 0, g_array_new(FALSE, FALSE, sizeof(int32_t))};
    /* Strays and states too brief to stand alone are left out, rather than mixed in. */
    for (size_t i = 0; i < count; i++) {
        if (fabs(sorted[i].smoothed - middle) > search->distinct)
            continue;
        level.share++;
        if (fabs(sorted[i].probed - middle) <= search->distinct)
            g_array_append_val(level.rounds, sorted[i].round);
    }
    g_array_sort(level.rounds, by_round);
    level.share /= (double)search->total;
    if (level.rounds->len >= search->least)
        g_array_append_val(search->levels, level);
    else
        g_array_unref(level.rounds);
}

static void clear_level(void *level)
{
    g_array_unref(((SfLevel *)level)->rounds);
}

GArray *sf_find_levels(const SfPoint *point)
{
    GArray *levels = g_array_new(FALSE, FALSE, sizeof(SfLevel));
    g_array_set_clear_func(levels, clear_level);
    g_autoptr(GArray) probes = list_probes(point);
    if (probes->len < MAX(2 * LEAST_ROUNDS, SMOOTHING))
        return levels;
    Search search = {levels, DISTINCT * find_deviation(probes), probes->len,
                     MAX(LEAST_ROUNDS, (size_t)ceil(LEAST_SHARE * probes->len))};
    smooth(probes);
    g_array_sort(probes, by_level);
    divide(&search, (const Probe *)(void *)probes->data, probes->len);
    return levels;
}

bool sf_level_holds(const SfTrial *trial, const void *level)
{
    const GArray *rounds = ((const SfLevel *)level)->rounds;
    return bsearch(&trial->round, rounds->data, rounds->len, sizeof(int32_t), by_round) != NULL;
}

double sf_point_probed_ns(const SfPoint *point)
{
    g_autoptr(GArray) probes = list_probes(point);
    return exp(median_probed((const Probe *)(void *)probes->data, probes->len));
}

bool sf_levels_differ(const SfPoint *one, const SfPoint *other)
{
    g_autoptr(GArray) probes = list_probes(one);
    g_autoptr(GArray) others = list_probes(other);
    return fabs(log(sf_point_probed_ns(one) / sf_point_probed_ns(other))) >
           DISTINCT * fmax(find_deviation(probes), find_deviation(others));
}
