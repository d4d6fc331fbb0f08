/* Short measurements of the machine's state. */
#pragma once

#include "run/child/threads.h"

/* Steps of sf_spin a nanosecond on the first thread: the median over `seconds`, after as long. */
bool sf_probe_spin_rate(SfThreads *threads, double seconds, double *steps_per_ns, GError **error);

/*
 * The time for a cache line to pass one way between the first two threads, which must be on
 * different CPUs. It depends on the address: `line` is zeroed memory of SF_APART bytes.
 */
bool sf_probe_latency(SfThreads *threads, void *line, double *latency_ns, GError **error);
