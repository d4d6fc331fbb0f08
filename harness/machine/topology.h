/* The CPUs of a machine and what they share. A topology never changes once it is loaded. */
#pragma once

#include "base/error.h"
#include "data/machine.h"

enum {
    SF_MOST_CPUS = 8192 /* the most that Linux can be built for */
};

typedef struct SfTopology SfTopology;

/*
 * CPUs with the same `core`, `l3`, `numa` or `package` share it; the numbers count from 0 across
 * the whole machine. Where the machine reports no such level, each CPU is its own core, each
 * package is an L3 group, and there is one NUMA node and one package.
 */
typedef struct {
    int os;       /* the number that the kernel and taskset use */
    int smt_rank; /* 0 for the first usable CPU of its core */
    int core;
    int l3;
    int numa;
    int package;
    int kind;          /* 0 is the fastest kind of core */
    double line_bytes; /* of the data caches above it; 0 if unknown */
    double l1_bytes;
    double l2_bytes;
    double l3_bytes;
} SfCpu;

/*
 * With a NULL `description`, loads this machine, cut to the calling thread's affinity mask and
 * whatever the HWLOC_* variables say. Otherwise loads an hwloc XML file or a synthetic description
 * such as "pack:2 core:8 pu:2". Call it before any thread starts: it hides those variables a while.
 */
SfTopology *sf_topology_load(const char *description, GError **error);
void sf_topology_free(SfTopology *topology);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SfTopology, sf_topology_free)

bool sf_topology_is_this_machine(const SfTopology *topology);

/* The usable CPUs, at least one, in an order that keeps neighbours together. */
int sf_topology_cpu_count(const SfTopology *topology);
const SfCpu *sf_topology_cpu_at(const SfTopology *topology, int index);
/* Returns the usable CPU with this OS number, or NULL. */
const SfCpu *sf_topology_find_cpu(const SfTopology *topology, int os);
/* The usable CPUs as text such as "0-3,8", for g_free. */
char *sf_topology_cpu_list(const SfTopology *topology);

/* Fills in what the topology knows: counts, sizes, `allowed_cpus` and the CPU's names. */
void sf_topology_summarise(const SfTopology *topology, SfMachine *machine);

/*
 * Binds the calling thread to the CPU with OS number `cpu`, and has the kernel confirm it.
 * Thread-safe, and safe in a forked child. Fails unless the topology is this machine.
 */
bool sf_topology_bind_thread(const SfTopology *topology, int cpu, GError **error);

SfDistance sf_cpu_distance(const SfCpu *a, const SfCpu *b);
