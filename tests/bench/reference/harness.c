/*
 * A plain harness to check scalefit against: pinned threads that run unbroken in an ordinary
 * program. Link it with the source of one workload, or with workloads/mutex.c and one lock.
 *
 *     harness WARMUP_SECONDS SECONDS CPU...
 *
 * It starts a worker on each CPU and prints their total operations a second. Nothing is calibrated:
 * every parameter is zero, so a lock runs as it does with hold=0,think=0.
 */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <scalefit/lock.h>
#include <scalefit/workload.h>

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>

extern const struct scalefit_workload scalefit_workload_plugin;
extern const struct scalefit_lock scalefit_lock_plugin __attribute__((weak));

/* Long enough to hide the cost of a call, and short enough that counts are up to date. */
static const double CALL_S = 0.001;

struct thread {
    _Alignas(256) struct scalefit_worker worker;
    _Atomic uint64_t done;
    pthread_t id;
    const char *cpu;
};

static const struct scalefit_workload *const workload = &scalefit_workload_plugin;
static pthread_barrier_t ready;
static atomic_bool stopping;

static void check(const char *problem)
{
    if (!problem)
        return;
    fprintf(stderr, "harness: %s\n", problem);
    exit(1);
}

static double now_s(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void sleep_for(double seconds)
{
    struct timespec left = {(time_t)seconds, (long)(seconds * 1e9) % 1000000000};
    while (nanosleep(&left, &left)) {
    }
}

static double parse_number(const char *text)
{
    char *end;
    double number = strtod(text, &end);
    check(end != text && !*end && number >= 0 && number < 1e6 ? NULL : "bad number");
    return number;
}

static void pin(const char *cpu)
{
    cpu_set_t set;
    CPU_ZERO(&set);
    CPU_SET((size_t)parse_number(cpu), &set);
    check(sched_setaffinity(0, sizeof set, &set) ? "cannot use that CPU" : NULL);
}

/* Zeroed and page-aligned. The first thread to touch a page places it. */
static void *allocate(size_t bytes)
{
    void *memory =
        mmap(NULL, bytes ? bytes : 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    check(memory == MAP_FAILED ? "out of memory" : NULL);
    return memory;
}

static __attribute__((aligned(64))) uint64_t spin(uint64_t value, uint64_t steps)
{
    while (steps--) {
        value *= SCALEFIT_SPIN_FACTOR;
        __asm__ volatile("" : "+r"(value));
    }
    return value;
}

static void *work(void *argument)
{
    struct thread *thread = argument;
    struct scalefit_worker *w = &thread->worker;
    pin(thread->cpu);
    if (workload->setup_worker)
        check(workload->setup_worker(w));
    pthread_barrier_wait(&ready);
    for (uint64_t ops = 1; !stopping;) {
        double start_s = now_s();
        workload->run(w, ops);
        thread->done = w->done += ops;
        ops = now_s() - start_s < CALL_S ? ops * 2 : (ops + 1) / 2;
    }
    return NULL;
}

static double total_done(const struct thread *threads, unsigned count)
{
    uint64_t total = 0;
    for (unsigned i = 0; i < count; i++)
        total += threads[i].done;
    return (double)total;
}

static const struct scalefit_value *zero_params(void)
{
    size_t count = 0;
    while (workload->params && workload->params[count].name)
        count++;
    struct scalefit_value *values = allocate(count * sizeof *values);
    for (size_t i = 0; i < count; i++) {
        values[i].text = "0";
        if (workload->params[i].type == SCALEFIT_LOCK_NAME) {
            values[i].lock = &scalefit_lock_plugin;
            check(values[i].lock ? NULL : "no lock was linked");
        }
    }
    return values;
}

int main(int argc, char **argv)
{
    check(argc < 4 ? "usage: harness WARMUP_SECONDS SECONDS CPU..." : NULL);
    check(workload->flags & SCALEFIT_LOCKSTEP ? "lockstep workloads are not supported" : NULL);
    double warmup_s = parse_number(argv[1]);
    double measure_s = parse_number(argv[2]);
    char **cpus = argv + 3;
    unsigned count = (unsigned)argc - 3;

    pin(cpus[0]);
    struct scalefit_team team = {.count = count,
                                 .cpu_count = count,
                                 .params = zero_params(),
                                 .shared_size = workload->shared_size,
                                 .local_size = workload->local_size,
                                 .work = 1};
    if (workload->configure)
        check(workload->configure(&team));
    struct thread *threads = allocate(count * sizeof *threads);
    struct scalefit_worker **workers = allocate(count * sizeof *workers);
    team.shared = allocate(team.shared_size);
    team.workers = workers;
    for (unsigned i = 0; i < count; i++) {
        threads[i].cpu = cpus[i];
        threads[i].worker = (struct scalefit_worker){.index = i,
                                                     .count = count,
                                                     .shared = team.shared,
                                                     .local = allocate(team.local_size),
                                                     .params = team.params,
                                                     .team = &team,
                                                     .spin = spin};
        workers[i] = &threads[i].worker;
    }
    if (workload->setup)
        check(workload->setup(&team));

    pthread_barrier_init(&ready, NULL, count + 1);
    for (unsigned i = 0; i < count; i++)
        check(pthread_create(&threads[i].id, NULL, work, &threads[i]) ? "no more threads" : NULL);
    pthread_barrier_wait(&ready);
    sleep_for(warmup_s);
    double start_s = now_s();
    double before = total_done(threads, count);
    sleep_for(measure_s);
    double rate = (total_done(threads, count) - before) / (now_s() - start_s);
    stopping = 1;
    for (unsigned i = 0; i < count; i++)
        pthread_join(threads[i].id, NULL);

    if (workload->verify)
        check(workload->verify(&team));
    if (workload->teardown)
        workload->teardown(&team);
    printf("%.9g\n", rate * team.work);
    return 0;
}
