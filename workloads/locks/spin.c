#include <scalefit/lock.h>

#include <pthread.h>

static void setup(void *lock)
{
    pthread_spin_init(lock, PTHREAD_PROCESS_PRIVATE);
}

static void acquire(void *lock, void *local)
{
    (void)local;
    pthread_spin_lock(lock);
}

static void release(void *lock, void *local)
{
    (void)local;
    pthread_spin_unlock(lock);
}

static void teardown(void *lock)
{
    pthread_spin_destroy(lock);
}

SCALEFIT_LOCK(.name = "spin", .size = sizeof(pthread_spinlock_t), .acquire = acquire,
              .release = release, .setup = setup, .teardown = teardown,
              .summary = "The pthread spinlock: waiters read until it is free, then race for it");
