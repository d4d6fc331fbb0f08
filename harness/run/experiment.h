/*
 * An experiment measures one series, or two side by side, at the sizes of their points.
 *
 * A round is one trial of every size and side, in random order, so that drift reaches all alike.
 * A block is the rounds between two renewals of the runners. For a workload that stalls, many
 * rounds are run at once: each size and side has all its trials of them in one stretch.
 */
#pragma once

#include "run/runner.h"

enum {
    SF_MOST_ARMS = 2
};

typedef struct {
    SfRunner *runner;
    SfSeries *series;
} SfArm;

/* No trial starts after it. */
typedef struct {
    double (*now_s)(void); /* NULL if there is none */
    double at_s;
} SfDeadline;

static inline bool sf_deadline_passed(SfDeadline deadline)
{
    return deadline.now_s && deadline.now_s() >= deadline.at_s;
}

typedef struct {
    SfArm arms[SF_MOST_ARMS]; /* with the same sizes */
    int arm_count;
    /* Optional. */
    const GArray *focus; /* int: measure only these of the series' sizes */
    double weight;       /* each size gets this many times the usual share of the budget */

    /* The rest starts as zero. These belong to the functions below. */
    GArray *sizes;    /* int: those that have not failed */
    double window_s;  /* only grows */
    double stretch_s; /* 0 unless it stalls */
    SfDeadline deadline;
    int32_t next_round;
    int32_t next_block;
    uint32_t block_lot;
    GError *failure; /* the first, naming the series and the size */

    /* The sweep's account. */
    int blocks;   /* finished in this sweep */
    bool matured; /* one of them was long enough for rare behaviour to show */
    bool settled;
    bool piloted;   /* by this sweep or an earlier one; set it to go without */
    double round_s; /* what the last round took */
    double spent_s;
} SfExperiment;

/* Called after each sound trial of a round or a pilot. */
typedef struct {
    void (*call)(void *context);
    void *context;
} SfAfterTrial;

/* Takes up the points that the series have now. Rounds and blocks follow on from their trials. */
void sf_experiment_begin(SfExperiment *experiment, SfDeadline deadline);
void sf_experiment_end(SfExperiment *experiment);

/* The shortest window of an experiment whose largest size is `n`. */
double sf_least_window_s(int n);

bool sf_experiment_is_steady(const SfExperiment *experiment);

/* The number of trials in a round. */
int sf_experiment_slots(const SfExperiment *experiment);

/*
 * Tries each size once, smallest first, and keeps no trial. That warms the machine up, sets the
 * window, and finds the smallest size that fails.
 */
void sf_experiment_pilot(SfExperiment *experiment, SfAfterTrial after);

/* Returns the seconds measured. A size that fails is recorded in its series and not tried again. */
double sf_experiment_round(SfExperiment *experiment, GRand *dice, SfAfterTrial after);

/*
 * If a side has shown that it stalls, goes over to stretches, drops the trials so far as a pilot's,
 * and returns true. It does so only once.
 */
bool sf_experiment_heed_stalls(SfExperiment *experiment);

/* Adds a profile at each size of each side whose runner makes them. */
void sf_experiment_profile(SfExperiment *experiment, GRand *dice);

/* Verifies the work, and renews the runners. */
void sf_experiment_end_block(SfExperiment *experiment, GRand *dice);
