#include <scalefit/lock.h>

#include "spinlocks.h"

static void acquire(void *lock, void *local)
{
    (void)local;
    ck_spinlock_ticket_lock(lock);
}

static void release(void *lock, void *local)
{
    (void)local;
    ck_spinlock_ticket_unlock(lock);
}

SCALEFIT_LOCK(.name = "ticket", .size = sizeof(ck_spinlock_ticket_t), .acquire = acquire,
              .release = release,
              .summary = "First come, first served; every waiter spins on one cache line");
