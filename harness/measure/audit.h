/*
 * Whether short windows do a plug-in justice. It rests between them while other cells run, so its
 * buffers drain, its caches cool and its timers fall due. The audit sets them against a long
 * window.
 */
#pragma once

#include "measure/experiment.h"

/*
 * Audits every size, unless the deadline comes first. Where short windows cannot be shown to be
 * right, it moves the experiment to long ones. The outcome goes in each series' `method`.
 */
void sf_audit(SfExperiment *experiment, SfDeadline deadline, GRand *rng);
