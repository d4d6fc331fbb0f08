#include "worker/threads.h"

#include "bare/affinity.h"
#include "bare/basics.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <string.h>

typedef struct {
    SfThreads *all;
    int index;
    int cpu;
    int found_on;
    bool pinned;
    pthread_t id;
    sem_t wake;
} Thread;

enum {
    MOST_THREADS = 1 << 16 /* their memory is touched only as they start */
};

struct SfThreads {
    const SfPlace *places;
    int place_count;
    int started;

    SfThreadJob job; /* NULL tells a thread to end */
    void *context;
    int count;
    atomic_int running;
    sem_t finished;
    Thread at[MOST_THREADS];
};

int sf_threads_started(const SfThreads *threads)
{
    return threads->started;
}

static void await(sem_t *semaphore)
{
    while (sem_wait(semaphore) && errno == EINTR)
        continue;
}

static void finish(SfThreads *all)
{
    if (atomic_fetch_sub(&all->running, 1) == 1)
        sem_post(&all->finished);
}

static void *serve(void *argument)
{
    Thread *self = argument;
    SfThreads *all = self->all;
    self->pinned = sf_affinity_confine(&self->cpu, 1);
    finish(all);
    for (await(&self->wake); all->job; await(&self->wake)) {
        /* Woken as a tree: one waker would be slow, and could lose its CPU to a thread it woke. */
        for (int next = 2 * self->index + 1; next <= 2 * self->index + 2; next++)
            if (next < all->count)
                sem_post(&all->at[next].wake);
        all->job(all->context, self->index);
        self->found_on = sched_getcpu();
        finish(all);
    }
    return NULL;
}

static bool start_threads(SfThreads *all, int count, SfFault *fault)
{
    int refusal = count > MOST_THREADS ? EAGAIN : 0;
    atomic_store(&all->running, 1);
    while (all->started < count && !refusal) {
        int index = all->started;
        Thread *thread = &all->at[index];
        *thread =
            (Thread){.all = all, .index = index, .cpu = all->places[index % all->place_count].cpu};
        sem_init(&thread->wake, 0, 0);
        atomic_fetch_add(&all->running, 1);
        refusal = pthread_create(&thread->id, NULL, serve, thread);
        if (refusal)
            finish(all);
        else
            all->started++;
    }
    finish(all);
    await(&all->finished);
    return !refusal || sf_fault(fault, SF_FAULT_INPUT, "cannot create thread %d of %d: %s",
                                all->started + 1, count, strerror(refusal));
}

SfThreads *sf_threads_new(const SfPlace *places, int place_count)
{
    SfThreads *all = sf_pages_new(sizeof *all);
    all->places = places;
    all->place_count = place_count;
    sem_init(&all->finished, 0, 0);
    return all;
}

void sf_threads_free(SfThreads *threads)
{
    threads->job = NULL;
    for (int i = 0; i < threads->started; i++) {
        sem_post(&threads->at[i].wake);
        pthread_join(threads->at[i].id, NULL);
    }
    sf_pages_free(threads, sizeof *threads);
}

bool sf_threads_run(SfThreads *threads, int count, SfThreadJob job, void *context, SfFault *fault)
{
    if (threads->started < count && !start_threads(threads, count, fault))
        return false;
    for (int i = 0; i < count; i++)
        if (!threads->at[i].pinned)
            return sf_fault(fault, SF_FAULT_INPUT, "cannot pin to CPU %d: it is not available",
                            threads->at[i].cpu);

    threads->job = job;
    threads->context = context;
    threads->count = count;
    atomic_store(&threads->running, count);
    sem_post(&threads->at[0].wake);
    await(&threads->finished);

    for (int i = 0; i < count; i++) {
        const Thread *thread = &threads->at[i];
        if (thread->found_on != thread->cpu)
            return sf_fault(fault, SF_FAULT_INPUT,
                            "worker %d was pinned to CPU %d but ran on CPU %d", i, thread->cpu,
                            thread->found_on);
    }
    return true;
}
