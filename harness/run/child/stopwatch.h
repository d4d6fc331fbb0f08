/* Times one worker's phases, and its waits for a lock, in the windows that are set apart for it. */
#pragma once

#include "data/profile.h"
#include "run/clock.h"

/* Bars of the histogram: 16 for each doubling, up to about 18 minutes. */
enum {
    SF_WAIT_BARS = 16 * 37
};

/* What stopwatches add up to. Plain data, to pass between processes. */
typedef struct {
    int phase_count;
    SfPhase phases[SF_MOST_PHASES];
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
    } phases[SF_MOST_PHASES];
    int64_t longest_wait_ns;
    uint32_t waits[SF_WAIT_BARS];
} SfStopwatch;

/* Starts in SCALEFIT_WORKING. All three are for the worker's own thread; a mark ends it too. */
void sf_stopwatch_start(SfStopwatch *watch, bool every_phase, int64_t warmup_ns);
void sf_stopwatch_mark(SfStopwatch *watch, const char *name);
const char *sf_stopwatch_phase(const SfStopwatch *watch);

void sf_times_add(SfTimes *times, const SfStopwatch *watch);
/* Fills in the profile's phases and waits. */
void sf_times_export(const SfTimes *times, SfProfile *profile);
