/* Judging two results that were measured at different times. */
#pragma once

#include "model/gate/limits.h"

/*
 * Moves the series that the two have in common into a new result, side by side and analysed, and
 * sets its comparison. Whatever makes the two incomparable makes the verdict inconclusive.
 */
SfResult *sf_compare_saved(SfResult *base, SfResult *candidate, double threshold,
                           const SfLimits *limits);
