#include "measure/schedule.h"

#include "bare/clock.h"
#include "process/interrupt.h"

/*
 * Lengths of a block, in seconds measured at each size and side. Many short blocks sample what is
 * accidental in a process. Where a new team is slow to settle, a block measures for as long again.
 */
static const double SHORT_BLOCK_S = 0.008;
static const double LONG_BLOCK_S = 0.24;
/* Cells that take longer than these are slow or very slow, and get by with fewer blocks. */
static const double SLOW_TRIAL_S = 0.025;
static const double VERY_SLOW_TRIAL_S = 1;
static const double USUAL_S_PER_SLOT = 0.4;
static const double LEAST_USUAL_BUDGET_S = 3.5;
/* More time does little for an interval that the scatter of single blocks sets. */
static const double STATE_BOUND_WEIGHT = 0.5;
/* Whole runs extend a budget that is not firm to so many rounds, as far as this. */
static const double LONGEST_EXTENSION_S = 60;
static const double EXTENDED_ROUNDS = 10.5;
/* Vetting must leave a part of a firm budget for measuring. */
static const double VETTED_BY = 0.75;
/* A long window that is cut to less than this part may miss what it was meant to hold. */
static const double LEAST_OF_A_WINDOW = 0.5;

enum {
    FEWEST_BLOCKS = 10,
    FEWEST_SLOW_BLOCKS = 5,
    FEWEST_VERY_SLOW_BLOCKS = 3,
    FEWEST_BLOCKS_EVER = 2,
    BLOCKS_IN_A_BUDGET = 16,
};

double sf_usual_budget_s(const SfExperiment *experiments, size_t count)
{
    guint slots = 0;
    for (size_t i = 0; i < count; i++)
        slots += experiments[i].arms[0].series->points->len * experiments[i].arm_count;
    return fmax(LEAST_USUAL_BUDGET_S, slots * USUAL_S_PER_SLOT);
}

SfSchedule sf_schedule_new(const SfSweep *sweep, SfExperiment *experiments, size_t count)
{
    SfSchedule schedule = {.sweep = sweep,
                           .experiments = experiments,
                           .count = count,
                           .now_s = sweep->now_s ? sweep->now_s : sf_now_s,
                           .budget_s = sweep->budget_s};
    schedule.start_s = schedule.now_s();
    if (sweep->budget_is_hard)
        schedule.deadline = (SfDeadline){schedule.now_s, schedule.start_s + sweep->budget_s};
    return schedule;
}

double sf_schedule_elapsed_s(const SfSchedule *schedule)
{
    return schedule->now_s() - schedule->start_s;
}

static int fewest_blocks(const SfExperiment *experiment)
{
    double trial_s = experiment->round_s / MAX(sf_experiment_slots(experiment), 1);
    if (experiment->age_s + experiment->long_s > VERY_SLOW_TRIAL_S)
        return FEWEST_VERY_SLOW_BLOCKS;
    return trial_s + experiment->age_s > SLOW_TRIAL_S ? FEWEST_SLOW_BLOCKS : FEWEST_BLOCKS;
}

static bool is_open(const SfExperiment *experiment)
{
    return !experiment->settled && experiment->sizes->len;
}

/* The blocks that it gets even when the budget is spent. */
static int blocks_owed(const SfSchedule *schedule, const SfExperiment *experiment)
{
    if (schedule->sweep->budget_is_firm)
        return MAX(FEWEST_BLOCKS_EVER - experiment->blocks, 0);
    return MAX(fewest_blocks(experiment) - experiment->blocks, 0);
}

static double unspent_s(const SfSchedule *schedule)
{
    return schedule->budget_s + schedule->vetting_s - sf_schedule_elapsed_s(schedule);
}

static bool round_fits(const SfSchedule *schedule, const SfExperiment *experiment)
{
    return experiment->round_s <= unspent_s(schedule);
}

bool sf_schedule_must_stop(const SfSchedule *schedule)
{
    for (size_t i = 0; schedule->sweep->stop_at_failure && i < schedule->count; i++)
        if (schedule->experiments[i].failure)
            return true;
    return sf_interrupt_signal() || sf_deadline_passed(schedule->deadline);
}

static double weight_of(const SfExperiment *experiment)
{
    if (experiment->weight > 0)
        return experiment->weight;
    bool bound = experiment->arm_count == 1 && experiment->arms[0].series->state_bound;
    return bound ? STATE_BOUND_WEIGHT : 1;
}

SfExperiment *sf_schedule_next(const SfSchedule *schedule)
{
    SfExperiment *next = NULL;
    double least_s = INFINITY;
    for (size_t i = 0; i < schedule->count && !sf_schedule_must_stop(schedule); i++) {
        SfExperiment *experiment = &schedule->experiments[i];
        if (!is_open(experiment) ||
            !(blocks_owed(schedule, experiment) || round_fits(schedule, experiment)))
            continue;
        double had_s =
            experiment->spent_s / sf_experiment_slots(experiment) / weight_of(experiment);
        if (had_s < least_s) {
            least_s = had_s;
            next = experiment;
        }
    }
    return next;
}

