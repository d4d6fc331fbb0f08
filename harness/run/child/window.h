/* One window of measurement: all workers' operations over one common stretch of wall-clock time. */
#pragma once

#include "data/result.h"
#include "run/child/team.h"

/* Fills in the trial's operations, seconds, disturbance and workers. */
bool sf_window_measure(SfTeam *team, double warmup_s, double window_s, SfTrial *trial,
                       GError **error);
