/* The machine as every runner shares it. */
#pragma once

#include "machine/topology.h"
#include "run/workload/plugin.h"

typedef struct {
    SfTopology *topology;
    SfMachine *machine;
    /* How long an idle CPU must work before it is at full speed. */
    double settle_s;
    double memory_bytes; /* that a process may use */
    int arena;           /* see run/child/memory.h */

    double steps_per_ns; /* 0 until calibrated */
    GHashTable *plugins;
} SfHost;

/* `topology` is as for sf_topology_load, and `root` as in machine/limits.h. */
SfHost *sf_host_new(const char *topology, const char *root, GError **error);
void sf_host_free(SfHost *host);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SfHost, sf_host_free)

/* Times the unit of work on the first of `cpus`, once, so that every process does the same work. */
bool sf_host_calibrate(SfHost *host, const GArray *cpus, GError **error);

/* Prepares each path once. The host owns the plug-in. */
const SfPlugin *sf_host_plugin(SfHost *host, const char *path, GError **error);
