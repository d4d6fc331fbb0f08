/*
 * What scalefit and its worker program say to each other. Each request is an SfRequest, followed by
 * what its kind says. Each reply is an SfFault, followed by the answer if nothing went wrong.
 */
#pragma once

#include "worker/fault.h"
#include "worker/observer.h"
#include "worker/pace.h"

/* The descriptors that the worker starts with, after the standard three. */
enum {
    SF_WORKER_SOCKET = 3,
    SF_WORKER_ARENA,
    SF_WORKER_FIRST_LIBRARY,
};

typedef enum {
    /*
     * Takes a built-in name or a path. Answers an SfDescription, the texts of its name, version and
     * unit, and for each parameter its type and the texts of its name and preset.
     */
    SF_REQUEST_DESCRIBE,
    SF_REQUEST_DESCRIBE_LOCK, /* the same, but it must be a lock */
    /*
     * Takes an SfSetting, its SfPlaces, the texts that name the workload and the lock (built-in
     * names, or paths), and for each parameter a struct scalefit_value and its text.
     */
    SF_REQUEST_LOAD,
    SF_REQUEST_CONFIGURE, /* answers an SfTeamFacts, without making the team */
    SF_REQUEST_RUN,       /* answers an SfRunReport, its SfShares, and an SfDetail if observed */
    SF_REQUEST_PROBE,     /* answers an SfProbeReport */
    SF_REQUEST_RETIRE,    /* verifies and ends the team */
} SfRequestKind;

typedef enum {
    SF_RUN_PLAIN,
    SF_RUN_WAITS,  /* also times the waits for a lock */
    SF_RUN_PHASES, /* also times every phase, and reads the counters */
    SF_RUN_STRESS, /* see scalefit_worker.stress */
    SF_RUN_RESTS,  /* likewise; all workers meet after every operation */
} SfRunKind;

typedef struct {
    SfRequestKind kind;
    int n; /* the team; it is made when it first runs */

    SfRunKind run;
    double warmup_s;
    double window_s;
    int windows; /* one straight after another; at most SF_MOST_WINDOWS */
    uint32_t block_seed;
    uint32_t round_seed;
} SfRequest;

typedef struct {
    bool is_lock;
    bool has_readers;
    uint32_t flags;
    int param_count;
} SfDescription;

/* A CPU, and the data caches above it. */
typedef struct {
    int cpu;
    int l3;
    size_t l1_bytes;
    size_t l2_bytes;
    size_t l3_bytes;
} SfPlace;

typedef struct {
    int place_count; /* worker i runs on place i % place_count */
    int param_count;
    size_t memory_bytes;
    bool weak;
    bool has_arena;
} SfSetting;

/* As `configure` left them in struct scalefit_team. */
typedef struct {
    size_t shared_size;
    size_t local_size;
    double work;
    double window_s;
    double warmup_s;
} SfTeamFacts;

/* Of a whole request, warm-up included. */
typedef struct {
    bool has_helpers;    /* threads or processes that the workload has started */
    double helper_cpu_s; /* what they used */
    double grown_pages;  /* the rise in resident memory */
    double resident_bytes;
} SfRunReport;

typedef struct {
    double latency_ns;   /* between the first two workers; 0 if not probed */
    double steps_per_ns; /* of the first */
} SfProbeReport;
