/*
 * A lock whose waiters sleep on a condition variable. NEW releases without the mutex, so its signal
 * can fall between a waiter's test and its wait. Under steady contention the next signal hides
 * that.
 */
#include <scalefit/lock.h>

#include <pthread.h>
#include <stdatomic.h>

#ifndef NEW
#define NEW 0
#endif

struct lock {
    atomic_int held;
    pthread_mutex_t mutex;
    pthread_cond_t released;
};

static void setup(void *lock)
{
    struct lock *l = lock;
    pthread_mutex_init(&l->mutex, NULL);
    pthread_cond_init(&l->released, NULL);
}

static void acquire(void *lock, void *local)
{
    (void)local;
    struct lock *l = lock;
    if (!atomic_exchange(&l->held, 1))
        return;
    pthread_mutex_lock(&l->mutex);
    while (atomic_exchange(&l->held, 1))
        pthread_cond_wait(&l->released, &l->mutex);
    pthread_mutex_unlock(&l->mutex);
}

static void release(void *lock, void *local)
{
    (void)local;
    struct lock *l = lock;
    if (!NEW)
        pthread_mutex_lock(&l->mutex);
    atomic_store(&l->held, 0);
    if (!NEW)
        pthread_mutex_unlock(&l->mutex);
    pthread_cond_signal(&l->released);
}

SCALEFIT_LOCK(.name = "lost-signal", .size = sizeof(struct lock), .acquire = acquire,
              .release = release, .setup = setup);
