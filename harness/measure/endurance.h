/*
 * What only shows in a process that has run for a while: throughput that changes with its age, and
 * pauses and slow spells that are too rare for the audit. For a command, the like of that is a rare
 * slow run.
 */
#pragma once

#include "measure/experiment.h"

/*
 * Runs the last arm unbroken at its largest size, for about two seconds or what the deadline
 * leaves. If that differs from what the rounds would see, and from the other side, it sets the
 * experiment's `age_s` or `long_s`. What was seen goes in each series' `method`.
 */
void sf_test_endurance(SfExperiment *experiment, SfDeadline deadline, GRand *rng);

/* Runs the last arm's command many times. If a few runs are far slower, it sets `least_trials`. */
void sf_seek_slow_runs(SfExperiment *experiment, SfDeadline deadline, GRand *rng);
