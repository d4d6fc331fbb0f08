/* The verdict of a result that has a comparison, for a terminal, a pull request and a CI server. */
#pragma once

#include "data/result.h"
#include "report/grid.h"

char *sf_text_comparison(const SfResult *result, SfStyle style);
char *sf_markdown_comparison(const SfResult *result);
/* A test case for each size and each check. An inconclusive one is skipped. */
char *sf_junit_comparison(const SfResult *result);

/* What they share. */

/* "pass", "regression"..., or "faster" for a pass that is an improvement. */
const char *sf_change_label(const SfChange *change);
/* "-5.2% (-5.9% to -4.4%)". */
char *sf_change_text(const SfChange *change);

/* Both sides' throughput, the change and the verdict at each size of a scenario. */
SfGrid *sf_changes_grid(const SfResult *result, int scenario);
/* Both sides' lock latency and fairness; NULL if neither has any. */
SfGrid *sf_sides_lock_grid(const SfResult *result, int scenario);
