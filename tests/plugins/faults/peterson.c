/*
 * Peterson's lock, for two workers. NEW lacks the fence between its stores and its loads, so it
 * fails to exclude, but only when the workers run on different CPUs.
 */
#include <scalefit/lock.h>

#include <stdatomic.h>

#ifndef NEW
#define NEW 0
#endif

struct lock {
    atomic_int wants[2];
    atomic_int turn;
    atomic_int workers;
    atomic_int side_taken[2]; /* With more than two workers, those on one side take turns. */
};

static void setup_worker(void *lock, void *local)
{
    *(int *)local = atomic_fetch_add(&((struct lock *)lock)->workers, 1) % 2;
}

static void acquire(void *lock, void *local)
{
    struct lock *l = lock;
    int side = *(int *)local;
    int other = 1 - side;
    while (l->workers > 2 && atomic_exchange(&l->side_taken[side], 1)) {
    }
    atomic_store_explicit(&l->wants[side], 1, memory_order_release);
    if (NEW)
        atomic_store_explicit(&l->turn, other, memory_order_release);
    else
        atomic_exchange(&l->turn, other);
    while (atomic_load(&l->wants[other]) && atomic_load(&l->turn) == other) {
    }
}

static void release(void *lock, void *local)
{
    struct lock *l = lock;
    int side = *(int *)local;
    atomic_store_explicit(&l->wants[side], 0, memory_order_release);
    atomic_store_explicit(&l->side_taken[side], 0, memory_order_release);
}

SCALEFIT_LOCK(.name = "peterson", .size = sizeof(struct lock), .local_size = sizeof(int),
              .acquire = acquire, .release = release, .setup_worker = setup_worker);
