/* Stretches of a curve that no one law describes. */
#pragma once

#include "model/evidence.h"

/* Appends an SfRegime for each stretch, or nothing if there is only one. */
void sf_find_regimes(const SfEvidence *evidence, SfLoss loss, GArray *regimes);
