/* Short measurements of the machine's state. */
#pragma once

#include "worker/threads.h"

/* Steps of sf_spin a nanosecond on the first thread, now. */
bool sf_probe_spin_rate(SfThreads *threads, double *steps_per_ns, SfFault *fault);

/*
 * The time for a cache line to pass one way between the first two threads, which must be on
 * different CPUs. It depends on the address: `line` is zeroed memory of SF_APART bytes.
 */
bool sf_probe_latency(SfThreads *threads, void *line, double *latency_ns, SfFault *fault);

/*
 * Whether the first two threads run at the same time, which takes a few milliseconds to deny. If
 * they do when pinned to one CPU, the system only pretends to pin them, as gVisor does.
 */
bool sf_probe_concurrency(SfThreads *threads, bool *concurrent, SfFault *fault);
