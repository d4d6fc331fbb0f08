/* Link it with an allocator: LDFLAGS=-l:libtcmalloc_minimal.so.4, or -ljemalloc. */
#include <scalefit/workload.h>

#include <stdlib.h>

static void run(struct scalefit_worker *w, uint64_t ops)
{
    uint64_t *count = w->local;
    while (ops--) {
        void *volatile block = malloc(2000 + (++*count & 511));
        free(block);
    }
}

SCALEFIT_WORKLOAD(.name = "malloc-free", .local_size = sizeof(uint64_t), .run = run);
