/* Each worker writes a message to its own pipe and reads it back. */
#include <scalefit/workload.h>

#include <stdlib.h>
#include <unistd.h>

static const char *setup_worker(struct scalefit_worker *w)
{
    return pipe(w->local) ? "cannot make a pipe" : NULL;
}

static void run(struct scalefit_worker *w, uint64_t ops)
{
    const int *ends = w->local;
    char message[256] = {0};
    while (ops--)
        if (write(ends[1], message, sizeof message) < 0 ||
            read(ends[0], message, sizeof message) < 0)
            abort();
}

static void teardown(struct scalefit_team *team)
{
    for (unsigned i = 0; i < team->count; i++) {
        const int *ends = team->workers[i]->local;
        close(ends[0]);
        close(ends[1]);
    }
}

SCALEFIT_WORKLOAD(.name = "pipe", .local_size = 2 * sizeof(int), .run = run,
                  .setup_worker = setup_worker, .teardown = teardown);
