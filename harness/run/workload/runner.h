/* The runner of a built-in workload or a plug-in: the parent's side of its child processes. */
#pragma once

#include "run/host.h"
#include "run/runner.h"

/*
 * Has a child check `spec`, and fills in the series' name, parameters, version, unit and
 * timed_waits. It honours series->weak, and keeps series->achieved up to date. Worker i will run on
 * cpus[i % cpus->len]. A `timeout_s` of 0 is the usual one. The host and the series must outlive
 * the runner.
 */
SfRunner *sf_workload_runner_new(SfHost *host, const char *spec, GArray *cpus, double timeout_s,
                                 bool explain, SfSeries *series, GError **error);

/* The silence that is a hang, when so many workers on `cpus` CPUs queue for a lock. */
double sf_usual_timeout_s(int lock_waiters, int cpus);
