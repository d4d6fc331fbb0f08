/* The control: workers that share nothing. Whatever bends this curve is the machine. */
#include <scalefit/workload.h>

enum {
    WORK
};

static const struct scalefit_param params[] = {
    [WORK] = {"work", SCALEFIT_WORK, "200ns", "computation in one operation"},
    {0},
};

static const char *configure(struct scalefit_team *team)
{
    return team->params[WORK].steps ? NULL : "work must be at least 1ns";
}

static const char *setup_worker(struct scalefit_worker *w)
{
    *(uint64_t *)w->local = 1;
    return NULL;
}

static void run(struct scalefit_worker *w, uint64_t ops)
{
    uint64_t *value = w->local;
    *value = w->spin(*value, ops * w->params[WORK].steps);
}

static const char *verify(const struct scalefit_team *team)
{
    for (unsigned i = 0; i < team->count; i++) {
        const struct scalefit_worker *w = team->workers[i];
        if (*(uint64_t *)w->local != scalefit_spin_result(1, w->done * team->params[WORK].steps))
            return "a worker's computation gave the wrong value";
    }
    return NULL;
}

SCALEFIT_WORKLOAD(.name = "shared-nothing", .local_size = sizeof(uint64_t), .run = run,
                  .summary = "Independent computation: the best that the machine can scale",
                  .version = "1", .flags = SCALEFIT_STEADY, .params = params,
                  .configure = configure, .setup_worker = setup_worker, .verify = verify);
