#include "run/gate.h"

#include "model/gate/paired.h"
#include "model/gate/verdict.h"

/* Each look spends part of the error rate, so they come at ever longer intervals. */
static const double LOOK_GROWTH = 1.4;

typedef struct {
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
    for (guint i = 0; i < comparison->scenarios->len; i++)
        gate->tests +=
            (int)experiments[i].arms[0].series->points->len * (1 + sf_limit_count(limits));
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

/* No look is spent before the audit, which may yet reject the windows. */
static bool is_settled(const SfExperiment *experiment, void *context)
{
    SfGate *gate = context;
    ptrdiff_t scenario = experiment - gate->experiments;
    Progress *progress = &gate->progress[scenario];
    if (!experiment->matured || experiment->spent_s < progress->next_s)
        return false;
    progress->next_s = experiment->spent_s * LOOK_GROWTH;

    SfComparison *draft = sf_comparison_new();
    sf_comparison_add_scenario(
        draft, NULL, g_array_index(gate->comparison->scenarios, SfScenario, scenario).threshold);
    judge(gate, draft, 0, experiment, progress->looks++);
    SfVerdict verdict = sf_gravest(draft);
    sf_comparison_free(draft);
    return verdict != SF_INCONCLUSIVE;
}

void sf_gate_attach(SfGate *gate, SfSweep *sweep)
{
    sweep->is_settled = is_settled;
    sweep->settled_context = gate;
    sweep->stop_at_failure = true;
}

void sf_gate_conclude(const SfGate *gate, double seconds)
{
    SfComparison *comparison = gate->comparison;
    for (int i = 0; i < (int)comparison->scenarios->len; i++) {
        const SfExperiment *experiment = &gate->experiments[i];
        /* One that settled has not changed since its last look. */
        judge(gate, comparison, i, experiment, gate->progress[i].looks - experiment->settled);
        sf_note_sides(comparison, i, experiment->arms[0].series, experiment->arms[1].series);
    }
    for (guint i = 0; i < comparison->scenarios->len; i++) {
        const SfExperiment *experiment = &gate->experiments[i];
        if (sf_gravest(comparison) == SF_PASS && (!experiment->matured || experiment->blocks < 2))
            sf_comparison_add_check(comparison, SF_INCONCLUSIVE, "Rare stalls",
                                    "the run was too short to show them; a longer --budget would "
                                    "settle it");
        if (experiment->unaudited)
            sf_comparison_add_note(comparison,
                                   "Other work disturbed every long window at some size, so a loss "
                                   "that only unbroken running shows could be hidden.");
    }
    sf_comparison_conclude(comparison, seconds);
}
