/* The machine that a result was measured on. Unknown is NULL, 0 or NaN, and null in JSON. */
#pragma once

#include "data/latencies.h"

/* Something about the machine's set-up that bends measurements. */
typedef struct {
    char *code; /* "governor", "boost", "smt", "quota", "hypervisor", "load" or "affinity" */
    char *message;
    char *remedy;
} SfDistortion;

typedef struct {
    char *vendor;
    char *brand;
    char *architecture;
    int family;
    int model;
    char *hypervisor;

    /* Of the whole machine; `allowed_cpus` is what the affinity mask leaves of `cpus`. */
    int packages;
    int numa_nodes;
    int l3_groups;
    int cores;
    int cpus;
    int core_kinds;
    char *allowed_cpus; /* such as "0-3,8" */
    double line_bytes;
    double l1_bytes; /* of one cache of each level */
    double l2_bytes;
    double l3_bytes;
    double memory_bytes;

    char *governor;
    double quota_cpus; /* NaN without a quota */
    char *kernel;
    char *compiler; /* that built the built-in workloads */

    /* Only `machine` and `survey` fill these in. */
    char *id;               /* tells two machines of one make apart, and reveals nothing of them */
    GArray *distortions;    /* SfDistortion; NULL if they were not looked for */
    SfLatencies *latencies; /* or NULL */
} SfMachine;

SfMachine *sf_machine_new(void);
void sf_machine_free(SfMachine *machine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SfMachine, sf_machine_free)

/* Starts an empty list of distortions, in place of any earlier one. */
void sf_machine_reset_distortions(SfMachine *machine);
void sf_machine_add_distortion(SfMachine *machine, const char *code, const char *message,
                               const char *remedy);
