/* From what each worker did in a window to a trial: its throughput, its stalls and its disturbance.
 */
#pragma once

#include "measure/runner.h"
#include "worker/protocol.h"

/* A worker program's answer to one request, and what is known of the team that gave it. */
typedef struct {
    int count;
    uint32_t flags; /* of enum scalefit_flag */
    double work;    /* what an operation counts for */
    bool crowded;   /* workers share CPUs */
    bool is_first;  /* it had not run before */

    double window_s; /* as asked for */
    int windows;
    const SfShare *shares; /* by worker, and then by window */
    double helper_cpu_s;   /* used by threads and processes of the workload's own */
} SfTeamRun;

/* Fills in the trial and the pause of each zeroed window. Fails if the operations took no time. */
bool sf_add_up_windows(const SfTeamRun *run, SfWindow *windows, GError **error);

/* Fills in an empty profile, but for its block and disturbance. */
void sf_add_up_detail(const SfDetail *detail, SfProfile *profile);
