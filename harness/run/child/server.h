/* The child process of a workload: it holds a team for each size, and runs windows on request. */
#pragma once

#include "run/child/load.h"
#include "run/child/observer.h"
#include "run/child/threads.h"
#include "run/host.h"
#include "run/runner.h"

typedef enum {
    SF_DESCRIBE, /* the reply is sf_workload_describe's JSON */
    SF_TRIAL,    /* an SfTrialReply, then each worker's operations as a double */
    SF_PROFILE,  /* an SfProfileReply */
    SF_STRESS,   /* nothing; see scalefit_worker.stress */
    SF_RETIRE,   /* the team of size n; nothing */
} SfRequestKind;

typedef struct {
    SfRequestKind kind;
    SfTrialRequest trial;
} SfRequest;

typedef struct {
    SfTrial trial;
    double wanted_window_s;
    double warmup_s;     /* that it would choose */
    double steps_per_ns; /* 0 unless probed */
    bool has_threads;
} SfTrialReply;

typedef struct {
    SfDetail detail;
    bool disturbed;
} SfProfileReply;

typedef struct {
    /* Set by the parent. */
    const SfHost *host;
    SfWorkloadSource source;
    GArray *cpus;
    int largest_n;
    bool explain;

    /* The child's own. */
    SfWorkload workload;
    SfThreads *threads;
    GHashTable *teams; /* by size */
} SfServer;

/* An SfServe whose context is an SfServer. */
bool sf_serve(void *context, const void *message, GByteArray *reply, GError **error);
