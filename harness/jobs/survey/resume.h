/* Going on from a saved survey. */
#pragma once

#include "jobs/session.h"

/*
 * Moves the trials, latencies and history of `earlier` into a session that sf_plan_survey has
 * planned. Fails if they were measured on another machine, or with other workloads.
 */
bool sf_resume_survey(SfSession *session, SfResult *earlier, GError **error);
