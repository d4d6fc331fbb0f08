/* Carrying out a session: measuring it with progress and checkpoints, or printing its plan. */
#pragma once

#include "cli/command.h"
#include "cli/settings.h"
#include "cli/store.h"

/*
 * Sweeps the session's experiments, with a progress bar, and with checkpoints unless `store` is
 * NULL. Records in the result how it was measured. Fails as sf_sweep does.
 */
bool sf_measure(SfSession *session, const SfArgs *args, SfSweep *sweep, SfStore *store,
                GError **error);

/* The same, with another way to spend the sweep's budget. */
typedef bool (*SfMeasurer)(const SfSweep *sweep, SfSession *session, GError **error);
bool sf_measure_by(SfMeasurer measure, SfSession *session, const SfArgs *args, SfSweep *sweep,
                   SfStore *store, GError **error);

/* Prints the session's plan, as text or JSON. `estimated_s` is infinite if it has no known bound.
 */
void sf_print_plan(SfSession *session, const SfArgs *args, double estimated_s);

/* The rest of `run`, once the session has its experiments: plan, or measure, save and print. */
SfExit sf_run_session(SfSession *session, const SfArgs *args, const char *stem, GError **error);
