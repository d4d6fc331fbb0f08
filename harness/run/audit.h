/*
 * Whether short windows do a plug-in justice. It rests between them while other sizes run, so its
 * buffers drain and its timers fall due. The audit sets them against windows of unbroken running.
 */
#pragma once

#include "run/experiment.h"

/* What the next audit would take. */
double sf_audit_cost_s(const SfExperiment *experiment);

/*
 * Call it after the rounds of a block, until no suspects are left. Returns the length of window
 * that the workload needs, or 0 if short ones may do.
 */
double sf_audit(SfExperiment *experiment, GRand *dice);

/* Likewise, from what the runners and the trials so far have shown, with nothing measured. */
double sf_needed_window_s(const SfExperiment *experiment);
