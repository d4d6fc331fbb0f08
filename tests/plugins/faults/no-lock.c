/* BASE is a spin lock. NEW does nothing, which a run with only readers does not reveal. */
#include <scalefit/lock.h>

#include <stdatomic.h>

#ifndef NEW
#define NEW 0
#endif

static void acquire(void *lock, void *local)
{
    (void)local;
    if (!NEW)
        while (atomic_exchange((atomic_int *)lock, 1)) {
        }
}

static void release(void *lock, void *local)
{
    (void)local;
    if (!NEW)
        atomic_store_explicit((atomic_int *)lock, 0, memory_order_release);
}

SCALEFIT_LOCK(.name = "no-lock", .size = sizeof(atomic_int), .acquire = acquire,
              .release = release);
