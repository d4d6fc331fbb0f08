/*
 * Each worker caches the results of a slow function. BASE fills its cache in set-up. NEW fills it
 * on demand, which takes about a second; after that they are equal.
 */
#include <scalefit/workload.h>

#ifndef NEW
#define NEW 0
#endif

enum {
    BITS = 15,
    MISS_STEPS = 25000
};

struct local {
    uint64_t rng, value;
    uint16_t cache[1 << BITS];
};

/* Volatile, so that both sides compile to the same code. */
static volatile int prefill = !NEW;

static const char *setup_worker(struct scalefit_worker *w)
{
    struct local *local = w->local;
    for (uint64_t key = 0; prefill && key < 1 << BITS; key++)
        local->cache[key] = (uint16_t)scalefit_spin_result(2 * key + 1, MISS_STEPS);
    return NULL;
}

static void run(struct scalefit_worker *w, uint64_t ops)
{
    struct local *local = w->local;
    while (ops--) {
        local->rng = local->rng * SCALEFIT_SPIN_FACTOR + 1;
        uint64_t key = local->rng >> (64 - BITS);
        if (!local->cache[key])
            local->cache[key] = (uint16_t)w->spin(2 * key + 1, MISS_STEPS);
        local->value = w->spin(local->value + local->cache[key], 300);
    }
}

SCALEFIT_WORKLOAD(.name = "cold-cache", .local_size = sizeof(struct local), .run = run,
                  .setup_worker = setup_worker);
