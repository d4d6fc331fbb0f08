/*
 * The job of `atomic-counter`, with the total split into shards that each have a lock. One shard
 * is the problem. Shards chosen by worker end both the waiting and the sharing. Shards chosen by
 * key, as in a hash table, end only the waiting: their cache lines still travel.
 */
#include <scalefit/lock.h>
#include <scalefit/workload.h>

#include <stdatomic.h>
#include <stdbool.h>
#include <string.h>

enum {
    SHARDS,
    BY,
    LOCK,
    HOLD,
    THINK
};

enum {
    APART = 256,
    STRESS_STEPS = 200
};

static const struct scalefit_param params[] = {
    [SHARDS] = {"shards", SCALEFIT_COUNT, "64", "parts of the total, each with its own lock"},
    [BY] = {"by", SCALEFIT_TEXT, "worker", "what chooses the shard: worker, or a random key"},
    [LOCK] = {"lock", SCALEFIT_LOCK_NAME, "pthread", "a built-in lock or a lock plug-in"},
    [HOLD] = {"hold", SCALEFIT_WORK, "0", "computation with a lock held"},
    [THINK] = {"think", SCALEFIT_WORK, "10ns", "computation between events"},
    {0},
};

struct shard {
    _Atomic uint64_t count; /* loaded and stored apart, so that a broken lock loses events */
    _Alignas(APART) char lock[];
};

/* A worker uses `reach` shards from `first` on. A lock may keep a node, so it has one for each. */
struct local {
    size_t first;
    size_t reach;
    uint64_t dice;
    _Alignas(APART) char nodes[];
};

static size_t padded(size_t size)
{
    return (size + APART - 1) / APART * APART;
}

static size_t shard_size(const struct scalefit_team *team)
{
    return sizeof(struct shard) + padded(team->params[LOCK].lock->size);
}

static struct shard *shard_at(const struct scalefit_team *team, size_t index)
{
    return (struct shard *)((char *)team->shared + index * shard_size(team));
}

static size_t shard_count(const struct scalefit_team *team)
{
    return (size_t)team->params[SHARDS].number;
}

static bool by_key(const struct scalefit_team *team)
{
    return strcmp(team->params[BY].text, "key") == 0;
}

static const char *configure(struct scalefit_team *team)
{
    size_t shards = shard_count(team);
    if (shards < 1 || shards > 8192)
        return "shards must be from 1 to 8192";
    if (!by_key(team) && strcmp(team->params[BY].text, "worker") != 0)
        return "by must be worker or key";
    team->shared_size = shards * shard_size(team);
    team->local_size = sizeof(struct local) +
                       (by_key(team) ? shards : 1) * padded(team->params[LOCK].lock->local_size);
    return NULL;
}

static void for_each_lock(const struct scalefit_team *team, void (*hook)(void *lock))
{
    for (size_t i = 0; hook && i < shard_count(team); i++)
        hook(shard_at(team, i)->lock);
}

static const char *setup(struct scalefit_team *team)
{
    for_each_lock(team, team->params[LOCK].lock->setup);
    return NULL;
}

static const char *setup_worker(struct scalefit_worker *w)
{
    const struct scalefit_lock *lock = w->params[LOCK].lock;
    struct local *local = w->local;
    local->first = by_key(w->team) ? 0 : w->index % shard_count(w->team);
    local->reach = by_key(w->team) ? shard_count(w->team) : 1;
    local->dice = w->index;
    for (size_t i = 0; lock->setup_worker && i < local->reach; i++)
        lock->setup_worker(shard_at(w->team, local->first + i)->lock,
                           local->nodes + i * padded(lock->local_size));
    return NULL;
}

static void run(struct scalefit_worker *w, uint64_t ops)
{
    const struct scalefit_lock *lock = w->params[LOCK].lock;
    struct local *local = w->local;
    uint64_t hold_steps = w->stress ? STRESS_STEPS : w->params[HOLD].steps;
    uint64_t think_steps = w->stress ? 0 : w->params[THINK].steps;
    uint64_t value = 1;
    for (uint64_t i = 0; i < ops; i++) {
        if (think_steps)
            value = w->spin(value, think_steps);
        local->dice = local->dice * SCALEFIT_SPIN_FACTOR + 1;
        size_t pick = (local->dice >> 32) * local->reach >> 32;
        struct shard *shard = shard_at(w->team, local->first + pick);
        void *node = local->nodes + pick * padded(lock->local_size);
        scalefit_phase(w, SCALEFIT_LOCKING);
        lock->acquire(shard->lock, node);
        scalefit_phase(w, SCALEFIT_WORKING);
        uint64_t seen = atomic_load_explicit(&shard->count, memory_order_relaxed);
        if (hold_steps)
            value = w->spin(value + seen, hold_steps);
        atomic_store_explicit(&shard->count, seen + 1, memory_order_relaxed);
        scalefit_phase(w, SCALEFIT_UNLOCKING);
        lock->release(shard->lock, node);
        scalefit_phase(w, SCALEFIT_WORKING);
    }
}

static const char *verify(const struct scalefit_team *team)
{
    uint64_t lost = 0;
    for (unsigned i = 0; i < team->count; i++)
        lost += team->workers[i]->done;
    for (size_t i = 0; i < shard_count(team); i++)
        lost -= atomic_load(&shard_at(team, i)->count);
    return lost ? "broken mutual exclusion: the shards do not add up to the events" : NULL;
}

static void teardown(struct scalefit_team *team)
{
    for_each_lock(team, team->params[LOCK].lock->teardown);
}

SCALEFIT_WORKLOAD(.name = "sharded-lock", .run = run,
                  .summary = "Counting under many locks: the remedy for one", .version = "1",
                  .flags = SCALEFIT_STEADY, .params = params, .configure = configure,
                  .setup = setup, .setup_worker = setup_worker, .verify = verify,
                  .teardown = teardown);
