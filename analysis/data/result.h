/* A result: series of points, each holding the trials that were measured at one size. */
#pragma once

#include "data/analysis.h"
#include "data/comparison.h"
#include "data/machine.h"
#include "data/profile.h"
#include "data/survey.h"

#include <jansson.h>
#include <stdint.h>

/* Outside evidence that a trial did not have its CPUs to itself. */
typedef enum {
    SF_UNDISTURBED,
    SF_PREEMPTED, /* the kernel ran something else, or throttled a worker */
    SF_STOLEN,    /* the hypervisor took the CPU */
} SfDisturbance;

enum {
    SF_UNPAIRED = -1 /* the round and block of a trial that scalefit did not schedule */
};

/* One window of measurement. Its throughput is operations / seconds. */
typedef struct {
    double operations; /* of all workers together */
    double seconds;
    /*
     * A round holds one trial at each size, close together in time; its number is unique within
     * the series. A block is the rounds of one process, and is the independent unit. Blocks differ
     * in length, and an interrupted round lacks some sizes.
     */
    int32_t round;
    int32_t block;
    float latency_ns; /* core to core, probed in this round; NaN if not */
    SfDisturbance disturbance;
    float user_s; /* an external command's processor time; both are 0 if unknown */
    float system_s;
    float stall_s;   /* the longest halt of all workers, warm-up included; 0 if none stood out */
    double *workers; /* each worker's operations, n of them, owned; or NULL */
} SfTrial;

/* One of which nothing is known but what is filled in next. */
#define SF_BARE_TRIAL                                                                              \
    ((SfTrial){.seconds = 1, .round = SF_UNPAIRED, .block = SF_UNPAIRED, .latency_ns = NAN})

typedef struct {
    double n;
    GArray *cpus;        /* int: each worker's OS CPU number; NULL when not pinned */
    bool oversubscribed; /* more busy workers than CPUs, or than the quota */
    GArray *trials;      /* SfTrial */
    GArray *controls; /* SfTrial: work of the same shape with nothing shared, in the same rounds; or
                         NULL */
    GArray *profiles; /* SfProfile, in ascending block; or NULL */

    /* From analysis. All but the first are relative to the smallest size. */
    SfEstimate throughput;
    SfEstimate speedup;
    SfEstimate efficiency;
    SfEstimate serial_fraction;
    SfEstimate machine_efficiency;  /* the control's */
    SfEstimate net_serial_fraction; /* what is left once the control's is allowed for */
    double imbalance;   /* the busiest worker's operations over the idlest's; NaN if unknown */
    SfInsight *insight; /* NULL unless the trials have each worker's count */
} SfPoint;

/* A size at which the workload failed. It has a point only if earlier trials still stand. */
typedef struct {
    double n;
    char *message;
} SfFailure;

/* The first size at which workers span more than one of something. */
typedef struct {
    int n; /* the last size before it */
    char *
        kind; /* "l3", "numa", "package", "core-kind", "smt", "further-package" or "further-numa" */
} SfBoundary;

/* What lies beyond a boundary of this kind, such as "a second package". */
const char *sf_boundary_meaning(const char *kind);

/* How a table gave its throughputs. */
typedef struct {
    double scale;    /* they count in so many, as "Mops/s" does in millions */
    double period_s; /* they were per so many seconds, before they were converted */
    bool bulk;       /* they count bytes or the like, which have no response time */
} SfGiven;

#define SF_GIVEN_PLAINLY ((SfGiven){.scale = 1, .period_s = 1})

/* How scalefit measured a series, and what it checked. Zero is "not" or "none". */
typedef struct {
    int usable_cpus;
    int cores_used;          /* by the largest size */
    bool sizes_given;        /* by the user */
    double wanted_precision; /* likewise */
    double wake_s;           /* the warm-up that an idle CPU needed, at the end of the run */

    bool declared_steady; /* so neither the audit nor the endurance test was needed */
    bool audit_disturbed; /* other work spoilt every try of it at some size */
    bool audit_skipped;   /* for want of time */
    double unbroken_s;    /* the longest run of those two */
    double aged_ratio;    /* throughput at the end of that over the start, if they differed */
    double least_change;  /* that would have stood out from the noise in it */
    bool still_changing;  /* at its end */
    double age_s;         /* for which each team ran before it was timed */
    bool memory_grows;    /* without end, so page faults are part of the figures */

    int lock_workers;  /* the most with which a lock was searched for lost wake-ups */
    double rests;      /* how often all workers came to rest in that search */
    double extra_runs; /* of a command, in search of a rare slow one */
} SfMethod;

