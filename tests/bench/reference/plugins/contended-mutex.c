/* Half of the work is done under one pthread mutex, so workers often sleep on it. */
#include <scalefit/workload.h>

#include <pthread.h>

static const char *setup(struct scalefit_team *team)
{
    return pthread_mutex_init(team->shared, NULL) ? "cannot make a mutex" : NULL;
}

static void run(struct scalefit_worker *w, uint64_t ops)
{
    uint64_t *value = w->local;
    while (ops--) {
        pthread_mutex_lock(w->shared);
        *value = w->spin(*value | 1, 1000);
        pthread_mutex_unlock(w->shared);
        *value = w->spin(*value, 1000);
    }
}

SCALEFIT_WORKLOAD(.name = "contended-mutex", .shared_size = sizeof(pthread_mutex_t),
                  .local_size = sizeof(uint64_t), .run = run, .setup = setup);
