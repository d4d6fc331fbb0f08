/*
 * A collector marks every live object once in 1024 operations. NEW leaks one object in eight, so
 * its pauses lengthen with age while the operations between them stay as fast as BASE's.
 */
#include <scalefit/workload.h>

#include <stdlib.h>

#ifndef NEW
#define NEW 0
#endif

enum {
    MOST_OBJECTS = 1 << 20
};

struct object {
    struct object *next;
    uint64_t mark;
    char payload[40];
};

struct local {
    uint64_t value, ops, leaked;
    struct object *live;
};

static void free_newest(struct local *local)
{
    struct object *newest = local->live;
    local->live = newest->next;
    free(newest);
}

static void run(struct scalefit_worker *w, uint64_t ops)
{
    struct local *local = w->local;
    while (ops--) {
        struct object *made = malloc(sizeof *made);
        if (!made)
            abort();
        made->next = local->live;
        local->live = made;
        local->value = w->spin(local->value | 1, 2000);
        if (++local->ops % 1024 == 0)
            for (struct object *object = local->live; object; object = object->next)
                object->mark = local->ops;
        if (NEW && local->ops % 8 == 0 && local->leaked < MOST_OBJECTS)
            local->leaked++;
        else
            free_newest(local);
    }
}

static void teardown(struct scalefit_team *team)
{
    for (unsigned i = 0; i < team->count; i++)
        for (struct local *local = team->workers[i]->local; local->live;)
            free_newest(local);
}

SCALEFIT_WORKLOAD(.name = "leak", .local_size = sizeof(struct local), .run = run,
                  .teardown = teardown);
