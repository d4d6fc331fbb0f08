#include "worker/probe.h"

#include "bare/basics.h"
#include "worker/spin.h"

#include <stdatomic.h>

enum {
    LATENCY_SAMPLES = 7,
    TRIPS = 16,
    /* Threads that take turns on one CPU cannot pass a line so often in so little time. */
    CONCURRENT_PASSES = 1000,
    CONCURRENCY_NS = 2000000,
};

static void sample_spin_rate(void *steps_per_ns, SF_UNUSED int index)
{
    *(double *)steps_per_ns = sf_spin_rate();
}

bool sf_probe_spin_rate(SfThreads *threads, double *steps_per_ns, SfFault *fault)
{
    return sf_threads_run(threads, 1, sample_spin_rate, steps_per_ns, fault);
}

typedef struct {
    atomic_uint *ball;
    double sorted_ns[LATENCY_SAMPLES];
} Rally;

static void insert_sorted(double *sorted, int count, double value)
{
    for (; count > 0 && sorted[count - 1] > value; count--)
        sorted[count] = sorted[count - 1];
    sorted[count] = value;
}

/* The first sample includes the wait for the other thread to wake; the median drops it. */
static void play(void *context, int index)
{
    Rally *rally = context;
    atomic_uint *ball = rally->ball;
    unsigned turn = index;
    for (int sample = 0; sample < LATENCY_SAMPLES; sample++) {
        int64_t start_ns = index == 0 ? sf_now_ns() : 0;
        for (int trip = 0; trip < TRIPS; trip++, turn += 2) {
            /* No pause hint: on some processors it takes longer than the transfer. */
            while (atomic_load_explicit(ball, memory_order_acquire) != turn)
                continue;
            atomic_store_explicit(ball, turn + 1, memory_order_release);
        }
        if (index == 0)
            insert_sorted(rally->sorted_ns, sample, (double)(sf_now_ns() - start_ns) / (2 * TRIPS));
    }
}

bool sf_probe_latency(SfThreads *threads, void *line, double *latency_ns, SfFault *fault)
{
    Rally rally = {.ball = line};
    if (!sf_threads_run(threads, 2, play, &rally, fault))
        return false;
    atomic_store(rally.ball, 0);
    *latency_ns = rally.sorted_ns[LATENCY_SAMPLES / 2];
    return true;
}

static void pass_for_a_while(void *context, int index)
{
    atomic_int *passes = context;
    for (int64_t end_ns = sf_now_ns() + CONCURRENCY_NS;
         *passes < CONCURRENT_PASSES && sf_now_ns() < end_ns;)
        if (*passes % 2 == index)
            ++*passes;
}

bool sf_probe_concurrency(SfThreads *threads, bool *concurrent, SfFault *fault)
{
    atomic_int passes = 0;
    bool ran = sf_threads_run(threads, 2, pass_for_a_while, &passes, fault);
    *concurrent = passes >= CONCURRENT_PASSES;
    return ran;
}
