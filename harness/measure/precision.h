/* The stopping rule of a single series: measure until every speed-up is known well enough. */
#pragma once

#include "measure/experiment.h"

/* An `is_settled` for SfSweep: is every speed-up known to within the fraction `*precision`? */
bool sf_is_precise(const SfExperiment *experiment, void *precision);
