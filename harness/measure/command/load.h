/*
 * Outside evidence that a command did not have its CPUs to itself.
 *
 * Time on its CPUs that was not its own proves nothing: a server or the kernel may have spent it on
 * the command's behalf. It counts only if the CPUs stay busy once the command has gone.
 */
#pragma once

#include "data/result.h"
#include "machine/cpu_time.h"

/* The text of /proc/stat before and after a span of time. Either is empty if it cannot be read. */
typedef struct {
    char *before;
    char *after;
    double seconds;
} SfSpan;

typedef struct {
    SfSpan rest; /* the latest span in which the command did not run */
    double rested_at_s;
    SfSpan (*take_rest)(void); /* NULL to really wait */
} SfLookout;

char *sf_load_snapshot(void);
void sf_span_clear(SfSpan *span);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SfSpan, sf_span_clear)

/* Judges a run on `cpus` that used `own_s` of processor time. Call it once nothing of it is left.
 */
SfDisturbance sf_load_judge(SfLookout *lookout, const SfSpan *run, double own_s, const int *cpus,
                            int count);
