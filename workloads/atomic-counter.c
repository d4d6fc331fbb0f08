/*
 * Workers count events in one shared total. No one waits for a lock, yet the total's cache line
 * visits one worker at a time. `sharded-lock` and `thread-local` are remedies for the same job.
 */
#include <scalefit/workload.h>

#include <stdatomic.h>

enum {
    THINK
};

static const struct scalefit_param params[] = {
    [THINK] = {"think", SCALEFIT_WORK, "10ns", "computation between events"},
    {0},
};

static void run(struct scalefit_worker *w, uint64_t ops)
{
    _Atomic uint64_t *total = w->shared;
    uint64_t think_steps = w->params[THINK].steps;
    uint64_t value = 1;
    for (uint64_t i = 0; i < ops; i++) {
        if (think_steps)
            value = w->spin(value, think_steps);
        atomic_fetch_add_explicit(total, 1, memory_order_relaxed);
    }
}

static const char *verify(const struct scalefit_team *team)
{
    uint64_t missing = atomic_load((_Atomic uint64_t *)team->shared);
    for (unsigned i = 0; i < team->count; i++)
        missing -= team->workers[i]->done;
    return missing ? "the total does not match the workers' events" : NULL;
}

SCALEFIT_WORKLOAD(.name = "atomic-counter", .shared_size = sizeof(uint64_t), .run = run,
                  .summary = "Counting with an atomic add: one cache line for everyone",
                  .version = "1", .flags = SCALEFIT_STEADY, .params = params, .verify = verify);
