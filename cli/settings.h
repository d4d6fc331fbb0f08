/* The options of the commands that measure, and what they set up. */
#pragma once

#include "cli/options.h"
#include "jobs/session.h"
#include "measure/sweep.h"

extern const SfOption sf_setting_options[]; /* those of SfSettings but --weak */
extern const SfOption sf_sweep_options[];   /* --budget, --precision */
extern const SfOption sf_seed_options[];    /* --seed */
extern const SfOption sf_weak_options[];    /* --weak, for workloads */
extern const SfOption sf_plan_options[];    /* --plan, --topology */
extern const SfOption sf_output_options[];  /* -o */
extern const SfOption sf_workload_keys[];   /* "workload" and "name", in a config's entry */

/* The texts are borrowed from `args`. */
bool sf_read_settings(const SfArgs *args, SfSettings *settings, GError **error);

/* For this machine, or under --plan for --topology. */
SfSession *sf_open_session(const SfArgs *args, GError **error);

/* Adds the workload of an entry, with sf_workload_keys, in the config file `origin`. */
bool sf_add_entry(SfSession *session, const SfArgs *entry, const char *origin,
                  const SfSettings *settings, GError **error);

/* Sets the seed, and the budget if one is given; otherwise that is `usual_budget_s`. */
bool sf_read_sweep(const SfArgs *args, double usual_budget_s, SfSweep *sweep, GError **error);
