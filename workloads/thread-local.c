/*
 * The job of `atomic-counter` without the sharing: each worker counts alone, and seldom adds its
 * count to the total. The price is a total that lags by up to `flush` events for each worker.
 */
#include <scalefit/workload.h>

#include <stdatomic.h>

enum {
    FLUSH,
    THINK
};

static const struct scalefit_param params[] = {
    [FLUSH] = {"flush", SCALEFIT_COUNT, "65536", "events between additions to the shared total"},
    [THINK] = {"think", SCALEFIT_WORK, "10ns", "computation between events"},
    {0},
};

static const char *configure(struct scalefit_team *team)
{
    return team->params[FLUSH].number >= 1 ? NULL : "flush must be at least 1";
}

static void run(struct scalefit_worker *w, uint64_t ops)
{
    _Atomic uint64_t *total = w->shared;
    volatile uint64_t *pending = w->local; /* or the compiler could count a whole batch at once */
    uint64_t flush = (uint64_t)w->params[FLUSH].number;
    uint64_t think_steps = w->params[THINK].steps;
    uint64_t value = 1;
    for (uint64_t i = 0; i < ops; i++) {
        if (think_steps)
            value = w->spin(value, think_steps);
        if (++*pending == flush) {
            atomic_fetch_add_explicit(total, flush, memory_order_relaxed);
            *pending = 0;
        }
    }
}

static const char *verify(const struct scalefit_team *team)
{
    uint64_t flushed = 0;
    for (unsigned i = 0; i < team->count; i++)
        flushed += team->workers[i]->done - *(const uint64_t *)team->workers[i]->local;
    if (atomic_load((_Atomic uint64_t *)team->shared) != flushed)
        return "the total and the private counts do not make up the workers' events";
    return NULL;
}

SCALEFIT_WORKLOAD(.name = "thread-local", .shared_size = sizeof(uint64_t),
                  .local_size = sizeof(uint64_t), .run = run,
                  .summary = "Counting privately and adding up seldom: the remedy for sharing",
                  .version = "1", .flags = SCALEFIT_STEADY, .params = params,
                  .configure = configure, .verify = verify);
