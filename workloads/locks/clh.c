#include <scalefit/lock.h>

#include "spinlocks.h"

/* Nodes pass from worker to worker, in an order that ThreadSanitizer cannot see in assembly. */
#ifdef __SANITIZE_THREAD__
#include <sanitizer/tsan_interface.h>
#define ACQUIRED(lock) __tsan_acquire(lock)
#define RELEASING(lock) __tsan_release(lock)
#else
#define ACQUIRED(lock) (void)(lock)
#define RELEASING(lock) (void)(lock)
#endif

struct lock {
    ck_spinlock_clh_t *tail;
    _Alignas(256) ck_spinlock_clh_t first;
};

struct local {
    ck_spinlock_clh_t *current; /* on release, a worker takes over its predecessor's node */
    _Alignas(256) ck_spinlock_clh_t first;
};

static void setup(void *lock)
{
    ck_spinlock_clh_init(&((struct lock *)lock)->tail, &((struct lock *)lock)->first);
}

static void setup_worker(void *lock, void *local)
{
    (void)lock;
    ((struct local *)local)->current = &((struct local *)local)->first;
}

static void acquire(void *lock, void *local)
{
    ck_spinlock_clh_lock(&((struct lock *)lock)->tail, ((struct local *)local)->current);
    ACQUIRED(lock);
}

static void release(void *lock, void *local)
{
    RELEASING(lock);
    ck_spinlock_clh_unlock(&((struct local *)local)->current);
}

SCALEFIT_LOCK(.name = "clh", .size = sizeof(struct lock), .local_size = sizeof(struct local),
              .acquire = acquire, .release = release, .setup = setup, .setup_worker = setup_worker,
              .summary = "A queue in which each waiter spins on its predecessor's node");
