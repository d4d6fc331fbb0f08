/* Carrying out a survey: the planned sizes, then more where curves bend, then all of them again. */
#pragma once

#include "jobs/session.h"
#include "measure/sweep.h"

/*
 * Spends the sweep's whole budget on a session from survey/plan.h, and no more. Between rounds it
 * visits the machine's pairs of CPUs, if it has any, so that their latencies span the same time.
 * Takes the seed, budget, clock and progress from `sweep`, and fails as sf_sweep does.
 */
bool sf_survey_measure(const SfSweep *sweep, SfSession *session, GError **error);
