/* A reader-writer lock. NEW's readers exclude each other. */
#include <scalefit/lock.h>

#include <stdatomic.h>

#ifndef NEW
#define NEW 0
#endif

static void acquire(void *lock, void *local)
{
    (void)local;
    for (int none = 0; !atomic_compare_exchange_weak((atomic_int *)lock, &none, -1); none = 0)
        while (atomic_load((atomic_int *)lock)) {
        }
}

static void release(void *lock, void *local)
{
    (void)local;
    atomic_store_explicit((atomic_int *)lock, 0, memory_order_release);
}

static void acquire_read(void *lock, void *local)
{
    (void)local;
    for (;;) {
        int readers = atomic_load((atomic_int *)lock);
        if (readers >= 0 && atomic_compare_exchange_weak((atomic_int *)lock, &readers, readers + 1))
            return;
    }
}

static void release_read(void *lock, void *local)
{
    (void)local;
    atomic_fetch_sub((atomic_int *)lock, 1);
}

SCALEFIT_LOCK(.name = "serial-readers", .size = 64, .acquire = acquire, .release = release,
              .acquire_read = NEW ? acquire : acquire_read,
              .release_read = NEW ? release : release_read);
