#include "worker/spin.h"

#include "bare/clock.h"

#include <scalefit/workload.h>

/* One copy, so that calibration times the very code that workloads call. */
__attribute__((noinline, aligned(64))) uint64_t sf_spin(uint64_t value, uint64_t steps)
{
    for (; steps; steps--) {
        value *= SCALEFIT_SPIN_FACTOR;
        __asm__ volatile("" : "+r"(value));
    }
    return value;
}

double sf_spin_rate(void)
{
    /* An interrupt can only lengthen a sample, so the shorter of two is the truer. */
    const uint64_t steps = 12000;
    int64_t least_ns = INT64_MAX;
    for (int i = 0; i < 2; i++) {
        int64_t before_ns = sf_now_ns();
        int64_t start_ns = sf_now_ns();
        sf_spin(1, steps);
        int64_t took_ns = sf_now_ns() - start_ns;
        int64_t reading_ns = start_ns - before_ns;
        took_ns -= reading_ns < took_ns / 8 ? reading_ns : 0;
        least_ns = took_ns < least_ns ? took_ns : least_ns;
    }
    return (double)steps / (double)(least_ns > 0 ? least_ns : 1);
}
