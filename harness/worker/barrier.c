#include "worker/barrier.h"

#include "bare/basics.h"
#include "bare/clock.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    MOST_STAGES = 16
};

typedef struct {
    _Alignas(SF_APART) unsigned episode;
    struct {
        _Alignas(SF_APART) atomic_uint episode;
    } heard[MOST_STAGES];
} Seat;

struct SfBarrier {
    int count;
    Seat *seats; /* NULL when waiters sleep */
    pthread_barrier_t sleeping;
};

SfBarrier *sf_barrier_new(int count, bool sleeps)
{
    SfBarrier *barrier = sf_pages_new(sizeof *barrier);
    barrier->count = count;
    if (!sleeps)
        barrier->seats = sf_pages_new(count * sizeof(Seat));
    pthread_barrier_init(&barrier->sleeping, NULL, count);
    return barrier;
}

void sf_barrier_free(SfBarrier *barrier)
{
    pthread_barrier_destroy(&barrier->sleeping);
    sf_pages_free(barrier->seats, barrier->count * sizeof(Seat));
    sf_pages_free(barrier, sizeof *barrier);
}

/* Dissemination: at stage k each worker signals the one 2^k further on. */
void sf_barrier_wait(SfBarrier *barrier, int index)
{
    if (!barrier->seats) {
        pthread_barrier_wait(&barrier->sleeping);
        return;
    }
    Seat *own = &barrier->seats[index];
    unsigned episode = ++own->episode;
    for (int stage = 0; 1 << stage < barrier->count; stage++) {
        Seat *partner = &barrier->seats[(index + (1 << stage)) % barrier->count];
        atomic_store_explicit(&partner->heard[stage].episode, episode, memory_order_release);
        /* The signaller may already be one episode ahead. */
        while (atomic_load_explicit(&own->heard[stage].episode, memory_order_acquire) ==
               episode - 1)
            sf_relax();
    }
}
