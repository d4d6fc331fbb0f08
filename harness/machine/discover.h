/* Inside this module only: getting a topology out of hwloc. */
#pragma once

#include "machine/topology.h"

#include <hwloc.h>

/*
 * Loads what sf_topology_load's `description` names, including the CPUs that may not be used.
 * Returns it for hwloc_topology_destroy, or NULL.
 */
hwloc_topology_t sf_discover(const char *description, GError **error);
