#include "measure/gate.h"

#include "model/gate/paired.h"
#include "model/gate/verdict.h"

/* Each look spends part of the error rate, so they come at ever longer intervals. */
static const double LOOK_GROWTH = 1.4;

typedef struct {
    guint sizes;   /* that were planned */
    int looks;     /* so far */
    double next_s; /* the time spent on the experiment at which the next is due */
} Progress;

struct SfGate {
    SfComparison *comparison;
    const SfExperiment *experiments;
    const SfLimits *limits;
    int tests;
    Progress *progress;
};

SfGate *sf_gate_new(SfComparison *comparison, const SfExperiment *experiments,
                    const SfLimits *limits)
{
    SfGate *gate = g_new(SfGate, 1);
    *gate =
        (SfGate){comparison, experiments, limits, 0, g_new0(Progress, comparison->scenarios->len)};
    for (guint i = 0; i < comparison->scenarios->len; i++) {
        gate->progress[i].sizes = experiments[i].arms[0].series->points->len;
        gate->tests += (int)gate->progress[i].sizes * (1 + sf_limit_count(limits));
    }
    return gate;
}

void sf_gate_free(SfGate *gate)
{
    g_free(gate->progress);
    g_free(gate);
}

static void judge(const SfGate *gate, SfComparison *into, int scenario,
                  const SfExperiment *experiment, int look)
{
    sf_judge_paired(into, scenario, experiment->arms[0].series, experiment->arms[1].series,
                    gate->limits, sf_gate_confidence(gate->tests, look));
}

static double fewest_trials(const SfSeries *series)
{
    double count = INFINITY;
    for (guint i = 0; i < series->points->len; i++)
        count = fmin(count, sf_point_at(series, i)->trials->len);
    return count;
}

static bool may_miss_slow_runs(const SfExperiment *experiment)
{
    return fewest_trials(experiment->arms[1].series) < experiment->least_trials;
}

static bool is_settled(const SfExperiment *experiment, void *context)
{
    SfGate *gate = context;
    ptrdiff_t scenario = experiment - gate->experiments;
    Progress *progress = &gate->progress[scenario];
    if (experiment->spent_s < progress->next_s)
        return false;
    progress->next_s = experiment->spent_s * LOOK_GROWTH;

    SfComparison *draft = sf_comparison_new();
    sf_comparison_add_scenario(
        draft, NULL, g_array_index(gate->comparison->scenarios, SfScenario, scenario).threshold);
    judge(gate, draft, 0, experiment, progress->looks++);
    SfVerdict verdict = sf_gravest(draft);
    sf_comparison_free(draft);
    return verdict != SF_INCONCLUSIVE && !(verdict == SF_PASS && may_miss_slow_runs(experiment));
}

void sf_gate_attach(SfGate *gate, SfSweep *sweep)
{
    sweep->is_settled = is_settled;
    sweep->settled_context = gate;
    sweep->stop_at_failure = true;
}

static void doubt_unfinished(const SfGate *gate, guint scenario)
{
    const SfExperiment *experiment = &gate->experiments[scenario];
    if (experiment->blocks < 2 ||
        experiment->arms[1].series->points->len < gate->progress[scenario].sizes)
        sf_comparison_add_check(gate->comparison, SF_INCONCLUSIVE, "Not finished",
                                "the run ended before every size had been measured enough; a "
                                "longer --budget would settle it");
    else if (may_miss_slow_runs(experiment))
        sf_comparison_add_check(gate->comparison, SF_INCONCLUSIVE, "Slow runs",
                                "a few runs of NEW were far slower than the rest, and there was no "
                                "time to count them fairly; a longer --budget would settle it");
}

void sf_gate_conclude(const SfGate *gate, double seconds)
{
    SfComparison *comparison = gate->comparison;
    g_autoptr(GPtrArray) sides = g_ptr_array_new();
    for (int i = 0; i < (int)comparison->scenarios->len; i++) {
        const SfExperiment *experiment = &gate->experiments[i];
        /* One that settled has not changed since its last look. */
        judge(gate, comparison, i, experiment, gate->progress[i].looks - experiment->settled);
        sf_note_sides(comparison, i, experiment->arms[0].series, experiment->arms[1].series);
        g_ptr_array_add(sides, experiment->arms[0].series);
        g_ptr_array_add(sides, experiment->arms[1].series);
    }
    for (guint i = 0; i < comparison->scenarios->len && sf_gravest(comparison) == SF_PASS; i++)
        doubt_unfinished(gate, i);
    sf_comparison_conclude(comparison, sides, seconds);
}
