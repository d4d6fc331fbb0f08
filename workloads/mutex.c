/*
 * Workers think alone, then queue for one lock. Unlike `serial`, thinking overlaps holding, so the
 * speed-up follows min(N, 1/share held) less the cost of handing the lock over.
 */
#include <scalefit/lock.h>
#include <scalefit/workload.h>

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>

enum {
    LOCK,
    HOLD,
    THINK,
    READS
};

static const uint64_t STRESS_STEPS = 200;

static const struct scalefit_param params[] = {
    [LOCK] = {"lock", SCALEFIT_LOCK_NAME, "pthread", "a built-in lock or a lock plug-in"},
    [HOLD] = {"hold", SCALEFIT_WORK, "200ns", "computation with the lock held"},
    [THINK] = {"think", SCALEFIT_WORK, "1us", "computation between acquisitions"},
    [READS] = {"reads", SCALEFIT_FRACTION, "0", "share of acquisitions that only read"},
    {0},
};

struct shared {
    /*
     * What the lock protects: odd while a writer is inside, and two more after each. Relaxed
     * atomics are plain loads and stores, which a broken lock is then free to race.
     */
    _Atomic uint64_t sequence;
    _Alignas(256) char lock[];
};

struct local {
    uint64_t value;
    uint64_t dice;
    uint64_t writes;
    uint64_t intrusions;
    _Alignas(256) char node[];
};

static const char *configure(struct scalefit_team *team)
{
    const struct scalefit_lock *lock = team->params[LOCK].lock;
    team->shared_size = sizeof(struct shared) + lock->size;
    team->local_size = sizeof(struct local) + lock->local_size;
    return NULL;
}

static const char *setup(struct scalefit_team *team)
{
    const struct scalefit_lock *lock = team->params[LOCK].lock;
    if (lock->setup)
        lock->setup(((struct shared *)team->shared)->lock);
    return NULL;
}

static const char *setup_worker(struct scalefit_worker *w)
{
    const struct scalefit_lock *lock = w->params[LOCK].lock;
    struct local *local = w->local;
    local->value = 1;
    local->dice = w->index;
    if (lock->setup_worker)
        lock->setup_worker(((struct shared *)w->shared)->lock, local->node);
    return NULL;
}

static void write_section(struct scalefit_worker *w, struct shared *shared, struct local *local,
                          uint64_t steps)
{
    uint64_t seen = atomic_load_explicit(&shared->sequence, memory_order_relaxed);
    atomic_store_explicit(&shared->sequence, seen | 1, memory_order_relaxed);
    /* The work depends on the data, as real work would, so it cannot hide the cache miss. */
    local->value = w->spin(local->value + (seen & 1), steps);
    atomic_store_explicit(&shared->sequence, (seen | 1) + 1, memory_order_relaxed);
    local->intrusions += seen & 1;
    local->writes++;
}

static void read_section(struct scalefit_worker *w, struct shared *shared, struct local *local,
                         uint64_t steps)
{
    uint64_t seen = atomic_load_explicit(&shared->sequence, memory_order_relaxed);
    local->value = w->spin(local->value + (seen & 1), steps);
    local->intrusions +=
        (seen & 1) || atomic_load_explicit(&shared->sequence, memory_order_relaxed) != seen;
}

static void run(struct scalefit_worker *w, uint64_t ops)
{
    const struct scalefit_lock *lock = w->params[LOCK].lock;
    struct shared *shared = w->shared;
    struct local *local = w->local;
    double read_share = w->stress && lock->acquire_read ? 0.5 : w->params[READS].number;
    uint64_t reads_below = (uint64_t)(read_share * 0x1p32);
    /* Workers that think for equal times fall into step, and may then never meet at the lock. */
    uint64_t hold_steps = w->stress ? STRESS_STEPS : w->params[HOLD].steps;
    uint64_t think_steps = w->stress ? 0 : w->params[THINK].steps;
    for (uint64_t i = 0; i < ops; i++) {
        local->dice = local->dice * SCALEFIT_SPIN_FACTOR + 1;
        int reads = local->dice >> 32 < reads_below;
        int shares = reads && lock->acquire_read;
        scalefit_phase(w, SCALEFIT_LOCKING);
        (shares ? lock->acquire_read : lock->acquire)(shared->lock, local->node);
        scalefit_phase(w, SCALEFIT_WORKING);
        if (reads)
            read_section(w, shared, local, hold_steps);
        else
            write_section(w, shared, local, hold_steps);
        scalefit_phase(w, SCALEFIT_UNLOCKING);
        (shares ? lock->release_read : lock->release)(shared->lock, local->node);
        scalefit_phase(w, SCALEFIT_WORKING);
        local->value = w->spin(local->value, think_steps);
    }
}

static const char *verify(const struct scalefit_team *team)
{
    uint64_t acquisitions = 0;
    uint64_t writes = 0;
    uint64_t intrusions = 0;
    for (unsigned i = 0; i < team->count; i++) {
        const struct local *local = team->workers[i]->local;
        acquisitions += team->workers[i]->done;
        writes += local->writes;
        intrusions += local->intrusions;
    }
    uint64_t lost = writes - atomic_load(&((struct shared *)team->shared)->sequence) / 2;
    if (!lost && !intrusions)
        return NULL;
    static char message[200];
    (void)snprintf(message, sizeof message,
                   "broken mutual exclusion: in %" PRIu64 " acquisitions, %" PRIu64
                   " met a writer inside the lock and %" PRIu64 " updates were lost",
                   acquisitions, intrusions, lost);
    return message;
}

static void teardown(struct scalefit_team *team)
{
    const struct scalefit_lock *lock = team->params[LOCK].lock;
    if (lock->teardown)
        lock->teardown(((struct shared *)team->shared)->lock);
}

SCALEFIT_WORKLOAD(.name = "mutex", .run = run, .summary = "A queue for one lock: contention",
                  .version = "1", .flags = SCALEFIT_STEADY, .params = params,
                  .configure = configure, .setup = setup, .setup_worker = setup_worker,
                  .verify = verify, .teardown = teardown);
