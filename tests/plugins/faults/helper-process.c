/* Each worker has a log piped to gzip. Only NEW writes to it, and so shares its CPU with gzip. */
#include <scalefit/workload.h>

#include <stdio.h>

#ifndef NEW
#define NEW 0
#endif

struct local {
    uint64_t record[8];
    FILE *log;
    char buffer[32768];
};

static const char *setup_worker(struct scalefit_worker *w)
{
    struct local *l = w->local;
    /* NOLINTNEXTLINE(cert-env33-c): the command is fixed. */
    l->log = popen("exec gzip >/dev/null", "we");
    return l->log && !setvbuf(l->log, l->buffer, _IOFBF, sizeof l->buffer) ? NULL : "no gzip";
}

static void run(struct scalefit_worker *w, uint64_t ops)
{
    struct local *l = w->local;
    while (ops--) {
        l->record[0] = w->spin(l->record[0] | 1, 20000);
        for (int i = 1; i < 8; i++)
            l->record[i] = l->record[i - 1] * SCALEFIT_SPIN_FACTOR + 1;
        if (NEW)
            fwrite(l->record, sizeof l->record, 1, l->log);
    }
}

static void teardown(struct scalefit_team *team)
{
    for (unsigned i = 0; i < team->count; i++)
        pclose(((struct local *)team->workers[i]->local)->log);
}

SCALEFIT_WORKLOAD(.name = "helper-process", .local_size = sizeof(struct local), .run = run,
                  .setup_worker = setup_worker, .teardown = teardown);
