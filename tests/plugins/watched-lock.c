/* A sound mutex, which a thread of its own also takes every millisecond, and never stops. */
#include <scalefit/lock.h>

#include <pthread.h>
#include <time.h>

static void acquire(void *lock, void *local)
{
    (void)local;
    pthread_mutex_lock(lock);
}

static void release(void *lock, void *local)
{
    (void)local;
    pthread_mutex_unlock(lock);
}

static void *watch(void *lock)
{
    for (;;) {
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
        acquire(lock, NULL);
        release(lock, NULL);
    }
}

static void setup(void *lock)
{
    pthread_t watcher;
    pthread_mutex_init(lock, NULL);
    if (pthread_create(&watcher, NULL, watch, lock) == 0)
        pthread_detach(watcher);
}

SCALEFIT_LOCK(.name = "watched", .size = sizeof(pthread_mutex_t), .acquire = acquire,
              .release = release, .setup = setup);
