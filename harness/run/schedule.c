#include "run/schedule.h"

#include "run/audit.h"
#include "run/clock.h"
#include "run/interrupt.h"

/*
 * Lengths of a block, in seconds measured at each size and side. Many short blocks sample what is
 * accidental in a process. Longer ones spend less on starting it, and let rare behaviour count.
 */
static const double SHORT_BLOCK_S = 0.008;
static const double LONG_BLOCK_S = 0.12;
/* Trials longer than this are slow, and get by with fewer blocks. */
static const double SLOW_TRIAL_S = 0.025;
static const double USUAL_S_PER_SLOT = 0.3;
static const double LEAST_USUAL_BUDGET_S = 2.4;
/* Whole runs extend a budget that is not firm to so many rounds, as far as this. */
static const double LONGEST_EXTENSION_S = 60;
static const double EXTENDED_ROUNDS = 10.5;
/* An audit must leave a part of a firm budget for measuring. */
static const double AUDITED_BY = 0.8;
/* What a long window takes with its warm-up, on average, in lengths of itself. */
static const double LONG_TRIAL = 1.75;

enum {
    FEWEST_BLOCKS = 10,
    FEWEST_SLOW_BLOCKS = 5,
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
    bool slow = experiment->round_s > SLOW_TRIAL_S * sf_experiment_slots(experiment);
    return slow ? FEWEST_SLOW_BLOCKS : FEWEST_BLOCKS;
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
    return MAX(fewest_blocks(experiment) - experiment->blocks, 0) + !experiment->matured;
}

static bool round_fits(const SfSchedule *schedule, const SfExperiment *experiment)
{
    return sf_schedule_elapsed_s(schedule) + experiment->round_s <= schedule->budget_s;
}

bool sf_schedule_must_stop(const SfSchedule *schedule)
{
    for (size_t i = 0; schedule->sweep->stop_at_failure && i < schedule->count; i++)
        if (schedule->experiments[i].failure)
            return true;
    return sf_interrupt_signal() || sf_deadline_passed(schedule->deadline);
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
        double had_s = experiment->spent_s / sf_experiment_slots(experiment) /
                       (experiment->weight > 0 ? experiment->weight : 1);
        if (had_s < least_s) {
            least_s = had_s;
            next = experiment;
        }
    }
    return next;
}

/* Where a neighbour has spoilt the audit, a long block of short windows can still show stalls. */
static bool awaits_long_block(const SfExperiment *experiment)
{
    return !experiment->matured && experiment->unaudited && experiment->suspects->len == 0;
}

/* Short blocks. Unless it is steady: then as long as leaves enough of them. */
static double block_length_s(const SfSchedule *schedule, const SfExperiment *experiment)
{
    int slots = 0;
    for (size_t i = 0; i < schedule->count; i++)
        if (is_open(&schedule->experiments[i]))
            slots += sf_experiment_slots(&schedule->experiments[i]);
    double share_s = schedule->budget_s / MAX(slots, 1);
    bool firm = schedule->sweep->budget_is_firm;
    if (awaits_long_block(experiment))
        return LONG_BLOCK_S;
    if (experiment->blocks < fewest_blocks(experiment))
        return firm ? fmin(SHORT_BLOCK_S, share_s / BLOCKS_IN_A_BUDGET) : SHORT_BLOCK_S;
    if (sf_experiment_is_steady(experiment) || !experiment->matured)
        return SHORT_BLOCK_S;
    return CLAMP(share_s / BLOCKS_IN_A_BUDGET, SHORT_BLOCK_S, LONG_BLOCK_S);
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
    return block->measured_s < block->length_s && is_open(block->experiment) &&
           !sf_schedule_must_stop(schedule) &&
           (block->owed || round_fits(schedule, block->experiment));
}

bool sf_block_needs_audit(const SfSchedule *schedule, const SfBlock *block)
{
    const SfExperiment *experiment = block->experiment;
    if (experiment->matured || awaits_long_block(experiment) || !is_open(experiment) ||
        sf_schedule_must_stop(schedule))
        return false;
    return !schedule->sweep->budget_is_firm ||
           sf_schedule_elapsed_s(schedule) + sf_audit_cost_s(experiment) <=
               AUDITED_BY * schedule->budget_s;
}

void sf_schedule_lengthen(const SfSchedule *schedule, SfExperiment *experiment, double window_s)
{
    if (window_s == 0 || experiment->long_s > 0 || !is_open(experiment))
        return;
    int windows = experiment->arms[0].runner->profile ? 2 : 1;
    double round = LONG_TRIAL * windows * sf_experiment_slots(experiment);
    double left_s = schedule->budget_s - sf_schedule_elapsed_s(schedule);
    experiment->long_s =
        fmin(window_s, fmax(left_s / FEWEST_SLOW_BLOCKS / round, SF_LONG_WINDOW_S));
    experiment->round_s = round * experiment->long_s;
    experiment->blocks = 0;
    experiment->matured = true;
    experiment->unaudited = false;
}

void sf_block_end(const SfSchedule *schedule, const SfBlock *block)
{
    const SfSweep *sweep = schedule->sweep;
    SfExperiment *experiment = block->experiment;
    experiment->spent_s += schedule->now_s() - block->start_s;
    experiment->blocks++;
    experiment->matured |= awaits_long_block(experiment) && block->measured_s >= LONG_BLOCK_S;
    sf_schedule_lengthen(schedule, experiment,
                         fmax(block->needed_s, sf_needed_window_s(experiment)));
    if (is_open(experiment) && experiment->blocks >= fewest_blocks(experiment))
        experiment->settled = sweep->is_settled(experiment, sweep->settled_context);
}

double sf_schedule_left_s(const SfSchedule *schedule, double done_s)
{
    double owed_s = 0;
    for (size_t i = 0; i < schedule->count; i++) {
        const SfExperiment *experiment = &schedule->experiments[i];
        if (is_open(experiment))
            owed_s += blocks_owed(schedule, experiment) * experiment->round_s;
    }
    return fmax(schedule->budget_s - sf_schedule_elapsed_s(schedule), fmax(owed_s - done_s, 0));
}

void sf_schedule_extend(SfSchedule *schedule, double from_s, double round_s)
{
    double wanted_s = from_s - schedule->start_s + EXTENDED_ROUNDS * round_s;
    if (!schedule->sweep->budget_is_firm)
        schedule->budget_s = fmax(schedule->sweep->budget_s, fmin(wanted_s, LONGEST_EXTENSION_S));
}
