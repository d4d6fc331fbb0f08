/* A pool of one connection, guarded by a semaphore and held for some tens of microseconds. */
#include <scalefit/workload.h>

#include <semaphore.h>

static const char *setup(struct scalefit_team *team)
{
    return sem_init(team->shared, 0, 1) ? "cannot make a semaphore" : NULL;
}

static void run(struct scalefit_worker *w, uint64_t ops)
{
    uint64_t *value = w->local;
    while (ops--) {
        while (sem_wait(w->shared)) {
        }
        *value = w->spin(*value | 1, 20000);
        sem_post(w->shared);
        /* The pause varies, or the workers would fall into step and never meet. */
        *value = w->spin(*value, *value >> 48);
    }
}

SCALEFIT_WORKLOAD(.name = "semaphore", .shared_size = sizeof(sem_t), .local_size = sizeof(uint64_t),
                  .run = run, .setup = setup);
