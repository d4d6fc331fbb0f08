/* One window of measurement: all workers' operations over one common stretch of wall-clock time. */
#pragma once

#include "data/result.h"
#include "run/child/observer.h"
#include "run/child/team.h"

typedef enum {
    SF_WINDOW_PLAIN,
    SF_WINDOW_WAITS,  /* also times the waits for a lock */
    SF_WINDOW_PHASES, /* also times every phase, and reads the counters */
    SF_WINDOW_STRESS, /* see scalefit_worker.stress */
} SfWindowKind;

/* Fills in the trial's operations, seconds, disturbance and workers, and adds to `detail`. */
bool sf_window_measure(SfTeam *team, SfWindowKind kind, double warmup_s, double window_s,
                       SfTrial *trial, SfDetail *detail, GError **error);
