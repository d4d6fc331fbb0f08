/* Counts keys in a shared table of 128 MiB. It comes from calloc, so its pages start untouched. */
#include <scalefit/workload.h>

#include <stdatomic.h>
#include <stdlib.h>

enum {
    BITS = 23
};

struct slot {
    _Atomic uint64_t key;
    _Atomic uint64_t count;
};

static const char *setup(struct scalefit_team *team)
{
    struct slot **table = team->shared;
    *table = calloc((size_t)1 << BITS, sizeof **table);
    return *table ? NULL : "out of memory";
}

static void run(struct scalefit_worker *w, uint64_t ops)
{
    struct slot *table = *(struct slot **)w->shared;
    uint64_t key = *(uint64_t *)w->local;
    while (ops--) {
        key = key * SCALEFIT_SPIN_FACTOR + 2 * (uint64_t)w->index + 1;
        struct slot *slot = &table[w->spin(key ^ key >> 29, 20) >> (64 - BITS)];
        /* A new key evicts the old one, so the cost does not depend on how full the table is. */
        uint64_t found = atomic_exchange(&slot->key, key) == key;
        uint64_t count = atomic_load_explicit(&slot->count, memory_order_relaxed);
        atomic_store_explicit(&slot->count, found * count + 1, memory_order_relaxed);
    }
    *(uint64_t *)w->local = key;
}

static void teardown(struct scalefit_team *team)
{
    free(*(struct slot **)team->shared);
}

SCALEFIT_WORKLOAD(.name = "hash-table", .shared_size = sizeof(struct slot *),
                  .local_size = sizeof(uint64_t), .run = run, .setup = setup, .teardown = teardown);