/* The first blocks of a firm budget are short enough for all of them to fit. */
static double block_length_s(const SfSchedule *schedule, const SfExperiment *experiment)
{
    if (!schedule->sweep->budget_is_firm || experiment->blocks >= fewest_blocks(experiment))
        return SHORT_BLOCK_S;
    int slots = 0;
    for (size_t i = 0; i < schedule->count; i++)
        if (is_open(&schedule->experiments[i]))
            slots += sf_experiment_slots(&schedule->experiments[i]) *
                     (schedule->experiments[i].control ? 2 : 1);
    return fmin(SHORT_BLOCK_S, schedule->budget_s / MAX(slots, 1) / BLOCKS_IN_A_BUDGET);
}

SfBlock sf_block_begin(const SfSchedule *schedule, SfExperiment *experiment)
{
    return (SfBlock){.experiment = experiment,
                     .start_s = schedule->now_s(),
                     .length_s = block_length_s(schedule, experiment),
                     .owed = !schedule->sweep->budget_is_firm && blocks_owed(schedule, experiment)};
}

bool sf_block_goes_on(const SfSchedule *schedule, const SfBlock *block)
{
    const SfExperiment *experiment = block->experiment;
    double settling_s = experiment->settling_s / MAX(sf_experiment_slots(experiment), 1);
    return block->measured_s < fmax(block->length_s, fmin(settling_s / 2, LONG_BLOCK_S)) &&
           is_open(experiment) && !sf_schedule_must_stop(schedule) &&
           (block->owed || round_fits(schedule, experiment));
}

static void settle_if_all_are_ready(const SfSchedule *schedule)
{
    for (size_t i = 0; i < schedule->count; i++)
        if (is_open(&schedule->experiments[i]) && !schedule->experiments[i].ready)
            return;
    for (size_t i = 0; i < schedule->count; i++)
        schedule->experiments[i].settled = true;
}

void sf_block_end(const SfSchedule *schedule, const SfBlock *block)
{
    const SfSweep *sweep = schedule->sweep;
    SfExperiment *experiment = block->experiment;
    experiment->spent_s += schedule->now_s() - block->start_s;
    if (++experiment->blocks < fewest_blocks(experiment) || !is_open(experiment))
        return;
    experiment->ready = sweep->is_settled(experiment, sweep->settled_context);
    if (sweep->settle_together)
        settle_if_all_are_ready(schedule);
    else
        experiment->settled = experiment->ready;
    if (experiment->only_n && !experiment->settled) {
        experiment->only_n = 0;
        experiment->blocks = 0;
    }
}

SfDeadline sf_vetting_deadline(const SfSchedule *schedule, size_t index)
{
    if (!schedule->sweep->budget_is_firm)
        return (SfDeadline){schedule->now_s, INFINITY};
    double left_s = VETTED_BY * schedule->budget_s - sf_schedule_elapsed_s(schedule);
    return (SfDeadline){schedule->now_s,
                        schedule->now_s() + left_s / (double)(schedule->count - index)};
}

void sf_vetting_end(SfSchedule *schedule, SfExperiment *experiment, double took_s)
{
    if (!schedule->sweep->budget_is_firm)
        schedule->vetting_s += took_s;
    int windows = sf_experiment_slots(experiment) * (experiment->arms[0].runner->profile ? 2 : 1);
    double left_s = schedule->budget_s - sf_schedule_elapsed_s(schedule);
    double affordable_s = fmax(left_s / FEWEST_SLOW_BLOCKS / windows / 2, SF_LONG_WINDOW_S);
    if (schedule->sweep->budget_is_firm && experiment->long_s > affordable_s) {
        if (affordable_s < LEAST_OF_A_WINDOW * experiment->long_s)
            sf_experiment_cut_short(experiment);
        experiment->long_s = affordable_s;
    }
    experiment->round_s += windows * (experiment->age_s + 2 * experiment->long_s);
}

double sf_schedule_left_s(const SfSchedule *schedule, double done_s)
{
    double owed_s = 0;
    for (size_t i = 0; i < schedule->count; i++) {
        const SfExperiment *experiment = &schedule->experiments[i];
        if (is_open(experiment))
            owed_s += blocks_owed(schedule, experiment) * experiment->round_s;
    }
    return fmax(unspent_s(schedule), fmax(owed_s - done_s, 0));
}

void sf_schedule_extend(SfSchedule *schedule, double from_s, double round_s)
{
    double wanted_s = from_s - schedule->start_s + EXTENDED_ROUNDS * round_s;
    if (!schedule->sweep->budget_is_firm)
        schedule->budget_s = fmax(schedule->sweep->budget_s, fmin(wanted_s, LONGEST_EXTENSION_S));
}
