#include "measure/wake.h"

#include "model/statistics.h"

#include <math.h>

/* The first sample looks this far for a ramp. Later ones look twice as far as they have cause to.
 */
static const double FAR_LENGTH_S = 0.04;
static const double SHORTEST_LENGTH_S = 0.003;
static const double LONGEST_LENGTH_S = 0.4;
/* Slices within this of the final speed are at full speed, and the warm-up is so much longer. */
static const double FULL_SPEED = 0.01;
static const double MARGIN = 1.5;
static const double STILL_SLOW = 1.05;
/* Batches of operations need this long to grow, on any machine. */
static const double LEAST_WARMUP_S = 200e-6;
/* Sampling takes at most this share of a run. */
static const double MOST_TIME = 0.03;

enum {
    FIRST_SAMPLES = 10,
    FAST_IN_A_ROW = 3,
};

/* What a slice takes at the end of a sample. */
static double final_slice_s(const GArray *slices)
{
    guint last = MAX(slices->len / 4, 1);
    g_autofree double *final_s =
        g_memdup2(&g_array_index(slices, double, slices->len - last), last * sizeof(double));
    return sf_median(final_s, last);
}

/* Interruptions make later slices slow too, so the ramp ends where full speed is first reached. */
static double find_ramp_s(const GArray *slices, double final_s)
{
    const double *slices_s = (const double *)(void *)slices->data;
    double fast_s = final_s * (1 + FULL_SPEED);
    double elapsed_s = 0;
    double ramp_s = 0;
    for (guint i = 0, fast = 0; i < slices->len && fast < FAST_IN_A_ROW; i++) {
        elapsed_s += slices_s[i];
        fast = slices_s[i] <= fast_s ? fast + 1 : 0;
        ramp_s = fast ? ramp_s : elapsed_s;
    }
    return ramp_s;
}

/* The second longest, since one alone may be the work of a neighbour. */
static double usual_ramp_s(const SfWake *wake)
{
    double longest_s = 0;
    double second_s = 0;
    for (int i = 0; i < SF_WAKES_KEPT; i++) {
        second_s = fmax(second_s, fmin(longest_s, wake->ramps_s[i]));
        longest_s = fmax(longest_s, wake->ramps_s[i]);
    }
    return second_s;
}

/* Returns the time that it took. */
static double take_sample(SfWake *wake, int cpu)
{
    double latest_s = wake->ramps_s[(wake->count + SF_WAKES_KEPT - 1) % SF_WAKES_KEPT];
    double length_s = fmax(2 * fmax(usual_ramp_s(wake), latest_s), wake->least_length_s);
    length_s = CLAMP(length_s, wake->full_slice_s > 0 ? SHORTEST_LENGTH_S : FAR_LENGTH_S,
                     LONGEST_LENGTH_S);
    /* Before the first, the CPU has had its rest. */
    double rest_s = wake->count ? length_s : SHORTEST_LENGTH_S;
    g_autoptr(GArray) slices = g_array_new(FALSE, FALSE, sizeof(double));
    wake->sample(wake->context, cpu, rest_s, length_s, slices);
    double final_s = slices->len ? final_slice_s(slices) : 0;
    if (length_s >= FAR_LENGTH_S)
        wake->full_slice_s = final_s;
    /* A ramp that outlasts the sample looks like none. The next one will look further. */
    if (final_s > wake->full_slice_s * STILL_SLOW)
        wake->full_slice_s = 0;
    else
        wake->ramps_s[wake->count++ % SF_WAKES_KEPT] = find_ramp_s(slices, final_s);
    return rest_s + length_s;
}

void sf_wake_update(SfWake *wake, int cpu, double now_s)
{
    if (wake->count && now_s < wake->due_s)
        return;
    double took_s = 0;
    do
        took_s = take_sample(wake, cpu);
    while (wake->count < FIRST_SAMPLES);
    wake->due_s = now_s + took_s / MOST_TIME;
}

double sf_wake_warmup_s(const SfWake *wake)
{
    return fmax(LEAST_WARMUP_S, MARGIN * usual_ramp_s(wake));
}
