/* A pthread reader-writer lock, taken for writing one time in sixteen. */
#include <scalefit/workload.h>

#include <pthread.h>

static const char *setup(struct scalefit_team *team)
{
    return pthread_rwlock_init(team->shared, NULL) ? "cannot make a lock" : NULL;
}

static void run(struct scalefit_worker *w, uint64_t ops)
{
    uint64_t *rng = w->local;
    while (ops--) {
        if (*rng >> 60)
            pthread_rwlock_rdlock(w->shared);
        else
            pthread_rwlock_wrlock(w->shared);
        *rng = w->spin(*rng, 1000) + 2 * (uint64_t)w->index + 1;
        pthread_rwlock_unlock(w->shared);
        *rng = w->spin(*rng, 2000);
    }
}

SCALEFIT_WORKLOAD(.name = "rwlock", .shared_size = sizeof(pthread_rwlock_t),
                  .local_size = sizeof(uint64_t), .run = run, .setup = setup);
