#include <scalefit/lock.h>

#include <pthread.h>

static void setup(void *lock)
{
    pthread_mutex_init(lock, NULL);
}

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

static void teardown(void *lock)
{
    pthread_mutex_destroy(lock);
}

SCALEFIT_LOCK(.name = "pthread", .size = sizeof(pthread_mutex_t), .acquire = acquire,
              .release = release, .setup = setup, .teardown = teardown,
              .summary = "The default pthread mutex: a waiter sleeps at once");
