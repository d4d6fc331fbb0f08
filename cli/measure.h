/* What the commands that measure have in common. */
#pragma once

#include "cli/command.h"
#include "cli/store.h"
#include "run/session.h"
#include "run/sweep.h"

extern const SfOption sf_setting_options[]; /* those of SfSettings but --weak */
extern const SfOption sf_sweep_options[];   /* --budget, --precision, --seed */
extern const SfOption sf_plan_options[];    /* --plan, --topology */
extern const SfOption sf_output_options[];  /* -o */

/* The texts are borrowed from `args`. */
bool sf_read_settings(const SfArgs *args, SfSettings *settings, GError **error);

/* For this machine, or under --plan for --topology. */
SfSession *sf_open_session(const SfArgs *args, GError **error);

/* Sets the seed, and the budget if one is given; otherwise that is `usual_budget_s`. */
bool sf_read_sweep(const SfArgs *args, double usual_budget_s, SfSweep *sweep, GError **error);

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

/* Prints the session's plan, as text or JSON. */
void sf_print_plan(SfSession *session, const SfArgs *args, double estimated_s);

/*
 * Saves the analysed result unless `store` is NULL, presents it, and passes on the sweep's
 * `failure`, if any. Returns the status of its verdict.
 */
SfExit sf_deliver(const SfResult *result, const SfArgs *args, SfStore *store, const GError *failure,
                  GError **error);

/* The rest of `run`, once the session has its experiments: plan, or measure, save and print. */
SfExit sf_run_session(SfSession *session, const SfArgs *args, const char *stem, GError **error);
