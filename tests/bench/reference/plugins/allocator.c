/* Each worker replaces blocks of mixed sizes at random. Link it with the allocator to measure. */
#include <scalefit/workload.h>

#include <stdlib.h>

enum {
    BLOCKS = 1024
};

struct local {
    uint64_t rng;
    char *blocks[BLOCKS];
};

static void run(struct scalefit_worker *w, uint64_t ops)
{
    struct local *local = w->local;
    while (ops--) {
        local->rng = local->rng * SCALEFIT_SPIN_FACTOR + 1;
        char **block = &local->blocks[(local->rng >> 48) % BLOCKS];
        free(*block);
        *block = malloc(16 + (local->rng >> 32) % 2048);
        if (!*block)
            abort();
        **block = 1;
    }
}

static void teardown(struct scalefit_team *team)
{
    for (unsigned i = 0; i < team->count; i++)
        for (int block = 0; block < BLOCKS; block++)
            free(((struct local *)team->workers[i]->local)->blocks[block]);
}

SCALEFIT_WORKLOAD(.name = "allocator", .local_size = sizeof(struct local), .run = run,
                  .teardown = teardown);
