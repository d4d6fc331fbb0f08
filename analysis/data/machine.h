/* The machine that a result was measured on. Unknown is NULL, 0 or NaN, and null in JSON. */
#pragma once

#include <glib.h>
#include <stdbool.h>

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
} SfMachine;

SfMachine *sf_machine_new(void);
void sf_machine_free(SfMachine *machine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SfMachine, sf_machine_free)