typedef struct {
    char *name;
    json_t *params;   /* an object; durations are in ns under keys such as "hold_ns" */
    json_t *achieved; /* an object: what the calibrated durations of `params` really took */
    char *version;    /* of the workload's code, or NULL */
    char *unit;       /* what throughput counts each second, such as "ops"; NULL if unknown */
    SfGiven given;
    char *placement;    /* or NULL */
    char *role;         /* in a survey: see data/survey.h; otherwise NULL */
    bool timed_waits;   /* the workers sleep, so the curve is not this machine's scaling */
    bool weak;          /* the work grows with n */
    bool timed;         /* throughput is 1/seconds of one job; n/seconds if `weak` */
    bool quota_limited; /* the CPU quota, not the CPUs, ended the sweep */
    bool long_windows; /* short ones would have misjudged it, or the other side of its comparison */
    bool own_threads;  /* the workload started threads or processes */
    bool in_guest;     /* it was measured in a virtual machine */
    bool state_bound;  /* workers share memory in a guest, whose host sets their distance */
    bool shared_cpus;  /* another scalefit measured on its CPUs meanwhile */
    SfMethod method;
    char *no_counters;  /* why --explain has no hardware counters, or NULL */
    GPtrArray *points;  /* SfPoint, in ascending n */
    GArray *failures;   /* SfFailure */
    GArray *boundaries; /* SfBoundary, in ascending n */

    SfAnalysis *analysis; /* NULL until analysed */
} SfSeries;

typedef struct {
    SfMachine *machine;       /* NULL for other tools' data */
    GPtrArray *series;        /* SfSeries */
    SfComparison *comparison; /* NULL unless something was gated */
    SfSurvey *survey;         /* NULL unless `survey` or `machine` made it */
    json_t *demo;             /* the lessons as they were judged; NULL unless `demo` made it */

    /* How it was measured; NULL or NaN where it was not. */
    char *scalefit_version;
    char *command;
    char *started; /* ISO 8601 */
    double seed;   /* a whole number */
    double elapsed_s;
    bool interrupted;

    char *read_as; /* for other tools' data: the columns used, and in which direction */

    double estimated_s; /* set only in a plan, whose points have no trials */
} SfResult;

SfResult *sf_result_new(void);
void sf_result_free(SfResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SfResult, sf_result_free)

/* The result owns the new series. */
SfSeries *sf_result_add_series(SfResult *result, const char *name);

bool sf_result_has_points(const SfResult *result);

/* Points, or a verdict. */
bool sf_result_has_content(const SfResult *result);

void sf_series_rename(SfSeries *series, const char *name);

/* Returns the point of size `n`, or NULL. */
SfPoint *sf_series_find(const SfSeries *series, double n);
/* Returns the point of size `n`, first adding it in order if there is none. */
SfPoint *sf_series_point(SfSeries *series, double n);
/* Records a failure, and removes the point of size `n` if that has no trials. */
void sf_series_fail(SfSeries *series, double n, const char *message);
void sf_series_add_boundary(SfSeries *series, int n, const char *kind);

/* Adds a trial of which only the throughput is known, as in another tool's table. */
void sf_point_add_throughput(SfPoint *point, double throughput);

/* Takes the trial's `workers`. */
void sf_point_add_control(SfPoint *point, SfTrial trial);

/* Takes the profile's arrays. */
void sf_point_add_profile(SfPoint *point, SfProfile profile);

static inline SfSeries *sf_series_at(const SfResult *result, guint index)
{
    return g_ptr_array_index(result->series, index);
}

static inline SfPoint *sf_point_at(const SfSeries *series, guint index)
{
    return g_ptr_array_index(series->points, index);
}

static inline SfTrial *sf_trial_at(const SfPoint *point, guint index)
{
    return &g_array_index(point->trials, SfTrial, index);
}
