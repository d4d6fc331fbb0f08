#include <scalefit/lock.h>

#include <pthread.h>

static void setup(void *lock)
{
    pthread_rwlock_init(lock, NULL);
}

static void acquire(void *lock, void *local)
{
    (void)local;
    pthread_rwlock_wrlock(lock);
}

static void release(void *lock, void *local)
{
    (void)local;
    pthread_rwlock_unlock(lock);
}

static void acquire_read(void *lock, void *local)
{
    (void)local;
    pthread_rwlock_rdlock(lock);
}

static void teardown(void *lock)
{
    pthread_rwlock_destroy(lock);
}

SCALEFIT_LOCK(.name = "rwlock", .size = sizeof(pthread_rwlock_t), .acquire = acquire,
              .release = release, .acquire_read = acquire_read, .release_read = release,
              .setup = setup, .teardown = teardown,
              .summary = "The pthread reader-writer lock; try it with reads=90%");
