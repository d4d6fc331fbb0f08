/* What the judges of a gate share, and the verdict of the whole. */
#pragma once

#include "data/result.h"

/*
 * The confidence at which each of `tests` intervals may be read, at look number `look` (from 0), so
 * that all of them at all looks hold together at 95%.
 */
double sf_gate_confidence(int tests, int look);

/* Whether `figure` is surely at least `least`, surely below it, or neither. */
SfVerdict sf_verdict_at_least(SfEstimate figure, double least);

/* "N = 2", or "N = 2 (short hold)" in a scenario that has a name. */
char *sf_gate_place(const SfComparison *comparison, int scenario, double n);

/* Judges `ratio`, NEW over BASE, against the scenario's threshold. Returns the new change. */
SfChange *sf_add_change(SfComparison *comparison, int scenario, double n, SfEstimate ratio);

/* Adds a failed check for each failure of the series, which is called `who`. */
void sf_add_failures(SfComparison *comparison, const SfSeries *series, const char *who);

/* The gravest verdict of all the changes and checks so far. */
SfVerdict sf_gravest(const SfComparison *comparison);

/*
 * Sets the verdict and the conclusion, which says what would settle a change that is still in
 * doubt: `seconds` of measuring gave its interval, or NaN if no more can be measured. `sides` are
 * as in model/gate/scope.h, or NULL if there are none.
 */
void sf_comparison_conclude(SfComparison *comparison, const GPtrArray *sides, double seconds);
