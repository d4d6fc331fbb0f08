/* Judging two series that were measured side by side, in the same rounds and blocks. */
#pragma once

#include "model/gate/limits.h"

/* Adds the scenario's changes and checks, each read at `confidence`. */
void sf_judge_paired(SfComparison *comparison, int scenario, const SfSeries *base,
                     const SfSeries *candidate, const SfLimits *limits, double confidence);

/* Adds what the reader should know of the two analysed series, whatever the verdict. */
void sf_note_sides(SfComparison *comparison, int scenario, const SfSeries *base,
                   const SfSeries *candidate);
