/* CPUs between which the kernel moves no threads. `root` is as in limits.h. */
#pragma once

#include "base/error.h"

/*
 * Fails unless the kernel would spread the threads of a process that is confined to `cpus` (int)
 * over all of them. On isolated CPUs they stay where they start, and any program would look serial.
 */
bool sf_check_threads_spread(const char *root, const GArray *cpus, GError **error);
