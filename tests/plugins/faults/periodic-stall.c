/* In NEW, all workers stop for the last 30 ms of every 400 ms, as for a checkpoint: a 7.5% loss. */
#include <scalefit/workload.h>

#include <time.h>

#ifndef NEW
#define NEW 0
#endif

enum {
    PERIOD_NS = 400000000,
    STALL_NS = NEW ? 30000000 : 0
};

static int64_t now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

static const char *setup(struct scalefit_team *team)
{
    *(int64_t *)team->shared = now_ns();
    return NULL;
}

static void run(struct scalefit_worker *w, uint64_t ops)
{
    const int64_t *start_ns = w->shared;
    uint64_t *value = w->local;
    while (ops--) {
        *value = w->spin(*value | 1, 3000);
        int64_t left_ns = PERIOD_NS - (now_ns() - *start_ns) % PERIOD_NS;
        if (left_ns <= STALL_NS)
            nanosleep(&(struct timespec){.tv_nsec = left_ns}, NULL);
    }
}

SCALEFIT_WORKLOAD(.name = "periodic-stall", .shared_size = sizeof(int64_t),
                  .local_size = sizeof(uint64_t), .run = run, .setup = setup);
