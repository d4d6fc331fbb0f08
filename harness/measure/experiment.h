/*
 * An experiment measures one series, or two side by side, at the sizes of their points.
 *
 * A cell is one side, or the control, at one size. A round is one trial of every cell, in random
 * order, so that drift reaches all alike. A block is the rounds between two renewals of the
 * runners.
 */
#pragma once

#include "measure/settle.h"
#include "measure/wake.h"

enum {
    SF_MOST_ARMS = 2
};

/* Long enough for what comes round every 100 ms to show. */
#define SF_LONG_WINDOW_S 0.12

typedef struct {
    SfRunner *runner;
    SfSeries *series;
    SfGrowth growth; /* starts as zero */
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
    SfRunner *control;   /* its trials go to the first arm's points */
    SfWake *wake;        /* of the machine */
    const GArray *focus; /* int: measure only these of the series' sizes */
    double weight;       /* each size gets this many times the usual share of the budget */

    /* The rest starts as zero. How to measure, as learnt from the pilot and the vetting: */
    double window_s;
    double warmup_s;     /* of every trial, if that is more than its own need and the machine's */
    double long_s;       /* 0, or the window, since short ones would misjudge the workload */
    double age_s;        /* for which a new team runs before it is timed */
    bool ages_unbroken;  /* it does that before every window, with no rest between */
    double least_trials; /* at each size, for a rare slow run to be counted fairly */
    int only_n;          /* 0, or the one size that rounds take for now */

    /* These belong to the functions below. */
    GArray *sizes; /* int: those that have not failed */
    SfDeadline deadline;
    int32_t next_round;
    int32_t next_block;
    uint32_t block_seed;
    double settling_s; /* spent on new teams in this block */
    GError *failure;   /* the first, naming the series and the size */

    /* The sweep's account. */
    int blocks; /* finished in this sweep */
    bool ready; /* by the stopping rule */
    bool settled;
    bool piloted;   /* by this sweep or an earlier one; set it to go without */
    double round_s; /* what the last round took */
    double spent_s; /* on blocks */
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

/* Records that the budget left no time to set short windows against unbroken running. */
void sf_experiment_cut_short(SfExperiment *experiment);

/* The number of trials in a round, without the control's. */
int sf_experiment_slots(const SfExperiment *experiment);

/* Whether size `n` has not failed, and there is still time. */
bool sf_experiment_is_live(const SfExperiment *experiment, int n);

/* Measures the machine's wake-up again, if that is due. */
void sf_experiment_watch_wake(SfExperiment *experiment, double now_s, GRand *rng);

/*
 * Tries each size once, smallest first, and keeps no trial. That warms the machine up, sets the
 * window, and finds the smallest size that fails.
 */
void sf_experiment_pilot(SfExperiment *experiment, SfAfterTrial after);

/* The next round's request, but for its size. */
SfTrialRequest sf_experiment_request(const SfExperiment *experiment, GRand *rng);

/* Returns the seconds measured. A size that fails is recorded in its series and not tried again. */
double sf_experiment_round(SfExperiment *experiment, GRand *rng, SfAfterTrial after);

/*
 * One request to one side, or with `arm_count` to the control, that is not kept: the windows have
 * no `workers`. A new team is settled first. A failure is recorded likewise.
 */
bool sf_experiment_try(SfExperiment *experiment, int arm, const SfTrialRequest *request,
                       SfWindow *windows);

/* Adds a profile at each size of each side whose runner makes them. */
void sf_experiment_profile(SfExperiment *experiment, GRand *rng);

/* Verifies the work, and renews the runners. */
void sf_experiment_end_block(SfExperiment *experiment, GRand *rng);
