/* Random updates to 256 MiB. Only BASE touches it in set-up; once touched, they are equal. */
#include <scalefit/workload.h>

#include <string.h>

#ifndef NEW
#define NEW 0
#endif

enum {
    SLOTS = 32 << 20
};

static const char *setup(struct scalefit_team *team)
{
    if (!NEW)
        memset(team->shared, 0, team->shared_size);
    return NULL;
}

static void run(struct scalefit_worker *w, uint64_t ops)
{
    uint64_t key = *(uint64_t *)w->local + w->index;
    while (ops--) {
        key = w->spin(key * 2 + 1, 20) + 1;
        key ^= key >> 31;
        volatile uint64_t *slot = (uint64_t *)w->shared + (key >> 20) % SLOTS;
        key += *slot & 1;
        *slot = key << 1;
    }
    *(uint64_t *)w->local = key;
}

SCALEFIT_WORKLOAD(.name = "big-table", .shared_size = SLOTS * sizeof(uint64_t),
                  .local_size = sizeof(uint64_t), .run = run, .setup = setup);
