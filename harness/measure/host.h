/* The machine as every runner shares it. */
#pragma once

#include "machine/topology.h"
#include "measure/wake.h"
#include "measure/workload/plugin.h"
#include "process/supervisor.h"

typedef struct {
    SfTopology *topology;
    SfMachine *machine;
    double memory_bytes; /* that a process may use */
    int arena;           /* see worker/memory.h */

    SfWake wake;
    double steps_per_ns; /* 0 until calibrated */
    bool pins;           /* pinning has been seen to be real */
    GHashTable *plugins;
    GPtrArray *supervisors; /* those that are not in use */
} SfHost;

/* `topology` is as for sf_topology_load, and `root` as in machine/limits.h. */
SfHost *sf_host_new(const char *topology, const char *root, GError **error);
void sf_host_free(SfHost *host);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SfHost, sf_host_free)

/* Fails if two threads that are pinned to this CPU can run at once. */
bool sf_host_check_pinning(SfHost *host, int cpu, GError **error);

/* Times the unit of work on the first of `cpus`, once, so that every process does the same work. */
bool sf_host_calibrate(SfHost *host, const GArray *cpus, GError **error);

/* Prepares each path once. The host owns the plug-in. */
SfPlugin *sf_host_plugin(SfHost *host, const char *path, GError **error);

/* Supervisors are used again, since each has a process to start. Giving one back ends its programs.
 */
SfSupervisor *sf_host_lend_supervisor(SfHost *host, GError **error);
void sf_host_take_back(SfHost *host, SfSupervisor *supervisor);
