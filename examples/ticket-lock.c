/*
 * An example lock. Copy it, put your own lock in, and gate a change with:
 *
 *     scalefit compare old.c new.c
 *
 * <scalefit/lock.h> describes the optional hooks, such as set-up and read locking.
 */
#include <scalefit/lock.h>

#include <stdatomic.h>

/* scalefit supplies the memory, zeroed. */
struct ticket_lock {
    atomic_uint next;
    atomic_uint serving;
};

/* `local` is the calling worker's own memory, for a lock that needs a queue node. */
static void acquire(void *lock, void *local)
{
    (void)local;
    struct ticket_lock *self = lock;
    unsigned ticket = atomic_fetch_add_explicit(&self->next, 1, memory_order_relaxed);
    while (atomic_load_explicit(&self->serving, memory_order_acquire) != ticket)
        continue;
}

static void release(void *lock, void *local)
{
    (void)local;
    struct ticket_lock *self = lock;
    unsigned ticket = atomic_load_explicit(&self->serving, memory_order_relaxed);
    atomic_store_explicit(&self->serving, ticket + 1, memory_order_release);
}

SCALEFIT_LOCK(.name = "my-ticket", .size = sizeof(struct ticket_lock), .acquire = acquire,
              .release = release);
