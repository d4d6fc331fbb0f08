/* Checks what <scalefit/workload.h> promises. It is valid C++ too. */
#include <scalefit/workload.h>

#include <sched.h>

struct local {
    void *address;
    uint64_t ops;
    int broken;
};

static int is_fresh(const void *memory, size_t size)
{
    int fresh = (uintptr_t)memory % 256 == 0;
    for (size_t i = 0; i < size; i++)
        fresh &= ((const char *)memory)[i] == 0;
    return fresh;
}

static const char *setup(struct scalefit_team *team)
{
    if (!is_fresh(team->shared, team->shared_size))
        return "the shared memory is not zeroed and aligned";
    *(void **)team->shared = team->shared;
    return NULL;
}

static const char *setup_worker(struct scalefit_worker *w)
{
    cpu_set_t cpus;
    if (sched_getaffinity(0, sizeof cpus, &cpus) == 0 && CPU_COUNT(&cpus) != 1)
        return "the worker is not pinned";
    if (!is_fresh(w->local, sizeof(struct local)) || *(void **)w->shared != w->shared)
        return "the local memory is not fresh, or setup has not run";
    ((struct local *)w->local)->address = w->local;
    return NULL;
}

static void run(struct scalefit_worker *w, uint64_t ops)
{
    struct local *local = (struct local *)w->local;
    local->broken |= !ops || w->index >= w->count || local->ops != w->done ||
                     local->address != local || *(void **)w->shared != w->shared;
    local->ops += ops;
    w->spin(1, 50 * ops);
}

static const char *verify(const struct scalefit_team *team)
{
    for (unsigned i = 0; i < team->count; i++) {
        const struct local *local = (const struct local *)team->workers[i]->local;
        if (local->broken || local->ops != team->workers[i]->done)
            return "state did not last from window to window";
    }
    return NULL;
}

SCALEFIT_WORKLOAD(.name = "contract", .shared_size = 5000, .local_size = sizeof(struct local),
                  .run = run, .setup = setup, .setup_worker = setup_worker, .verify = verify);
