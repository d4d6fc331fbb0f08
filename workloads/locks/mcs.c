#include <scalefit/lock.h>

#include "spinlocks.h"

static void acquire(void *lock, void *local)
{
    ck_spinlock_mcs_lock(lock, local);
}

static void release(void *lock, void *local)
{
    ck_spinlock_mcs_unlock(lock, local);
}

SCALEFIT_LOCK(.name = "mcs", .size = sizeof(ck_spinlock_mcs_t),
              .local_size = sizeof(ck_spinlock_mcs_context_t), .acquire = acquire,
              .release = release, .summary = "A queue in which each waiter spins on its own node");
