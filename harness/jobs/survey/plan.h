/* What a survey measures, and for how long. */
#pragma once

#include "jobs/session.h"

/*
 * Adds the survey's experiments to an empty session, and sets result->survey. A `budget_s` of 0 is
 * the usual one for the machine. A short one gets fewer sizes and series, and one that is too short
 * for any interval is refused. A longer one never loses a series. `make` is given workloads' specs.
 */
bool sf_plan_survey(SfSession *session, SfRunnerMaker make, double budget_s, GError **error);

/* The same for `scalefit machine`: only the stride sweep. */
bool sf_plan_strides(SfSession *session, SfRunnerMaker make, GError **error);
