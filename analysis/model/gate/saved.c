#include "model/gate/saved.h"

#include "model/analyse.h"
#include "model/gate/differences.h"
#include "model/gate/paired.h"
#include "model/gate/verdict.h"
#include "model/rate.h"

#include <string.h>

/*
 * How far whole runs differ on one idle machine in one state, as standard deviations, beyond what
 * a run sees within itself. docs/benchmarks.md has what was measured.
 */
static const double RUN_TO_RUN_ALONE = 0.015;
static const double RUN_TO_RUN_TOGETHER = 0.025;

static SfRate rate_across_runs(const SfPoint *point)
{
    return sf_rate_widened(sf_rate(point, NULL),
                           point->n > 1 ? RUN_TO_RUN_TOGETHER : RUN_TO_RUN_ALONE);
}

static bool is_same_workload(const SfSeries *base, const SfSeries *candidate)
{
    return strcmp(base->name, candidate->name) == 0 &&
           json_equal(base->params, candidate->params) &&
           g_strcmp0(base->placement, candidate->placement) == 0;
}

/* The same workload; failing that, one of the same name; failing that, the only one left. */
static int find_partner(const SfResult *base, const SfSeries *candidate, guint candidates_left)
{
    int namesake = -1;
    for (guint i = 0; i < base->series->len; i++) {
        if (is_same_workload(sf_series_at(base, i), candidate))
            return (int)i;
        if (namesake < 0 && strcmp(sf_series_at(base, i)->name, candidate->name) == 0)
            namesake = (int)i;
    }
    return namesake < 0 && base->series->len == 1 && candidates_left == 1 ? 0 : namesake;
}

static void add_doubt(SfComparison *comparison, const char *name, const char *cause)
{
    sf_comparison_add_check(comparison, SF_INCONCLUSIVE, name,
                            "%s; compare the workloads themselves, side by side", cause);
}

static void pair_series(SfResult *both, SfResult *base, SfResult *candidate, double threshold)
{
    bool several = candidate->series->len > 1;
    for (guint i = 0; i < candidate->series->len;) {
        int partner = find_partner(base, sf_series_at(candidate, i), candidate->series->len);
        if (partner < 0) {
            add_doubt(both->comparison, sf_series_at(candidate, i++)->name, "only NEW has it");
            continue;
        }
        sf_comparison_add_scenario(both->comparison,
                                   several ? sf_series_at(candidate, i)->name : NULL, threshold);
        g_ptr_array_add(both->series, g_ptr_array_steal_index(base->series, partner));
        g_ptr_array_add(both->series, g_ptr_array_steal_index(candidate->series, i));
    }
    for (guint i = 0; i < base->series->len; i++)
        add_doubt(both->comparison, sf_series_at(base, i)->name, "only BASE has it");
}

static void judge_scenario(SfResult *both, int scenario, bool comparable, const SfLimits *limits,
                           double confidence)
{
    SfComparison *comparison = both->comparison;
    const SfSeries *base = sf_series_at(both, 2 * scenario);
    const SfSeries *candidate = sf_series_at(both, 2 * scenario + 1);
    sf_add_failures(comparison, candidate, "NEW");
    sf_add_failures(comparison, base, "BASE");
    g_autofree char *difference = sf_series_difference(base, candidate);
    if (difference)
        add_doubt(comparison, candidate->name, difference);
    guint shared = 0;
    for (guint i = 0; i < candidate->points->len; i++) {
        const SfPoint *point = sf_point_at(candidate, i);
        const SfPoint *before = sf_series_find(base, point->n);
        if (!before)
            continue;
        shared++;
        g_autofree char *place = sf_gate_place(comparison, scenario, point->n);
        g_autofree char *cause = sf_point_difference(before, point);
        SfRate ratio = sf_rate_quotient(rate_across_runs(point), rate_across_runs(before));
        SfChange *change =
            sf_add_change(comparison, scenario, point->n, sf_rate_estimate(ratio, confidence));
        if (cause)
            add_doubt(comparison, place, cause);
        if (!comparable || difference || cause) {
            change->verdict = SF_INCONCLUSIVE;
            change->improved = false;
        } else {
            g_autofree char *who = g_strconcat("NEW at ", place, NULL);
            sf_check_limits(comparison, limits, point, NULL, who, confidence);
        }
    }
    if (shared < MAX(base->points->len, candidate->points->len))
        add_doubt(comparison, candidate->name, "the two were measured at different sizes");
    sf_note_sides(comparison, scenario, base, candidate);
}

SfResult *sf_compare_saved(SfResult *base, SfResult *candidate, double threshold,
                           const SfLimits *limits)
{
    SfResult *both = sf_result_new();
    SfComparison *comparison = both->comparison = sf_comparison_new();
    g_autofree char *difference = sf_result_difference(base, candidate);
    if (difference)
        add_doubt(comparison, "The two results", difference);
    else
        both->machine = g_steal_pointer(&candidate->machine);
    pair_series(both, base, candidate, threshold);
    sf_result_analyse(both, NULL);

    int tests = 0;
    for (guint i = 1; i < both->series->len; i += 2)
        tests += (int)sf_series_at(both, i)->points->len * (1 + sf_limit_count(limits));
    for (int scenario = 0; scenario < (int)comparison->scenarios->len; scenario++)
        judge_scenario(both, scenario, !difference, limits, sf_gate_confidence(tests, 0));
    sf_comparison_add_note(comparison, "These were separate runs, so the intervals allow for "
                                       "variation from run to run.");
    sf_comparison_conclude(comparison, both->series, NAN);
    return both;
}
