/* How a sweep shares out its time: which experiment comes next, and for how long. */
#pragma once

#include "measure/sweep.h"

typedef struct {
    const SfSweep *sweep;
    SfExperiment *experiments;
    size_t count;
    double (*now_s)(void);
    double start_s;
    double budget_s;  /* the sweep's, unless whole runs have extended it */
    double vetting_s; /* which comes on top of a budget that is not firm */
    SfDeadline deadline;
} SfSchedule;

/* A block in the making. Its seconds are those measured at each size and side. */
typedef struct {
    SfExperiment *experiment;
    double start_s;
    double length_s;
    double measured_s;
    bool owed; /* so the budget does not cut it short */
} SfBlock;

/* Starts the clock. */
SfSchedule sf_schedule_new(const SfSweep *sweep, SfExperiment *experiments, size_t count);
double sf_schedule_elapsed_s(const SfSchedule *schedule);

/* After a signal, a hard deadline or a failure that ends the sweep. */
bool sf_schedule_must_stop(const SfSchedule *schedule);

/* The experiment that has had the least time for each of its sizes; NULL if none gets more. */
SfExperiment *sf_schedule_next(const SfSchedule *schedule);

SfBlock sf_block_begin(const SfSchedule *schedule, SfExperiment *experiment);
bool sf_block_goes_on(const SfSchedule *schedule, const SfBlock *block);
/* Books it to its experiment, and asks whether that has settled. */
void sf_block_end(const SfSchedule *schedule, const SfBlock *block);

/* Vetting is the audit and the endurance test. Those of later experiments get their share too. */
SfDeadline sf_vetting_deadline(const SfSchedule *schedule, size_t index);
/* Fits the rounds that it has asked for to the budget. */
void sf_vetting_end(SfSchedule *schedule, SfExperiment *experiment, double took_s);

/* If nothing settles early, and `done_s` of the rounds that are owed has passed already. */
double sf_schedule_left_s(const SfSchedule *schedule, double done_s);

/* Makes room for enough rounds of whole runs, the first of which starts at `from_s`. */
void sf_schedule_extend(SfSchedule *schedule, double from_s, double round_s);

/* What a sweep needs for the usual precision, in a budget that is not firm. */
double sf_usual_budget_s(const SfExperiment *experiments, size_t count);
