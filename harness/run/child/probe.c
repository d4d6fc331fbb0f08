#include "run/child/probe.h"

#include "run/child/spin.h"
#include "run/clock.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    MOST_SAMPLES = 255,
    LATENCY_SAMPLES = 7,
    TRIPS = 16,
};

typedef struct {
    double seconds;
    atomic_uint *ball;
    size_t count;
    double samples[MOST_SAMPLES];
} Probe;

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(Probe *probe)
{
    qsort(probe->samples, probe->count, sizeof(double), ascending);
    return probe->samples[probe->count / 2];
}

static void sample_spin_rate(void *context, G_GNUC_UNUSED int index)
{
    Probe *probe = context;
    for (double start_s = sf_now_s(); sf_now_s() < start_s + probe->seconds;)
        sf_spin_rate();
    double start_s = sf_now_s();
    do
        probe->samples[probe->count++] = sf_spin_rate();
    while (probe->count < MOST_SAMPLES && sf_now_s() < start_s + probe->seconds);
}

bool sf_probe_spin_rate(SfThreads *threads, double seconds, double *steps_per_ns, GError **error)
{
    Probe probe = {.seconds = seconds};
    if (!sf_threads_run(threads, 1, sample_spin_rate, &probe, error))
        return false;
    *steps_per_ns = median(&probe);
    return true;
}

/* The first sample includes the wait for the other thread to wake; the median drops it. */
static void rally(void *context, int index)
{
    Probe *probe = context;
    atomic_uint *ball = probe->ball;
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
            probe->samples[sample] = (double)(sf_now_ns() - start_ns) / (2 * TRIPS);
    }
}

bool sf_probe_latency(SfThreads *threads, void *line, double *latency_ns, GError **error)
{
    Probe probe = {.ball = line, .count = LATENCY_SAMPLES};
    if (!sf_threads_run(threads, 2, rally, &probe, error))
        return false;
    atomic_store(probe.ball, 0);
    *latency_ns = median(&probe);
    return true;
}
