/*
 * Each worker hands batches to a thread of its own, which shares its CPU. NEW's thread spends a
 * fifth as long on a batch as the worker did, and BASE's next to nothing.
 */
#include <scalefit/workload.h>

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>

#ifndef NEW
#define NEW 0
#endif

enum {
    OP_STEPS = 2000,
    BATCH_OPS = 500,
    HELPER_STEPS = NEW ? OP_STEPS * BATCH_OPS / 5 : 1
};

struct local {
    uint64_t value, ops, checksum;
    sem_t batches;
    atomic_bool stopping;
    pthread_t helper;
};

static void *help(void *worker)
{
    const struct scalefit_worker *w = worker;
    struct local *local = w->local;
    while (!local->stopping)
        if (!sem_wait(&local->batches))
            local->checksum = w->spin(local->checksum | 1, HELPER_STEPS);
    return NULL;
}

static const char *setup_worker(struct scalefit_worker *w)
{
    struct local *local = w->local;
    sem_init(&local->batches, 0, 0);
    return pthread_create(&local->helper, NULL, help, w) ? "cannot start a thread" : NULL;
}

static void run(struct scalefit_worker *w, uint64_t ops)
{
    struct local *local = w->local;
    while (ops--) {
        local->value = w->spin(local->value | 1, OP_STEPS);
        if (++local->ops % BATCH_OPS == 0)
            sem_post(&local->batches);
    }
}

static void teardown(struct scalefit_team *team)
{
    for (unsigned i = 0; i < team->count; i++) {
        struct local *local = team->workers[i]->local;
        local->stopping = 1;
        sem_post(&local->batches);
        pthread_join(local->helper, NULL);
    }
}

SCALEFIT_WORKLOAD(.name = "helper-thread", .local_size = sizeof(struct local), .run = run,
                  .setup_worker = setup_worker, .teardown = teardown);
