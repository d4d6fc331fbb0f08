#include <scalefit/lock.h>

#include "spinlocks.h"

static void acquire(void *lock, void *local)
{
    (void)local;
    while (!ck_spinlock_fas_trylock(lock))
        ck_pr_stall();
}

static void release(void *lock, void *local)
{
    (void)local;
    ck_spinlock_fas_unlock(lock);
}

SCALEFIT_LOCK(.name = "tas", .size = sizeof(ck_spinlock_fas_t), .acquire = acquire,
              .release = release,
              .summary = "Test-and-set: every waiter keeps writing to the lock");
