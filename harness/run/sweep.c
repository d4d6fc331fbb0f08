#include "run/sweep.h"

#include "model/summary.h"
#include "run/clock.h"
#include "run/interrupt.h"

/*
 * Lengths of a block, in seconds measured at each size and side. Many short blocks sample what is
 * accidental in a process. A long one lets behaviour show that comes round every 100 ms or less.
 */
static const double SHORT_BLOCK_S = 0.008;
static const double LONG_BLOCK_S = 0.12;
/* Trials longer than this are slow, and get by with fewer blocks. */
static const double SLOW_TRIAL_S = 0.025;
static const double USUAL_S_PER_SLOT = 0.3;
static const double LEAST_USUAL_BUDGET_S = 2.4;
/* Whole runs stretch a budget that is not firm to so many rounds, as far as this. */
static const double LONGEST_STRETCH_S = 60;
static const double STRETCHED_ROUNDS = 10.5;

enum {
    FEWEST_BLOCKS = 10,
    FEWEST_SLOW_BLOCKS = 5,
    FEWEST_BLOCKS_EVER = 2,
    ROUNDS_PER_PROFILE = 10,
    BLOCKS_IN_A_BUDGET = 16,
};

typedef struct {
    const SfSweep *sweep;
    SfExperiment *experiments;
    size_t count;
    GRand *dice;
    double start_s;
    double budget_s;
    SfExperiment *current;
    double round_start_s; /* of the current experiment's round or pilot */
    bool piloting;
    SfDeadline deadline;
} Schedule;

static double now_s(const SfSweep *sweep)
{
    return sweep->now_s ? sweep->now_s() : sf_now_s();
}

