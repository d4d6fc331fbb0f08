/* Each worker reads through its own 128 MiB of heap. An operation sums the next 64 KiB. */
#include <scalefit/workload.h>

#include <stdlib.h>
#include <string.h>

enum {
    WORDS = 16 << 20,
    CHUNK_WORDS = 8 << 10,
    LINE_WORDS = 8
};

struct local {
    uint64_t *words;
    size_t next;
    uint64_t sum;
};

static const char *setup_worker(struct scalefit_worker *w)
{
    struct local *local = w->local;
    local->words = malloc(WORDS * sizeof *local->words);
    if (!local->words)
        return "out of memory";
    memset(local->words, 1, WORDS * sizeof *local->words);
    return NULL;
}

static void run(struct scalefit_worker *w, uint64_t ops)
{
    struct local *local = w->local;
    while (ops--) {
        uint64_t sum = 0;
        for (size_t i = 0; i < CHUNK_WORDS; i += LINE_WORDS)
            sum += local->words[local->next + i];
        local->sum += sum;
        local->next = (local->next + CHUNK_WORDS) % WORDS;
    }
}

static void teardown(struct scalefit_team *team)
{
    for (unsigned i = 0; i < team->count; i++)
        free(((struct local *)team->workers[i]->local)->words);
}

SCALEFIT_WORKLOAD(.name = "scan", .local_size = sizeof(struct local), .run = run,
                  .setup_worker = setup_worker, .teardown = teardown);
