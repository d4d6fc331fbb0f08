/*
 * How long a CPU that has been idle must work before it is at full speed. The first worker hardly
 * rests and the others do, so a shorter warm-up would pose as a serial fraction. It comes and goes
 * with the host's load, so it is measured again and again.
 */
#pragma once

#include <glib.h>

enum {
    SF_WAKES_KEPT = 16
};

typedef struct {
    /* Lets the CPU rest, and then appends the seconds that equal slices of work take, as doubles.
     */
    void (*sample)(void *context, int cpu, double rest_s, double length_s, GArray *slices_s);
    void *context;
    double least_length_s; /* of a sample, where a slow ramp is to be expected; or 0 */

    /* The rest starts as zero. */
    double ramps_s[SF_WAKES_KEPT]; /* the latest */
    int count;
    double full_slice_s; /* at full speed; 0 until a long sample has shown that */
    double due_s;
} SfWake;

/* Takes the first few samples, or one more if that is due. */
void sf_wake_update(SfWake *wake, int cpu, double now_s);

/* The warm-up that is enough for nearly every wake-up. */
double sf_wake_warmup_s(const SfWake *wake);