static double elapsed_s(const Schedule *schedule)
{
    return now_s(schedule->sweep) - schedule->start_s;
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
static int blocks_owed(const Schedule *schedule, const SfExperiment *experiment)
{
    if (schedule->sweep->budget_is_firm)
        return MAX(FEWEST_BLOCKS_EVER - experiment->blocks, 0);
    return MAX(fewest_blocks(experiment) - experiment->blocks, 0) + !experiment->matured;
}

static bool round_fits(const Schedule *schedule, const SfExperiment *experiment)
{
    return elapsed_s(schedule) + experiment->round_s <= schedule->budget_s;
}

static bool must_stop(const Schedule *schedule)
{
    for (size_t i = 0; schedule->sweep->stop_at_failure && i < schedule->count; i++)
        if (schedule->experiments[i].failure)
            return true;
    return sf_interrupt_signal() || sf_deadline_passed(schedule->deadline);
}

/* The one that has had the least time for each of its sizes. */
static SfExperiment *next_experiment(const Schedule *schedule)
{
    SfExperiment *next = NULL;
    double least_s = INFINITY;
    for (size_t i = 0; i < schedule->count && !must_stop(schedule); i++) {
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

/* Short blocks. Unless it is steady: then a long one, then as long as leaves enough of them. */
static double block_length_s(const Schedule *schedule, const SfExperiment *experiment)
{
    int slots = 0;
    for (size_t i = 0; i < schedule->count; i++)
        if (is_open(&schedule->experiments[i]))
            slots += sf_experiment_slots(&schedule->experiments[i]);
    double share_s = schedule->budget_s / MAX(slots, 1);
    double left_s = share_s - elapsed_s(schedule) / MAX(slots, 1);
    bool firm = schedule->sweep->budget_is_firm;
    if (experiment->blocks < fewest_blocks(experiment))
        return firm ? fmin(SHORT_BLOCK_S, share_s / BLOCKS_IN_A_BUDGET) : SHORT_BLOCK_S;
    if (sf_experiment_is_steady(experiment))
        return SHORT_BLOCK_S;
    if (!experiment->matured && (!firm || left_s > 1.25 * LONG_BLOCK_S))
        return LONG_BLOCK_S;
    return CLAMP(share_s / BLOCKS_IN_A_BUDGET, SHORT_BLOCK_S, LONG_BLOCK_S);
}

/* `done_s` of the rounds that are owed has passed already. */
static void report_progress(const Schedule *schedule, double done_s)
{
    const SfSweep *sweep = schedule->sweep;
    if (!sweep->progress)
        return;
    double owed_s = 0;
    for (size_t i = 0; i < schedule->count; i++)
        if (is_open(&schedule->experiments[i]))
            owed_s +=
                blocks_owed(schedule, &schedule->experiments[i]) * schedule->experiments[i].round_s;
    double spent_s = elapsed_s(schedule);
    sweep->progress(spent_s, fmax(schedule->budget_s - spent_s, fmax(owed_s - done_s, 0)),
                    sweep->progress_context);
}

static bool has_whole_runs(const SfExperiment *experiment)
{
    return experiment->arms[0].runner->whole_runs;
}

static void stretch_budget(Schedule *schedule, double round_s)
{
    double rounds = STRETCHED_ROUNDS + schedule->piloting;
    double wanted_s = schedule->round_start_s - schedule->start_s + rounds * round_s;
    if (!schedule->sweep->budget_is_firm)
        schedule->budget_s = fmax(schedule->sweep->budget_s, fmin(wanted_s, LONGEST_STRETCH_S));
}

/* A round of whole runs can take many minutes, so each run moves the estimate. */
static void report_run(void *context, int tried)
{
    Schedule *schedule = context;
    SfExperiment *experiment = schedule->current;
    double done_s = now_s(schedule->sweep) - schedule->round_start_s;
    if (schedule->piloting || !experiment->blocks) {
        experiment->round_s = done_s / tried * sf_experiment_slots(experiment);
        stretch_budget(schedule, experiment->round_s);
    }
    report_progress(schedule, schedule->piloting ? done_s - experiment->round_s : done_s);
}

static void begin_round(Schedule *schedule, SfExperiment *experiment, bool pilot)
{
    schedule->current = experiment;
    schedule->round_start_s = now_s(schedule->sweep);
    schedule->piloting = pilot;
    experiment->after_trial = has_whole_runs(experiment) ? report_run : NULL;
    experiment->trial_context = schedule;
}

static void end_round(const Schedule *schedule, SfExperiment *experiment)
{
    experiment->after_trial = NULL;
    experiment->trial_context = NULL;
    experiment->round_s = now_s(schedule->sweep) - schedule->round_start_s;
}

static void run_block(Schedule *schedule, SfExperiment *experiment)
{
    const SfSweep *sweep = schedule->sweep;
    double length_s = block_length_s(schedule, experiment);
    bool timeless = !sweep->budget_is_firm && blocks_owed(schedule, experiment);
    double start_s = now_s(sweep);
    double measured_s = 0;
    int rounds = 0;
    do {
        begin_round(schedule, experiment, false);
        double trials_s = sf_experiment_round(experiment, schedule->dice);
        end_round(schedule, experiment);
        measured_s += (has_whole_runs(experiment) ? experiment->round_s : trials_s) /
                      MAX(sf_experiment_slots(experiment), 1);
        if (rounds++ % ROUNDS_PER_PROFILE == 0)
            sf_experiment_profile(experiment, schedule->dice);
        report_progress(schedule, experiment->round_s);
    } while (measured_s < length_s && is_open(experiment) && !must_stop(schedule) &&
             (timeless || round_fits(schedule, experiment)));
    sf_experiment_end_block(experiment, schedule->dice);

    experiment->spent_s += now_s(sweep) - start_s;
    experiment->blocks++;
    experiment->matured |= measured_s >= LONG_BLOCK_S;
    if (is_open(experiment) && experiment->blocks >= fewest_blocks(experiment))
        experiment->settled = sweep->is_settled(experiment, sweep->settled_context);
}

/* A workload's failure outranks a fault of the input. */
static bool report_failure(const Schedule *schedule, GError **error)
{
    const GError *gravest = NULL;
    for (size_t i = 0; i < schedule->count; i++)
        if (schedule->experiments[i].failure && (!gravest || gravest->code == SF_ERROR_INPUT))
            gravest = schedule->experiments[i].failure;
    return !gravest || sf_fail_as(error, gravest->code, "%s", gravest->message);
}

bool sf_sweep(const SfSweep *sweep, SfExperiment *experiments, size_t count, GError **error)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(sweep->seed);
    Schedule schedule = {.sweep = sweep,
                         .experiments = experiments,
                         .count = count,
                         .dice = dice,
                         .start_s = now_s(sweep),
                         .budget_s = sweep->budget_s};
    if (sweep->budget_is_hard)
        schedule.deadline = (SfDeadline){sweep->now_s ? sweep->now_s : sf_now_s,
                                         schedule.start_s + sweep->budget_s};
    for (size_t i = 0; i < count; i++) {
        experiments[i].deadline = schedule.deadline;
        sf_experiment_begin(&experiments[i]);
    }
    for (size_t i = 0; i < count && !must_stop(&schedule); i++) {
        if (experiments[i].piloted)
            continue;
        begin_round(&schedule, &experiments[i], true);
        sf_experiment_pilot(&experiments[i]);
        experiments[i].piloted = true;
        end_round(&schedule, &experiments[i]);
        sf_experiment_end_block(&experiments[i], dice);
        report_progress(&schedule, 0);
    }
    for (SfExperiment *next; (next = next_experiment(&schedule));)
        run_block(&schedule, next);

    bool sound = report_failure(&schedule, error);
    for (size_t i = 0; i < count; i++)
        sf_experiment_end(&experiments[i]);
    return sound;
}

double sf_sweep_usual_budget_s(const SfExperiment *experiments, size_t count)
{
    guint slots = 0;
    for (size_t i = 0; i < count; i++)
        slots += experiments[i].arms[0].series->points->len * experiments[i].arm_count;
    return fmax(LEAST_USUAL_BUDGET_S, slots * USUAL_S_PER_SLOT);
}

bool sf_is_precise(const SfExperiment *experiment, void *precision)
{
    const SfSeries *series = experiment->arms[0].series;
    const GArray *sizes = experiment->sizes;
    const SfPoint *base = sf_series_find(series, g_array_index(sizes, int, 0));
    for (guint i = sizes->len > 1; i < sizes->len && experiment->matured; i++) {
        const SfPoint *point = sf_series_find(series, g_array_index(sizes, int, i));
        SfEstimate figure =
            point == base ? sf_point_throughput(point, 0.95) : sf_paired_ratio(point, base, 0.95);
        if (!(figure.high - figure.low <= 2 * *(const double *)precision * figure.value))
            return false;
    }
    return experiment->matured;
}
