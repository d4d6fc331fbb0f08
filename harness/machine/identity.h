/* What an x86 CPU says about itself. Counts and code names are left out: new CPUs get wrong ones.
 */
#pragma once

#include "data/machine.h"

/*
 * Replaces the vendor, brand, family, model and hypervisor of `machine` with those of this CPU or,
 * unless NULL, those in the libcpuid dump at `dump_path`. Where there is no CPUID to read, leaves
 * them and returns false.
 */
bool sf_identify_cpu(SfMachine *machine, const char *dump_path);
