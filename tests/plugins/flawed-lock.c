/* A ticket lock with the flaw that -DFLAW names. */
#include <scalefit/lock.h>

#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

enum flaw {
    SOUND,
    OPEN,         /* excludes nothing */
    LEAKY,        /* lets a second worker in, once in 5,000 times */
    OPEN_READERS, /* lets readers in beside a writer */
    CRASHING,
    DEADLOCKING,
    STALLING,       /* for 5 ms, 45 ms after its last stall */
    STALLING_OFTEN, /* for 0.5 ms in every 5, which is less than a round takes */
    STALLING_LATE,  /* for 5 ms, after every 37,500 acquisitions: 45 ms at the usual times */
    STALLING_ALONE, /* likewise, but outside the lock */
    STARVING,       /* makes every worker but the first wait long */
};

#ifndef FLAW
#define FLAW SOUND
#endif
static const enum flaw flaw = FLAW;

struct lock {
    atomic_uint next;
    atomic_uint serving;
    atomic_uint workers;
    unsigned long acquisitions;
    double stalled_at_s;
};

struct local {
    unsigned index;
    unsigned long calls;
    int skipped;
};

static double now_s(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void stall(double seconds)
{
    for (double end_s = now_s() + seconds; now_s() < end_s;)
        continue;
}

static void setup_worker(void *lock, void *local)
{
    ((struct local *)local)->index = atomic_fetch_add(&((struct lock *)lock)->workers, 1);
}

static void acquire(void *memory, void *own)
{
    struct lock *lock = memory;
    struct local *local = own;
    local->calls++;
    local->skipped = flaw == OPEN || (flaw == LEAKY && local->calls % 5000 == 0);
    if (local->skipped)
        return;
    if (flaw == CRASHING && local->index)
        abort();
    if (flaw == STARVING && local->index)
        stall(500e-6);
    if (flaw == STALLING_ALONE && local->calls % 37500 == 0)
        stall(5e-3);
    unsigned ticket = atomic_fetch_add(&lock->next, flaw == DEADLOCKING && local->index ? 2 : 1);
    while (atomic_load(&lock->serving) != ticket)
        continue;
    if (flaw == STALLING_LATE && ++lock->acquisitions % 37500 == 0)
        stall(5e-3);
    if (flaw == STALLING && local->calls % 256 == 0 && now_s() > lock->stalled_at_s + 50e-3) {
        lock->stalled_at_s = now_s();
        stall(5e-3);
    }
    if (flaw == STALLING_OFTEN && local->calls % 16 == 0 && now_s() > lock->stalled_at_s + 5e-3) {
        lock->stalled_at_s = now_s();
        stall(0.5e-3);
    }
}

static void release(void *lock, void *local)
{
    if (!((struct local *)local)->skipped)
        atomic_fetch_add(&((struct lock *)lock)->serving, 1);
}

static void ignore(void *lock, void *local)
{
    (void)lock;
    (void)local;
}

SCALEFIT_LOCK(.name = "flawed", .size = sizeof(struct lock), .local_size = sizeof(struct local),
              .acquire = acquire, .release = release,
              .acquire_read = FLAW == OPEN_READERS ? ignore : NULL,
              .release_read = FLAW == OPEN_READERS ? ignore : NULL, .setup_worker = setup_worker);
