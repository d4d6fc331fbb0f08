/* The threads and processes that a workload starts for itself. Their work is part of its cost. */
#pragma once

#include <stdbool.h>

/* Call it before any of the workload's code runs. Orphans then stay in this process's family. */
void sf_helpers_begin(void);

/* Whether there are any besides the harness's `own_threads`. */
bool sf_has_helpers(int own_threads);

/* The processor time of this process and all its descendants, dead or alive. */
double sf_family_cpu_s(void);
