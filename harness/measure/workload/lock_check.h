/* Untimed tests of a lock plug-in: does it exclude, and does it wake every waiter? */
#pragma once

#include "measure/workload/teams.h"

/* A burst of full contention at size `n`, if that can show anything. Then verifies the team. */
bool sf_lock_check_size(SfTeams *teams, int n, GError **error);

/*
 * What the measured sizes leave out: a race between two workers if only one was measured, and once
 * for each plug-in the search for lost wake-ups. With `any_size`, the user has not limited N, so it
 * is also tried with several waiters at once. Records in the series what has been tested.
 */
bool sf_lock_check_beyond(SfTeams *teams, int largest_n, bool any_size, SfSeries *series,
                          GError **error);
