/* What will bend a measurement on this machine, each with its remedy. `root` is as in limits.h. */
#pragma once

#include "machine/topology.h"

/* The time that the usable CPUs have spent on work since boot; 0 if it cannot be read. */
double sf_busy_s(const SfTopology *topology, const char *root);

/*
 * Replaces the distortions of `machine`, which sf_machine_describe made. `busy_cpus` is how fast
 * sf_busy_s grew while the caller slept. Of another machine, gives what its topology shows.
 */
void sf_find_distortions(SfMachine *machine, const SfTopology *topology, const char *root,
                         double busy_cpus);
