/*
 * The interface between scalefit and a workload, built in or plugged in. C11 or C++.
 *
 * A workload says what one operation is. The harness owns the threads, the pinning, the clock and
 * the memory:
 *
 *     static void run(struct scalefit_worker *w, uint64_t ops) { ... }
 *     SCALEFIT_WORKLOAD(.name = "counter", .shared_size = 64, .run = run);
 *
 * A team is the workers of one size N with their memory. One process holds a team for each size and
 * runs one at a time, in windows of a few milliseconds. Processes are replaced many times in a run.
 * So keep a team's state in `shared` and `local`, not in globals.
 *
 * A hook that returns `const char *` returns NULL for success, or one line that says what is wrong.
 * The harness copies the line at once, so a static buffer will do.
 *
 * Fields are only ever added at the end of a struct, and zero always means "not used".
 */
#ifndef SCALEFIT_WORKLOAD_H
#define SCALEFIT_WORKLOAD_H

#include <scalefit/export.h>

#include <stddef.h>
#include <stdint.h>

struct scalefit_lock;
struct scalefit_team;

enum scalefit_type {
    SCALEFIT_COUNT,    /* 16 */
    SCALEFIT_NUMBER,   /* -1.5e3 */
    SCALEFIT_FRACTION, /* 0.05 or 5% */
    SCALEFIT_BYTES,    /* 256 or 32KiB */
    SCALEFIT_DURATION, /* 1.5ms; `number` is in nanoseconds */
    SCALEFIT_WORK,     /* a duration to be spent on the CPU; `steps` is calibrated to it */
    SCALEFIT_TEXT,
    SCALEFIT_LOCK_NAME /* a built-in lock, or the path of a lock plug-in; the key must be "lock" */
};

/* A key of NAME:key=value. */
struct scalefit_param {
    const char *name;
    enum scalefit_type type;
    const char *preset; /* the default, as a user would type it */
    const char *help;
};

struct scalefit_value {
    const char *text; /* as typed */
    double number;
    uint64_t steps; /* for scalefit_worker.spin */
    const struct scalefit_lock *lock;
};

enum scalefit_stress {
    /* Make races as likely as you can. */
    SCALEFIT_STRESS_RACES = 1,
    /* All workers meet after each operation, which shows lost wake-ups. Vary the timing. */
    SCALEFIT_STRESS_RESTS = 2
};

/* Read-only for the workload. */
struct scalefit_worker {
    unsigned index; /* from 0 to count - 1 */
    unsigned count;
    void *shared;                        /* the team's; zeroed at first, and aligned to 256 bytes */
    void *local;                         /* this worker's own; likewise */
    const struct scalefit_value *params; /* in the order of scalefit_workload.params */
    const struct scalefit_team *team;
    uint64_t done; /* this worker's operations so far, not counting the current call */

    /* Computes for `steps` dependent steps, touching no memory. Pass the result to the next call.
     */
    uint64_t (*spin)(uint64_t value, uint64_t steps);
    /* Waits for the whole team. Only for a SCALEFIT_LOCKSTEP workload. */
    void (*barrier)(struct scalefit_worker *w);
    /* NULL unless this window times phases. Call it through scalefit_phase. */
    void (*phase)(struct scalefit_worker *w, const char *name);
    /* Not 0 in the untimed windows that test a lock plug-in: see enum scalefit_stress. */
    unsigned stress;
    /* The L3 above this worker, divided by the team's CPUs under it; 0 if there is none. */
    size_t l3_share_bytes;
};

struct scalefit_team {
    unsigned count;
    unsigned weak; /* 1 under --weak: the work of an operation should grow with count */
    const struct scalefit_value *params;

    /* `configure` may change these. */
    size_t shared_size;
    size_t local_size;
    double work;     /* what an operation counts for in throughput; at first 1 */
    double window_s; /* the shortest window that gives a true figure; at first 0 */

    /* NULL during `configure`. */
    void *shared;
    struct scalefit_worker *const *workers;

    /* Bytes in one data cache of each level, for the first worker; 0 if there is none. */
    size_t l1_bytes;
    size_t l2_bytes;
    size_t l3_bytes;
    size_t team_l3_bytes; /* in all the L3 caches that the team's workers sit under */

