/* What will bend a measurement on this machine, each with its remedy. `root` is as in limits.h. */
#pragma once

#include "machine/topology.h"

/* Time on the usable CPUs since boot, in the kernel's ticks. Zero if it cannot be read. */
typedef struct {
    double busy;
    double total;
} SfCpuTicks;

SfCpuTicks sf_cpu_ticks(const SfTopology *topology, const char *root);

/*
 * Replaces the distortions of `machine`, which sf_machine_describe made. Whatever ran since
 * `earlier` is other load, so sleep in between. Of another machine, gives what its topology shows.
 */
void sf_find_distortions(SfMachine *machine, const SfTopology *topology, const char *root,
                         SfCpuTicks earlier);
