/* Inside this module only: hwloc's tree as a plain table. */
#pragma once

#include "machine/topology.h"

#include <hwloc.h>

/* Returns an SfCpu for every CPU, usable or not, in the order of the tree. Leaves `smt_rank` 0. */
GArray *sf_cpus_tabulate(hwloc_topology_t hwloc);
