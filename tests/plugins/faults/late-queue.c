/*
 * NEW puts work in a queue that drains by the clock. It is full after about half a second of
 * running, and then holds the worker to 60% of its speed. Any rest makes room in it again.
 */
#include <scalefit/workload.h>

#include <time.h>

#ifndef NEW
#define NEW 0
#endif

enum {
    WORK_NS = 3000,
    DRAIN_NS = NEW ? 5000 : 0,
    ROOM_NS = 330000000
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
        int64_t start_ns = now_ns();
        *empty_at_ns = (*empty_at_ns > start_ns ? *empty_at_ns : start_ns) + DRAIN_NS;
        while (now_ns() < start_ns + WORK_NS || now_ns() < *empty_at_ns - ROOM_NS)
            continue;
    }
}

SCALEFIT_WORKLOAD(.name = "late-queue", .local_size = sizeof(int64_t), .run = run);
