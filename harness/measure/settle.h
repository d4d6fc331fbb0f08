/*
 * Bringing a new team to its steady state before it is timed. While it still touches new memory it
 * pays for page faults, which a program that has run for a while does not.
 */
#pragma once

#include "measure/runner.h"

/* What has been learnt of one runner. It starts as zero. */
typedef struct {
    bool fills;               /* a new team takes a while to touch its memory */
    double leaks_pages_per_s; /* for each worker, if it never stops touching more; otherwise 0 */
} SfGrowth;

/* Learns from the first window of a team of `n`. */
void sf_growth_note(SfGrowth *growth, const SfWindow *first, int n);

/*
 * Runs the team of `request` untimed: for `age_s`, and then until its memory has stopped growing.
 * Adds the time to `*spent_s`.
 */
bool sf_settle_team(SfRunner *runner, SfGrowth *growth, SfTrialRequest request, double age_s,
                    double *spent_s, GError **error);

/* How long a team of `n` can run before a leak endangers the machine. */
double sf_growth_allows_s(const SfGrowth *growth, const SfRunner *runner, int n);
