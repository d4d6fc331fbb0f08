/* The states that the machine was in during a run, told apart by core-to-core latency. */
#pragma once

#include "data/result.h"

typedef enum {
    SF_STATES_AGREE,   /* no figure differs between them beyond its noise */
    SF_STATES_UNCLEAR, /* figures differ, but a state was too brief to give an interval */
    SF_STATES_THROUGHPUT_DIFFERS,
    SF_STATES_SPEEDUP_DIFFERS,
} SfStateEffect;

/* The strongest difference between two states. */
typedef struct {
    SfStateEffect effect;
    guint point;
    const SfState *one;
    const SfState *other;
} SfStateContrast;

/* If there were several, adds them to `states` in ascending latency, with their figures. */
void sf_find_states(const SfSeries *series, const SfPoint *base, GArray *states);

SfStateContrast sf_contrast_states(const SfSeries *series, const GArray *states);
