/*
 * A futex lock. NEW looks for waiters before it unlocks, and so loses wake-ups. Under steady
 * contention the next release hides that. If each thread locks once and then waits for the other,
 * it hangs within 10,000 rounds.
 */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <scalefit/lock.h>

#include <linux/futex.h>
#include <stdatomic.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifndef NEW
#define NEW 0
#endif

struct lock {
    atomic_int held, waiters;
};

static void acquire(void *lock, void *local)
{
    (void)local;
    struct lock *l = lock;
    while (atomic_exchange(&l->held, 1)) {
        atomic_fetch_add(&l->waiters, 1);
        syscall(SYS_futex, &l->held, FUTEX_WAIT_PRIVATE, 1, 0, 0, 0);
        atomic_fetch_sub(&l->waiters, 1);
    }
}

static void release(void *lock, void *local)
{
    (void)local;
    struct lock *l = lock;
    int early = NEW ? atomic_load(&l->waiters) : 0;
    atomic_store(&l->held, 0);
    if (NEW ? early : atomic_load(&l->waiters))
        syscall(SYS_futex, &l->held, FUTEX_WAKE_PRIVATE, 1, 0, 0, 0);
}

SCALEFIT_LOCK(.name = "lost-wakeup", .size = sizeof(struct lock), .acquire = acquire,
              .release = release);
