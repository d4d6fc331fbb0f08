/*
 * A futex lock that is free, held or contended. NEW reads the state and frees the lock in two
 * steps, with its bookkeeping between them, and so misses a waiter that arrives meanwhile.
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

enum {
    FREE,
    HELD,
    CONTENDED
};

/* Long enough for a waiter to fall asleep meanwhile. */
static const int BOOKKEEPING_STEPS = 400;

struct lock {
    atomic_int state;
    uint64_t checksum;
};

static void acquire(void *lock, void *local)
{
    (void)local;
    struct lock *l = lock;
    int expected = FREE;
    if (atomic_compare_exchange_strong(&l->state, &expected, HELD))
        return;
    while (atomic_exchange(&l->state, CONTENDED) != FREE)
        syscall(SYS_futex, &l->state, FUTEX_WAIT_PRIVATE, CONTENDED, 0, 0, 0);
}

static void release(void *lock, void *local)
{
    (void)local;
    struct lock *l = lock;
    int early = atomic_load(&l->state);
    uint64_t checksum = l->checksum;
    for (int i = 0; i < BOOKKEEPING_STEPS; i++)
        checksum = checksum * 6364136223846793005U + 1;
    l->checksum = checksum;
    int late = atomic_exchange(&l->state, FREE);
    if ((NEW ? early : late) == CONTENDED)
        syscall(SYS_futex, &l->state, FUTEX_WAKE_PRIVATE, 1, 0, 0, 0);
}

SCALEFIT_LOCK(.name = "three-state-futex", .size = sizeof(struct lock), .acquire = acquire,
              .release = release);
