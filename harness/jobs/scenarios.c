#include "jobs/scenarios.h"

#include "measure/workload/spec.h"

/* Each makes the lock itself most of the work, so that a change to it shows. */
static const struct {
    const char *name;
    const char *presets;
    SfSizeRange range;
    bool for_readers;
} LOCK_SCENARIOS[] = {
    {"uncontended", "hold=20ns,think=20ns", SF_ONE_WORKER, false},
    {"contended", "hold=100ns,think=100ns", SF_SEVERAL_WORKERS, false},
    {"read-mostly", "hold=2us,think=200ns,reads=95%", SF_SEVERAL_WORKERS, true},
};

static SfExperiment *last_experiment(const SfSession *session)
{
    return sf_experiment_at(session, session->experiments->len - 1);
}

static bool add_experiment(SfSession *session, const SfScenarioPlan *plan, GError **error)
{
    const char *const typed[] = {plan->base, plan->candidate};
    g_autofree char *base = sf_spec_with_presets(plan->base, plan->presets, error);
    g_autofree char *candidate =
        base ? sf_spec_with_presets(plan->candidate, plan->presets, error) : NULL;
    if (!candidate || !sf_session_add(session, sf_make_workload, (const void *[]){base, candidate},
                                      2, &plan->settings, error))
        return false;
    /* Two revisions of a plug-in have the same name, but not the same path. */
    for (int side = 0; side < 2; side++) {
        g_autoptr(SfSpec) spec = sf_spec_parse(typed[side], NULL);
        sf_series_rename(last_experiment(session)->arms[side].series, spec->name);
    }
    return true;
}

bool sf_add_scenario(SfSession *session, SfComparison *comparison, const SfScenarioPlan *plan,
                     GError **error)
{
    sf_comparison_add_scenario(comparison, plan->name, plan->threshold);
    return add_experiment(session, plan, error);
}

/* `mutex:lock=mine.c` is another way to name a lock. */
static bool is_bare_lock(const char *typed, const SfArm *arm)
{
    g_autoptr(SfSpec) spec = sf_spec_parse(typed, NULL);
    return arm->runner->is_lock && spec->keys->len == (sf_spec_get(spec, "lock") ? 1 : 0);
}

bool sf_add_usual_scenarios(SfSession *session, SfComparison *comparison,
                            const SfScenarioPlan *plan, GError **error)
{
    if (!add_experiment(session, plan, error))
        return false;
    const SfArm *arms = last_experiment(session)->arms;
    if (plan->presets || !is_bare_lock(plan->base, &arms[0]) ||
        !is_bare_lock(plan->candidate, &arms[1])) {
        sf_comparison_add_scenario(comparison, plan->name, plan->threshold);
        return true;
    }
    bool has_readers = arms[0].runner->has_readers || arms[1].runner->has_readers;
    sf_session_drop_last(session);
    for (size_t i = 0; i < G_N_ELEMENTS(LOCK_SCENARIOS); i++) {
        if (LOCK_SCENARIOS[i].for_readers && !has_readers)
            continue;
        SfScenarioPlan usual = *plan;
        usual.presets = LOCK_SCENARIOS[i].presets;
        usual.settings.range = LOCK_SCENARIOS[i].range;
        if (!add_experiment(session, &usual, error))
            return false;
        if (last_experiment(session)->arms[0].series->points->len)
            sf_comparison_add_scenario(comparison, LOCK_SCENARIOS[i].name, plan->threshold);
        else
            sf_session_drop_last(session);
    }
    return true;
}
