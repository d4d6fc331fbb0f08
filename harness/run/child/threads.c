#include "run/child/threads.h"

#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <sys/stat.h>

typedef struct {
    SfThreads *all;
    int index;
    int cpu;
    int found_on;
    pthread_t id;
    sem_t wake;
    GError *error;
} Thread;

struct SfThreads {
    const SfTopology *topology;
    const GArray *cpus;
    GPtrArray *threads;
    nlink_t tasks_before;

    SfThreadJob job; /* NULL tells a thread to end */
    void *context;
    int count;
    atomic_int running;
    sem_t finished;
};

/* The process's threads, and a constant. */
static nlink_t count_tasks(void)
{
    struct stat folder = {0};
    (void)stat("/proc/self/task", &folder);
    return folder.st_nlink;
}

bool sf_threads_have_company(const SfThreads *threads)
{
    return count_tasks() > threads->tasks_before + threads->threads->len;
}

static void await(sem_t *semaphore)
{
    while (sem_wait(semaphore) && errno == EINTR)
        continue;
}

static Thread *thread_at(const SfThreads *all, int index)
{
    return g_ptr_array_index(all->threads, index);
}

const SfCpu *sf_threads_cpu(const SfThreads *threads, int index)
{
    return sf_topology_find_cpu(threads->topology,
                                g_array_index(threads->cpus, int, index % threads->cpus->len));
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
    sf_topology_bind_thread(all->topology, self->cpu, &self->error);
    finish(all);
    for (await(&self->wake); all->job; await(&self->wake)) {
        /* Woken as a tree: one waker would be slow, and could lose its CPU to a thread it woke. */
        for (int next = 2 * self->index + 1; next <= 2 * self->index + 2; next++)
            if (next < all->count)
                sem_post(&thread_at(all, next)->wake);
        all->job(all->context, self->index);
        self->found_on = sched_getcpu();
        finish(all);
    }
    return NULL;
}

static bool start_threads(SfThreads *all, int count, GError **error)
{
    int refusal = 0;
    atomic_store(&all->running, 1);
    while ((int)all->threads->len < count && !refusal) {
        guint index = all->threads->len;
        Thread *thread = g_new(Thread, 1);
        *thread =
            (Thread){.all = all, .index = (int)index, .cpu = sf_threads_cpu(all, (int)index)->os};
        sem_init(&thread->wake, 0, 0);
        atomic_fetch_add(&all->running, 1);
        refusal = pthread_create(&thread->id, NULL, serve, thread);
        if (refusal) {
            finish(all);
            g_free(thread);
        } else {
            g_ptr_array_add(all->threads, thread);
        }
    }
    finish(all);
    await(&all->finished);
    if (refusal)
        return sf_fail(error, "cannot create thread %u of %d: %s", all->threads->len + 1, count,
                       g_strerror(refusal));
    return true;
}

SfThreads *sf_threads_new(const SfTopology *topology, const GArray *cpus)
{
    SfThreads *all = g_new0(SfThreads, 1);
    all->topology = topology;
    all->cpus = cpus;
    all->threads = g_ptr_array_new();
    all->tasks_before = count_tasks();
    sem_init(&all->finished, 0, 0);
    return all;
}

void sf_threads_free(SfThreads *threads)
{
    threads->job = NULL;
    for (int i = 0; i < (int)threads->threads->len; i++) {
        Thread *thread = thread_at(threads, i);
        sem_post(&thread->wake);
        pthread_join(thread->id, NULL);
        g_clear_error(&thread->error);
        g_free(thread);
    }
    g_ptr_array_unref(threads->threads);
    g_free(threads);
}

bool sf_threads_run(SfThreads *threads, int count, SfThreadJob job, void *context, GError **error)
{
    if ((int)threads->threads->len < count && !start_threads(threads, count, error))
        return false;
    for (int i = 0; i < count; i++)
        if (thread_at(threads, i)->error)
            return sf_fail(error, "%s", thread_at(threads, i)->error->message);

    threads->job = job;
    threads->context = context;
    threads->count = count;
    atomic_store(&threads->running, count);
    sem_post(&thread_at(threads, 0)->wake);
    await(&threads->finished);

    for (int i = 0; i < count; i++) {
        const Thread *thread = thread_at(threads, i);
        if (thread->found_on != thread->cpu)
            return sf_fail(error, "worker %d was pinned to CPU %d but ran on CPU %d", i,
                           thread->cpu, thread->found_on);
    }
    return true;
}

bool sf_threads_crowded(const SfThreads *threads, int count)
{
    return count > (int)threads->cpus->len;
}

int sf_threads_cpu_count(const SfThreads *threads, int count)
{
    return MIN(count, (int)threads->cpus->len);
}
