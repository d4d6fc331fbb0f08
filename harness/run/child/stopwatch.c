#include "run/child/stopwatch.h"

#include <scalefit/workload.h>
#include <string.h>

enum {
    WORKING,
    LOCKING,
};

/* Leaving the CPU and coming back takes longer than this, so shorter stretches were spent on it. */
static const int64_t SHORTEST_ABSENCE_NS = 3000;

static int bar_of(int64_t ns)
{
    int shift = MAX((int)g_bit_storage((gulong)ns) - 5, 0);
    return MIN(16 * shift + (int)(ns >> shift), SF_WAIT_BARS - 1);
}

static double middle_of(int bar)
{
    int shift = MAX(bar / 16 - 1, 0);
    return ldexp(bar - 16 * shift, shift) + (shift ? ldexp(1, shift - 1) : 0);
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
    if (index == SF_MOST_PHASES)
        return WORKING;
    watch->count = MAX(watch->count, index + 1);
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
    int64_t took_ns = MAX(now_ns - watch->since_ns - watch->mark_ns, 0);
    bool counts = now_ns >= watch->from_ns;
    int64_t counted_ns = counts ? took_ns : 0;
    watch->phases[ending].ns += counted_ns;
    if (ending == LOCKING && counts) {
        watch->waits[bar_of(took_ns)]++;
        watch->longest_wait_ns = MAX(watch->longest_wait_ns, took_ns);
    }
    if (watch->every_phase && took_ns > SHORTEST_ABSENCE_NS) {
        int64_t before_ns = watch->off_cpu_ns;
        watch->off_cpu_ns = off_cpu_ns();
        watch->phases[ending].off_cpu_ns += CLAMP(watch->off_cpu_ns - before_ns, 0, counted_ns);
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
        least_ns = MIN(least_ns, (watch->since_ns - start_ns) / MARKS);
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
        char name[SF_PHASE_NAME_SIZE];
        g_strlcpy(name, watch->phases[i].name, sizeof name);
        int index = 0;
        while (index < times->phase_count && strcmp(times->phases[index].name, name) != 0)
            index++;
        if (index == SF_MOST_PHASES)
            index = WORKING;
        else if (index == times->phase_count)
            memcpy(times->phases[times->phase_count++].name, name, sizeof name);
        times->phases[index].seconds += (double)watch->phases[i].ns / 1e9;
        times->phases[index].off_cpu_s += (double)watch->phases[i].off_cpu_ns / 1e9;
    }
    for (int bar = 0; bar < SF_WAIT_BARS; bar++)
        times->waits[bar] += watch->waits[bar];
    times->longest_wait_ns = fmax(times->longest_wait_ns, (double)watch->longest_wait_ns);
}

void sf_times_export(const SfTimes *times, SfProfile *profile)
{
    for (int i = 0; i < times->phase_count; i++)
        if (times->phases[i].seconds > 0)
            g_array_append_val(profile->phases, times->phases[i]);
    for (int bar = 0; bar < SF_WAIT_BARS; bar++)
        if (times->waits[bar] > 0)
            g_array_append_vals(profile->waits, &(SfWaits){middle_of(bar), times->waits[bar]}, 1);
    profile->longest_wait_ns = times->longest_wait_ns;
}
