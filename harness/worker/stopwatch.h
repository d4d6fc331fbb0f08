/* Times one worker's phases, and its waits for a lock, in the windows that are set apart for it. */
#pragma once

#include "bare/clock.h"

#include <stdbool.h>

enum {
    SF_TIMED_PHASES = 16,
    SF_TIMED_NAME_SIZE = 32,
    SF_WAIT_BARS = 16 * 37, /* of the histogram: 16 for each doubling, up to about 18 minutes */
};

/* What stopwatches add up to. Plain data, to pass between processes. */
typedef struct {
    int phase_count;
    struct {
        char name[SF_TIMED_NAME_SIZE];
        double seconds;
        double off_cpu_s;
    } phases[SF_TIMED_PHASES];
    double waits[SF_WAIT_BARS];
    double longest_wait_ns;
} SfTimes;

typedef struct {
    _Alignas(SF_APART) bool every_phase; /* or only the waits for a lock */
    int current;
    int count;
    int64_t since_ns;
    int64_t from_ns; /* what ends before this is not counted */
    int64_t mark_ns; /* what a mark itself takes, which is left out */
    int64_t off_cpu_ns;
    struct {
        const char *name;
        int64_t ns;
        int64_t off_cpu_ns;
    } phases[SF_TIMED_PHASES];
    int64_t longest_wait_ns;
    uint32_t waits[SF_WAIT_BARS];
} SfStopwatch;

/* Starts in SCALEFIT_WORKING. All three are for the worker's own thread; a mark ends it too. */
void sf_stopwatch_start(SfStopwatch *watch, bool every_phase, int64_t warmup_ns);
void sf_stopwatch_mark(SfStopwatch *watch, const char *name);
const char *sf_stopwatch_phase(const SfStopwatch *watch);

void sf_times_add(SfTimes *times, const SfStopwatch *watch);

/* The wait in the middle of a bar. */
double sf_bar_ns(int bar);
