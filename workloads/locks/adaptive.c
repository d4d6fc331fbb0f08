#include <scalefit/lock.h>

#include <pthread.h>

static void setup(void *lock)
{
    pthread_mutexattr_t kind;
    pthread_mutexattr_init(&kind);
    pthread_mutexattr_settype(&kind, PTHREAD_MUTEX_ADAPTIVE_NP);
    pthread_mutex_init(lock, &kind);
    pthread_mutexattr_destroy(&kind);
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

SCALEFIT_LOCK(.name = "adaptive", .size = sizeof(pthread_mutex_t), .acquire = acquire,
              .release = release, .setup = setup, .teardown = teardown,
              .summary = "glibc's adaptive mutex: a waiter spins a little, then sleeps");
