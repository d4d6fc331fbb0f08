/* The record of a machine that goes with every result. */
#pragma once

#include "data/machine.h"
#include "machine/topology.h"

/* `root` is as in limits.h. Of a topology that is not this machine, gives only what it says. */
SfMachine *sf_machine_describe(const SfTopology *topology, const char *root);
