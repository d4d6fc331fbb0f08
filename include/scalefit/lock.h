/*
 * The interface between scalefit and a lock. C11 or C++. A lock runs inside the `mutex` workload,
 * which supplies the critical section and checks that the lock excludes:
 *
 *     static void acquire(void *lock, void *local) { ... }
 *     static void release(void *lock, void *local) { ... }
 *     SCALEFIT_LOCK(.name = "mine", .size = 64, .acquire = acquire, .release = release);
 *
 * `lock` is `size` bytes that the workers share. `local` is `local_size` bytes of the calling
 * worker's own, such as a queue node. Both start zeroed, are aligned to 256 bytes and keep their
 * addresses. One process holds several locks, so keep nothing in globals.
 */
#ifndef SCALEFIT_LOCK_H
#define SCALEFIT_LOCK_H

#include <scalefit/export.h>

#include <stddef.h>
#include <stdint.h>

/* Only `name`, `size`, `acquire` and `release` are required. C++ needs the fields in this order. */
struct scalefit_lock {
    uint32_t abi;             /* set by SCALEFIT_LOCK */
    uint32_t descriptor_size; /* likewise */

    const char *name;
    size_t size;
    size_t local_size;
    void (*acquire)(void *lock, void *local);
    void (*release)(void *lock, void *local);

    /* A reader-writer lock has both. Without them, readers take the lock as writers do. */
    void (*acquire_read)(void *lock, void *local);
    void (*release_read)(void *lock, void *local);

    void (*setup)(void *lock);
    void (*setup_worker)(void *lock, void *local); /* on the worker's own pinned thread */
    void (*teardown)(void *lock);

    const char *summary;
};

#define SCALEFIT_LOCK(...) SCALEFIT_EXPORT(scalefit_lock, scalefit_lock_plugin, __VA_ARGS__)

#endif
