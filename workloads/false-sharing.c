/*
 * Each worker increments a counter of its own, but neighbours can share a cache line. Increments
 * are atomic because a plain one runs at either of two speeds, even on one thread.
 */
#include <scalefit/workload.h>

#include <stdatomic.h>

enum {
    STRIDE
};

static const struct scalefit_param params[] = {
    [STRIDE] = {"stride", SCALEFIT_BYTES, "8", "bytes between workers' counters"},
    {0},
};

static _Atomic uint64_t *counter(const struct scalefit_worker *w)
{
    return (_Atomic uint64_t *)((char *)w->shared + w->index * (size_t)w->params[STRIDE].number);
}

static const char *configure(struct scalefit_team *team)
{
    double stride = team->params[STRIDE].number;
    if (stride < 8 || stride > 1 << 20 || (size_t)stride % 8)
        return "stride must be a multiple of 8, from 8 to 1MiB";
    team->shared_size = team->count * (size_t)stride;
    return NULL;
}

static void run(struct scalefit_worker *w, uint64_t ops)
{
    _Atomic uint64_t *mine = counter(w);
    for (uint64_t i = 0; i < ops; i++)
        atomic_fetch_add_explicit(mine, 1, memory_order_relaxed);
}

static const char *verify(const struct scalefit_team *team)
{
    for (unsigned i = 0; i < team->count; i++)
        if (atomic_load(counter(team->workers[i])) != team->workers[i]->done)
            return "a counter does not match its worker's increments";
    return NULL;
}

SCALEFIT_WORKLOAD(.name = "false-sharing", .run = run,
                  .summary = "Private counters in a shared cache line: the cost of coherency",
                  .version = "1", .flags = SCALEFIT_STEADY, .params = params,
                  .configure = configure, .verify = verify);
