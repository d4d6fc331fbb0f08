/* The scenarios of a comparison: what its two workloads are measured under. */
#pragma once

#include "jobs/session.h"

typedef struct {
    const char *base; /* specs, as typed */
    const char *candidate;
    const char *name;    /* or NULL */
    const char *presets; /* "key=value,..." for both; or NULL */
    double threshold;
    SfSettings settings;
} SfScenarioPlan;

/* Adds the scenario to the comparison, and its experiment to the session. */
bool sf_add_scenario(SfSession *session, SfComparison *comparison, const SfScenarioPlan *plan,
                     GError **error);

/*
 * For a comparison that lists no scenarios. Two locks that were given no keys are gated
 * uncontended, contended and, if either has readers, read-mostly. Anything else is the plan's one
 * scenario.
 */
bool sf_add_usual_scenarios(SfSession *session, SfComparison *comparison,
                            const SfScenarioPlan *plan, GError **error);
