/*
 * Each worker writes to a buffer that a device empties at a fixed rate. NEW's device is 20% slower
 * than the worker. That shows only once the buffer is full, after 40 ms, and a rest empties it.
 */
#include <scalefit/workload.h>

#include <time.h>

#ifndef NEW
#define NEW 0
#endif

/* With a larger buffer, the loss begins later. */
#ifndef CAPACITY_MS
#define CAPACITY_MS 10
#endif

enum {
    PRODUCE_NS = 4000,
    DRAIN_NS = NEW ? 5000 : 2000,
    CAPACITY_NS = CAPACITY_MS * 1000000
};

static int64_t now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

static void run(struct scalefit_worker *w, uint64_t ops)
{
    int64_t *empty_at_ns = w->local;
    while (ops--) {
        int64_t produced_ns = now_ns() + PRODUCE_NS;
        *empty_at_ns = (*empty_at_ns > produced_ns ? *empty_at_ns : produced_ns) + DRAIN_NS;
        int64_t room_at_ns = *empty_at_ns - CAPACITY_NS;
        while (now_ns() < (room_at_ns > produced_ns ? room_at_ns : produced_ns)) {
        }
    }
}

SCALEFIT_WORKLOAD(.name = "draining-buffer", .local_size = sizeof(int64_t), .run = run);
