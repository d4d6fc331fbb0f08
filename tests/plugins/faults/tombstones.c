/* A hash table with churn. NEW never purges its tombstones, so it slows as it ages. */
#include <scalefit/workload.h>

#ifndef NEW
#define NEW 0
#endif

enum {
    BITS = 17,
    SLOTS = 1 << BITS
};

struct table {
    uint64_t key, value;
    unsigned char slots[SLOTS];
};

static volatile unsigned char deleted = NEW ? 2 : 0;

static void run(struct scalefit_worker *w, uint64_t ops)
{
    struct table *t = w->local;
    while (ops--) {
        t->key = t->key * SCALEFIT_SPIN_FACTOR + 1;
        unsigned home = t->key >> (64 - BITS), i = home;
        for (int probes = 0; t->slots[i] && probes < 4096; probes++)
            i = (i + 1) % SLOTS;
        t->value = w->spin((t->value + i) | 1, 2000);
        t->slots[home] = deleted;
    }
}

SCALEFIT_WORKLOAD(.name = "tombstones", .local_size = sizeof(struct table), .run = run);
