/*
 * An example workload: every worker adds to one atomic counter, with some thinking in between.
 *
 *     scalefit run examples/counter.c:think=20ns
 *
 * Only `run` is required. <scalefit/workload.h> describes the other hooks.
 */
#include <scalefit/workload.h>

#include <stdatomic.h>

/* Keys that the user can set. Their values arrive in w->params, in this order. */
enum {
    THINK
};

static const struct scalefit_param params[] = {
    [THINK] = {"think", SCALEFIT_WORK, "50ns", "computation between increments"},
    {0},
};

/*
 * Does exactly `ops` operations, and reads no clock: the harness does the timing. Leave a result in
 * w->shared or w->local, or the compiler may delete the work.
 */
static void run(struct scalefit_worker *w, uint64_t ops)
{
    _Atomic uint64_t *counter = w->shared; /* one for the team, zeroed */
    uint64_t *thought = w->local;          /* one for each worker, on its own cache line */
    for (uint64_t i = 0; i < ops; i++) {
        atomic_fetch_add(counter, 1);
        *thought = w->spin(*thought, w->params[THINK].steps);
    }
}

/* A fast wrong answer is no answer. Return NULL, or say what is wrong. */
static const char *verify(const struct scalefit_team *team)
{
    uint64_t expected = 0;
    for (unsigned i = 0; i < team->count; i++)
        expected += team->workers[i]->done;
    return atomic_load((_Atomic uint64_t *)team->shared) == expected ? NULL : "lost an increment";
}

SCALEFIT_WORKLOAD(.name = "counter", .shared_size = sizeof(uint64_t),
                  .local_size = sizeof(uint64_t), .run = run, .params = params, .verify = verify);
