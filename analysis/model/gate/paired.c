#include "model/gate/paired.h"

#include "base/format.h"
#include "model/gate/verdict.h"
#include "model/rate.h"

#include <string.h>

/* The share of rounds set aside from which those that remain may no longer be typical. */
static const double HEAVILY_DISTURBED = 0.5;

static SfPoint with_every_trial(const SfPoint *point)
{
    SfPoint whole = {.n = point->n, .trials = g_array_new(FALSE, FALSE, sizeof(SfTrial))};
    g_array_append_vals(whole.trials, point->trials->data, point->trials->len);
    for (guint i = 0; i < whole.trials->len; i++)
        sf_trial_at(&whole, i)->disturbance = SF_UNDISTURBED;
    return whole;
}

/* Long windows are the likeliest to be set aside, so all must bear out the verdict of a few. */
static bool holds_for_all_trials(const SfChange *change, const SfPoint *base, const SfPoint *point,
                                 double threshold, double confidence)
{
    SfPoint whole_base = with_every_trial(base);
    SfPoint whole = with_every_trial(point);
    SfEstimate ratio = sf_rate_estimate(sf_rate_ratio(&whole, &whole_base, NULL), confidence);
    g_array_unref(whole_base.trials);
    g_array_unref(whole.trials);
    return change->verdict == SF_PASS ? ratio.low >= 1 - threshold : ratio.value < 1 - threshold;
}

static void judge_size(SfComparison *comparison, int scenario, const SfPoint *base,
                       const SfPoint *point, const char *place, bool long_windows,
                       double confidence)
{
    double threshold = g_array_index(comparison->scenarios, SfScenario, scenario).threshold;
    SfRate rate = sf_rate_ratio(point, base, NULL);
    SfChange *change =
        sf_add_change(comparison, scenario, point->n, sf_rate_estimate(rate, confidence));
    if (!rate.tainted && rate.set_aside < HEAVILY_DISTURBED)
        return;
    if (!rate.tainted && change->verdict != SF_INCONCLUSIVE &&
        holds_for_all_trials(change, base, point, threshold, confidence))
        return;
    /* A neighbour disturbs every long window, but those of both sides alike. */
    if (rate.tainted && long_windows && change->verdict == SF_REGRESSION) {
        sf_comparison_add_note(comparison, "Other work took the CPUs from both sides throughout, "
                                           "so the loss may differ on a quiet machine.");
        return;
    }
    change->verdict = SF_INCONCLUSIVE;
    change->improved = false;
    sf_comparison_add_check(comparison, SF_INCONCLUSIVE, place,
                            "other work took the CPUs in %s of the rounds; a quieter machine or a "
                            "longer --budget would settle it",
                            rate.tainted ? "nearly all" : sf_percent(rate.set_aside).text);
}

static void add_side_failures(SfComparison *comparison, const char *role, const SfSeries *series)
{
    g_autofree char *who = g_strdup_printf("%s (%s)", role, series->name);
    sf_add_failures(comparison, series, who);
}

void sf_judge_paired(SfComparison *comparison, int scenario, const SfSeries *base,
                     const SfSeries *candidate, const SfLimits *limits, double confidence)
{
    add_side_failures(comparison, "NEW", candidate);
    add_side_failures(comparison, "BASE", base);
    /* However fast, what failed has no speed to compare. */
    if (base->failures->len || candidate->failures->len)
        return;
    for (guint i = 0; i < candidate->points->len; i++) {
        const SfPoint *point = sf_point_at(candidate, i);
        const SfPoint *before = sf_series_find(base, point->n);
        if (!before)
            continue;
        g_autofree char *place = sf_gate_place(comparison, scenario, point->n);
        g_autofree char *who = g_strconcat("NEW at ", place, NULL);
        judge_size(comparison, scenario, before, point, place, candidate->long_windows, confidence);
        sf_check_limits(comparison, limits, point, before, who, confidence);
    }
}

static void note_side(SfComparison *comparison, const char *role, const char *scenario,
                      const SfSeries *series)
{
    const char *const worth_noting[] = {"starvation",       "stalls",       "not-steady",
                                        "changes-with-age", "memory-grows", "machine-changed",
                                        "cpu-quota",        "unaudited",    NULL};
    const char *const of_one_side[] = {"starvation", "stalls", "changes-with-age", "memory-grows",
                                       NULL};
    for (guint i = 0; i < series->analysis->findings->len; i++) {
        const SfFinding *finding = &g_array_index(series->analysis->findings, SfFinding, i);
        if (!g_strv_contains(worth_noting, finding->code))
            continue;
        bool starves = strcmp(finding->code, "starvation") == 0;
        if (g_strv_contains(of_one_side, finding->code))
            sf_comparison_add_note(comparison, "%s%s%s: %s%s", role, scenario ? ", " : "",
                                   scenario ? scenario : "", finding->message,
                                   starves ? " --min-share gates on that." : "");
        else if (strcmp(finding->code, "machine-changed") == 0)
            sf_comparison_add_note(comparison, "Core-to-core latency changed during the run, so "
                                               "the figures are averages over machine states.");
        else
            sf_comparison_add_note(comparison, "%s", finding->message);
    }
}

void sf_note_sides(SfComparison *comparison, int scenario, const SfSeries *base,
                   const SfSeries *candidate)
{
    const char *name = g_array_index(comparison->scenarios, SfScenario, scenario).name;
    note_side(comparison, "NEW", name, candidate);
    note_side(comparison, "BASE", name, base);
    if (base->timed_waits || candidate->timed_waits)
        sf_comparison_add_note(comparison, "Timed waits are compared, not this machine's speed.");
    if (g_strcmp0(base->unit, candidate->unit) != 0)
        sf_comparison_add_note(comparison, "The two sides count different things.");
}
