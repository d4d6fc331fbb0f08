/*
 * An experiment measures one series, or two side by side, at the sizes of their points.
 *
 * A round is one trial of every size and side, in random order, so that drift reaches all alike.
 * A block is the rounds between two renewals of the runners.
 */
#pragma once

#include "run/runner.h"

enum {
    SF_MOST_ARMS = 2
};

/* Long enough for what comes round every 100 ms to show. */
#define SF_LONG_WINDOW_S 0.12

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
    GArray *sizes;   /* int: those that have not failed */
    double window_s; /* only grows */
    double warmup_s; /* of every trial; 0 leaves it to each */
    double long_s; /* 0, or the window from now on, since short ones would misjudge the workload */
    SfDeadline deadline;
    int32_t next_round;
    int32_t next_block;
    uint32_t block_lot;
    GError *failure; /* the first, naming the series and the size */

    /* These belong to run/audit.h. */
    GArray *suspects;
    bool unaudited; /* at some size, other work disturbed every try */

    /* The sweep's account. */
    int blocks;   /* finished in this sweep */
    bool matured; /* its windows are known to show what unbroken running would */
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

/* One trial of one side, which is the caller's to keep or free. A failure is recorded likewise. */
bool sf_experiment_try(SfExperiment *experiment, int arm, const SfTrialRequest *request,
                       SfTrial *trial);

/* Adds a profile at each size of each side whose runner makes them. */
void sf_experiment_profile(SfExperiment *experiment, GRand *dice);

/* Verifies the work, and renews the runners. */
void sf_experiment_end_block(SfExperiment *experiment, GRand *dice);
