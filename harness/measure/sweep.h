/* The one scheduler: it shares a time budget between experiments, block by block. */
#pragma once

#include "measure/experiment.h"

typedef struct {
    uint32_t seed;
    double budget_s;
    /* A budget that is not firm gives way to the fewest blocks that make an honest interval. */
    bool budget_is_firm;
    /* A firm budget that is hard also cuts short the pilot, the first two blocks and any round. */
    bool budget_is_hard;
    bool stop_at_failure;

    /* Asked after each block, once there are enough: does this experiment need no more? */
    bool (*is_settled)(const SfExperiment *experiment, void *context);
    void *settled_context;
    /* All go on until each needs no more, so that each sees how the machine drifts in the whole
     * run. */
    bool settle_together;

    /* Called after each round; may be NULL. `left_s` assumes that nothing settles early. */
    void (*progress)(double elapsed_s, double left_s, void *context);
    void *progress_context;

    double (*now_s)(void); /* NULL for the real clock */
} SfSweep;

/*
 * Adds trials to the points of each experiment's series, until all have settled, the budget is
 * spent or a signal comes. Points that got no trial are removed. Returns false, with the gravest
 * failure, if any size failed; the other sizes are measured all the same.
 */
bool sf_sweep(const SfSweep *sweep, SfExperiment *experiments, size_t count, GError **error);
