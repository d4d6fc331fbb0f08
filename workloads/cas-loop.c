/*
 * The job of `atomic-counter`, as lock-free code does any update: read, compute, compare and swap,
 * and start again if another worker came between. A failed attempt moves the line for nothing.
 */
#include <scalefit/workload.h>

#include <stdatomic.h>

enum {
    HOLD,
    THINK
};

static const struct scalefit_param params[] = {
    [HOLD] = {"hold", SCALEFIT_WORK, "0", "computation between the read and the swap"},
    [THINK] = {"think", SCALEFIT_WORK, "10ns", "computation between events"},
    {0},
};

static void run(struct scalefit_worker *w, uint64_t ops)
{
    _Atomic uint64_t *total = w->shared;
    uint64_t hold_steps = w->params[HOLD].steps;
    uint64_t think_steps = w->params[THINK].steps;
    uint64_t value = 1;
    for (uint64_t i = 0; i < ops; i++) {
        if (think_steps)
            value = w->spin(value, think_steps);
        uint64_t seen = atomic_load_explicit(total, memory_order_relaxed);
        do {
            /* The work depends on what was read, so it cannot hide the cache miss. */
            if (hold_steps)
                value = w->spin(value + seen, hold_steps);
        } while (!atomic_compare_exchange_weak(total, &seen, seen + 1));
    }
}

static const char *verify(const struct scalefit_team *team)
{
    uint64_t events = 0;
    for (unsigned i = 0; i < team->count; i++)
        events += team->workers[i]->done;
    return atomic_load((_Atomic uint64_t *)team->shared) == events ? NULL : "a swap was lost";
}

SCALEFIT_WORKLOAD(.name = "cas-loop", .shared_size = sizeof(uint64_t), .run = run,
                  .summary = "Counting with compare-and-swap: contention wastes attempts",
                  .version = "1", .flags = SCALEFIT_STEADY, .params = params, .verify = verify);
