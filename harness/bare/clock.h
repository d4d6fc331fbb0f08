/* The clock and the processor hint that measuring threads use. */
#pragma once

#include <stdint.h>
#include <time.h>

/* Keeps data that different CPUs write out of one cache line, and out of a prefetched pair. */
#define SF_APART 256

static inline int64_t sf_clock_ns(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static inline int64_t sf_now_ns(void)
{
    return sf_clock_ns(CLOCK_MONOTONIC);
}

static inline double sf_now_s(void)
{
    return (double)sf_now_ns() * 1e-9;
}

/* For the body of a spin-wait. On Arm `yield` does nothing, and `isb` is the usual stand-in. */
static inline void sf_relax(void)
{
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("isb");
#endif
}
