/*
 * The queue of `mutex` in timed waits, so that many real threads fit on few cores. Thinking
 * overlaps holding, so the speed-up is min(N, (hold + think)/hold).
 */
#include "waits.h"

#include <scalefit/workload.h>

#include <pthread.h>

enum {
    HOLD,
    THINK
};

static const struct scalefit_param params[] = {
    [HOLD] = {"hold", SCALEFIT_DURATION, "2ms", "sleep with the lock held"},
    [THINK] = {"think", SCALEFIT_DURATION, "6ms", "sleep between acquisitions"},
    {0},
};

struct shared {
    pthread_mutex_t lock;
    uint64_t turns;
};

static const char *configure(struct scalefit_team *team)
{
    double hold_ns = team->params[HOLD].number;
    double cycle_ns = hold_ns + team->params[THINK].number;
    if (cycle_ns < hold_ns * team->count)
        cycle_ns = hold_ns * team->count;
    /* All arrive at once, and take a cycle to spread out. */
    team->warmup_s = cycle_ns / 1e9;
    team->window_s = 2 * cycle_ns / 1e9;
    return hold_ns >= 1e5 ? NULL : "hold must be at least 100us";
}

static const char *setup(struct scalefit_team *team)
{
    struct shared *shared = team->shared;
    return pthread_mutex_init(&shared->lock, NULL) ? "the lock cannot be made" : NULL;
}

static void run(struct scalefit_worker *w, uint64_t ops)
{
    struct shared *shared = w->shared;
    for (uint64_t i = 0; i < ops; i++) {
        scalefit_phase(w, SCALEFIT_LOCKING);
        pthread_mutex_lock(&shared->lock);
        scalefit_phase(w, SCALEFIT_WORKING);
        uint64_t turns = shared->turns;
        wait_ns(w->params[HOLD].number);
        shared->turns = turns + 1;
        pthread_mutex_unlock(&shared->lock);
        wait_ns(w->params[THINK].number);
    }
}

static const char *verify(const struct scalefit_team *team)
{
    uint64_t turns = 0;
    for (unsigned i = 0; i < team->count; i++)
        turns += team->workers[i]->done;
    return turns == ((const struct shared *)team->shared)->turns ? NULL : "turns were lost";
}

SCALEFIT_WORKLOAD(.name = "lock-queue", .shared_size = sizeof(struct shared), .run = run,
                  .summary = "Timed waits that queue for one lock: a known answer on any machine",
                  .version = "1", .flags = SCALEFIT_WAITS | SCALEFIT_FIXED_MEMORY | SCALEFIT_STEADY,
                  .params = params, .configure = configure, .setup = setup, .verify = verify);
