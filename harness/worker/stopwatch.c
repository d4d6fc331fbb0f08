#include "worker/stopwatch.h"

#include "bare/basics.h"

#include <scalefit/workload.h>
#include <stdio.h>
#include <string.h>

enum {
    WORKING,
    LOCKING,
};

/* Leaving the CPU and coming back takes longer than this, so shorter stretches were spent on it. */
static const int64_t SHORTEST_ABSENCE_NS = 3000;

static int bar_of(int64_t ns)
{
    int shift = SF_MAX(64 - __builtin_clzll((uint64_t)ns | 1) - 5, 0);
    return SF_MIN(16 * shift + (int)(ns >> shift), SF_WAIT_BARS - 1);
}

double sf_bar_ns(int bar)
{
    int shift = SF_MAX(bar / 16 - 1, 0);
    return (double)(((int64_t)(bar - 16 * shift) << shift) + (INT64_C(1) << shift >> 1));
}

/* Names past the last place count as work. */
static int find_phase(SfStopwatch *watch, const char *name)
{
    for (int i = 0; i < watch->count; i++)
        if (watch->phases[i].name == name)
            return i;
    int index = 0;
    while (index < watch->count && strcmp(watch->phases[index].name, name) != 0)
        index++;
    if (index == SF_TIMED_PHASES)
        return WORKING;
    watch->count = SF_MAX(watch->count, index + 1);
    watch->phases[index].name = name;
    return index;
}

static int64_t off_cpu_ns(void)
{
    return sf_now_ns() - sf_clock_ns(CLOCK_THREAD_CPUTIME_ID);
}

void sf_stopwatch_mark(SfStopwatch *watch, const char *name)
{
    int ending = watch->current;
    watch->current = find_phase(watch, name);
    if (!watch->every_phase && ending != LOCKING && watch->current != LOCKING)
        return;
    int64_t now_ns = sf_now_ns();
    int64_t took_ns = SF_MAX(now_ns - watch->since_ns - watch->mark_ns, 0);
    bool counts = now_ns >= watch->from_ns;
    int64_t counted_ns = counts ? took_ns : 0;
    watch->phases[ending].ns += counted_ns;
    if (ending == LOCKING && counts) {
        watch->waits[bar_of(took_ns)]++;
        watch->longest_wait_ns = SF_MAX(watch->longest_wait_ns, took_ns);
    }
    if (watch->every_phase && took_ns > SHORTEST_ABSENCE_NS) {
        int64_t before_ns = watch->off_cpu_ns;
        watch->off_cpu_ns = off_cpu_ns();
        watch->phases[ending].off_cpu_ns += SF_CLAMP(watch->off_cpu_ns - before_ns, 0, counted_ns);
        now_ns = sf_now_ns();
    }
    watch->since_ns = now_ns;
}

void sf_stopwatch_start(SfStopwatch *watch, bool every_phase, int64_t warmup_ns)
{
    const SfStopwatch fresh = {
        .every_phase = true,
        .count = 2,
        .phases = {[WORKING] = {.name = SCALEFIT_WORKING}, [LOCKING] = {.name = SCALEFIT_LOCKING}}};
    *watch = fresh;
    int64_t least_ns = INT64_MAX;
    for (int i = 0; i < 4; i++) {
        enum {
            MARKS = 8
        };
        int64_t start_ns = watch->since_ns = sf_now_ns();
        for (int mark = 0; mark < MARKS; mark++)
            sf_stopwatch_mark(watch, SCALEFIT_WORKING);
        least_ns = SF_MIN(least_ns, (watch->since_ns - start_ns) / MARKS);
    }
    *watch = fresh;
    watch->every_phase = every_phase;
    watch->mark_ns = least_ns;
    watch->off_cpu_ns = off_cpu_ns();
    watch->since_ns = sf_now_ns();
    watch->from_ns = watch->since_ns + warmup_ns;
}

const char *sf_stopwatch_phase(const SfStopwatch *watch)
{
    return watch->phases[watch->current].name;
}

void sf_times_add(SfTimes *times, const SfStopwatch *watch)
{
    for (int i = 0; watch->every_phase && i < watch->count; i++) {
        char name[SF_TIMED_NAME_SIZE];
        (void)snprintf(name, sizeof name, "%s", watch->phases[i].name);
        int index = 0;
        while (index < times->phase_count && strcmp(times->phases[index].name, name) != 0)
            index++;
        if (index == SF_TIMED_PHASES)
            index = WORKING;
        else if (index == times->phase_count)
            memcpy(times->phases[times->phase_count++].name, name, sizeof name);
        times->phases[index].seconds += (double)watch->phases[i].ns / 1e9;
        times->phases[index].off_cpu_s += (double)watch->phases[i].off_cpu_ns / 1e9;
    }
    for (int bar = 0; bar < SF_WAIT_BARS; bar++)
        times->waits[bar] += watch->waits[bar];
    times->longest_wait_ns = SF_MAX(times->longest_wait_ns, (double)watch->longest_wait_ns);
}