    /* Less than `count` when oversubscribed: worker i then shares a CPU with i % cpu_count. */
    unsigned cpu_count;
    /* `configure` may say how long to work before each window. With 0 the harness guesses. */
    double warmup_s;
    /* The machine's memory, or its container's limit. A team that asks for more is refused. */
    size_t memory_bytes;
};

enum scalefit_flag {
    /*
     * Fork-join: the team does each operation together, and it counts once. Every worker gets the
     * same `ops` in every call.
     */
    SCALEFIT_LOCKSTEP = 1,
    /* The workers sleep rather than compute, so there may be more of them than CPUs. */
    SCALEFIT_WAITS = 2,
    /* The workload honours scalefit_team.weak. Without this flag, --weak is refused. */
    SCALEFIT_WEAK = 4,
    /*
     * Between windows the harness moves small state to other physical memory, at the same address.
     * Set this if anything but the hooks and `run` can touch it, such as a device. Threads and
     * processes of your own are noticed without it.
     */
    SCALEFIT_FIXED_MEMORY = 8,
    /*
     * Nothing rare or periodic happens: a few milliseconds show all that the workload does. The
     * harness then skips its checks in unbroken running, and is done sooner. Ignored with a lock
     * plug-in.
     */
    SCALEFIT_STEADY = 16
};

/* Only `name` and `run` are required. C++ needs the fields in this order. */
struct scalefit_workload {
    uint32_t abi;             /* set by SCALEFIT_WORKLOAD */
    uint32_t descriptor_size; /* likewise */

    const char *name;
    size_t shared_size;
    size_t local_size;
    /* Does exactly `ops` operations. Workers call it independently, with any `ops` from 1 up. */
    void (*run)(struct scalefit_worker *w, uint64_t ops);

    const char *summary;
    const char *version; /* change it when figures stop being comparable with older ones */
    const char *unit;    /* what throughput counts; "ops" if NULL */
    uint32_t flags;      /* of enum scalefit_flag */
    const struct scalefit_param *params; /* ends with a NULL name */

    /* Checks the parameters and sizes the memory. It may be called without the hooks below. */
    const char *(*configure)(struct scalefit_team *team);
    /* Once for each team, on the first worker's CPU. */
    const char *(*setup)(struct scalefit_team *team);
    /* Then on every worker's own pinned thread, all at once. */
    const char *(*setup_worker)(struct scalefit_worker *w);
    /* After the team's last window. A failure discards the size's figures. */
    const char *(*verify)(const struct scalefit_team *team);
    void (*teardown)(struct scalefit_team *team);
};

#define SCALEFIT_WORKLOAD(...)                                                                     \
    SCALEFIT_EXPORT(scalefit_workload, scalefit_workload_plugin, __VA_ARGS__)

/*
 * Phases, for --explain and for the latency of a lock. A worker starts in SCALEFIT_WORKING, and
 * `barrier` marks itself. Any other name of up to 31 bytes is timed too, as a kind of work; up to
 * 16 phases are told apart. A name must be a string that lasts, such as a literal.
 */
#define SCALEFIT_WORKING "work"
#define SCALEFIT_SERIAL "serial" /* doing a serial step, or waiting at a barrier for one */
#define SCALEFIT_LOCKING "lock"
#define SCALEFIT_UNLOCKING "unlock"
#define SCALEFIT_AT_BARRIER "barrier" /* waiting for any other worker's work */

/* From now on this worker is in phase `name`. In the windows that give throughput, only a branch.
 */
static inline void scalefit_phase(struct scalefit_worker *w, const char *name)
{
    if (w->phase)
        w->phase(w, name);
}

#define SCALEFIT_SPIN_FACTOR UINT64_C(0x9e3779b97f4a7c15)

/* What spin(value, steps) returns, without the wait: for `verify`. Start from an odd value. */
static inline uint64_t scalefit_spin_result(uint64_t value, uint64_t steps)
{
    for (uint64_t factor = SCALEFIT_SPIN_FACTOR; steps; steps >>= 1, factor *= factor)
        if (steps & 1)
            value *= factor;
    return value;
}

#endif
