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

/* For testing a lock. A step takes about a nanosecond. */
enum {
    STRESS_STEPS = 200,
    ARRIVAL_STEPS = 1024,
    SHORT_HOLD_BITS = 7,
    LONG_HOLD_BITS = 18,
    LONG_HOLDS_APART = 32,
    SCRATCH_LINES = 32,
    SCRATCH_STRIDE = 4096 + 64,
};

static _Atomic char scratch[SCRATCH_LINES * SCRATCH_STRIDE];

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
    uint64_t random;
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
    local->random = w->index;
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

static uint32_t draw(struct local *local)
{
    local->random = local->random * SCALEFIT_SPIN_FACTOR + 1;
    return (uint32_t)(local->random >> 32);
}

/* From none to 2^bits steps, each order of magnitude as likely as the next. */
static uint64_t draw_steps(struct local *local, unsigned bits)
{
    unsigned magnitude = draw(local) % (bits + 1);
    return draw(local) & ((1U << magnitude) - 1);
}

/*
 * Stores to lines that other workers have had are slow to finish, and those of the release queue
 * behind them while its loads go ahead. That opens a gap of one instruction to hundreds of ns.
 */
static void slow_the_release(struct local *local)
{
    for (uint32_t stores = draw(local) % SCRATCH_LINES; stores; stores--)
        atomic_store_explicit(&scratch[(size_t)draw(local) % SCRATCH_LINES * SCRATCH_STRIDE], 1,
                              memory_order_relaxed);
}

__attribute__((always_inline)) static inline void visit(struct scalefit_worker *w,
                                                        const struct scalefit_lock *lock, int reads,
                                                        uint64_t hold_steps, int resting)
{
    struct shared *shared = w->shared;
    struct local *local = w->local;
    int shares = reads && lock->acquire_read;
    scalefit_phase(w, SCALEFIT_LOCKING);
    (shares ? lock->acquire_read : lock->acquire)(shared->lock, local->node);
    scalefit_phase(w, SCALEFIT_WORKING);
    if (reads)
        read_section(w, shared, local, hold_steps);
    else
        write_section(w, shared, local, hold_steps);
    if (resting)
        slow_the_release(local);
    scalefit_phase(w, SCALEFIT_UNLOCKING);
    (shares ? lock->release_read : lock->release)(shared->lock, local->node);
    scalefit_phase(w, SCALEFIT_WORKING);
}

/*
 * Whatever the keys say, there are writers. Between rests, workers arrive and leave at random
 * times; a few holds are long enough for a lock that spins before it sleeps to get that far.
 */
static void stress(struct scalefit_worker *w, const struct scalefit_lock *lock)
{
    struct local *local = w->local;
    int resting = w->stress == SCALEFIT_STRESS_RESTS;
    uint64_t hold_steps = STRESS_STEPS;
    if (resting) {
        local->value = w->spin(local->value, draw(local) % ARRIVAL_STEPS);
        hold_steps =
            draw_steps(local, draw(local) % LONG_HOLDS_APART ? SHORT_HOLD_BITS : LONG_HOLD_BITS);
    }
    visit(w, lock, lock->acquire_read && draw(local) > UINT32_MAX / 2, hold_steps, resting);
}

static void run(struct scalefit_worker *w, uint64_t ops)
{
    const struct scalefit_lock *lock = w->params[LOCK].lock;
    struct local *local = w->local;
    uint64_t reads_below = (uint64_t)(w->params[READS].number * 0x1p32);
    uint64_t hold_steps = w->params[HOLD].steps;
    uint64_t think_steps = w->params[THINK].steps;
    for (; w->stress && ops; ops--)
        stress(w, lock);
    for (uint64_t i = 0; i < ops; i++) {
        visit(w, lock, draw(local) < reads_below, hold_steps, 0);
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
