/* Every operation walks a list of listeners. NEW never removes one, so the list slowly grows. */
#include <scalefit/workload.h>

#ifndef NEW
#define NEW 0
#endif

enum {
    MOST_LISTENERS = 4096,
    OPS_PER_LISTENER = 2048
};

struct listener {
    struct listener *next;
    uint64_t id;
};

struct local {
    uint64_t value, ops, used;
    struct listener *first;
    struct listener pool[MOST_LISTENERS];
};

static void run(struct scalefit_worker *w, uint64_t ops)
{
    struct local *local = w->local;
    while (ops--) {
        if (local->ops++ % OPS_PER_LISTENER == 0 && local->used < MOST_LISTENERS) {
            struct listener *added = &local->pool[local->used++];
            *added = (struct listener){NEW ? local->first : NULL, local->ops};
            local->first = added;
        }
        uint64_t sum = local->value;
        for (const struct listener *listener = local->first; listener; listener = listener->next)
            sum += listener->id;
        local->value = w->spin(sum | 1, 2000);
    }
}

SCALEFIT_WORKLOAD(.name = "growing-list", .local_size = sizeof(struct local), .run = run);
