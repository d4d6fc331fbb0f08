#include "measure/sweep.h"

#include "measure/audit.h"
#include "measure/endurance.h"
#include "measure/schedule.h"

enum {
    ROUNDS_PER_PROFILE = 10
};

/* A round or a pilot that is under way. */
typedef struct {
    SfSchedule *schedule;
    SfExperiment *experiment;
    bool pilot;
    double start_s;
    int tried;
} Round;

static void report_progress(const SfSchedule *schedule, double done_s)
{
    const SfSweep *sweep = schedule->sweep;
    if (sweep->progress)
        sweep->progress(sf_schedule_elapsed_s(schedule), sf_schedule_left_s(schedule, done_s),
                        sweep->progress_context);
}

static bool has_whole_runs(const SfExperiment *experiment)
{
    return experiment->arms[0].runner->whole_runs;
}

/* A round of whole runs can take many minutes, so each run moves the estimate. */
static void after_trial(void *context)
{
    Round *round = context;
    SfExperiment *experiment = round->experiment;
    if (!has_whole_runs(experiment))
        return;
    double done_s = round->schedule->now_s() - round->start_s;
    double round_s = done_s / ++round->tried * sf_experiment_slots(experiment);
    double pilot_s = round->pilot ? round_s : 0;
    if (round->pilot || !experiment->blocks) {
        experiment->round_s = round_s;
        sf_schedule_extend(round->schedule, round->start_s + pilot_s, round_s);
    }
    report_progress(round->schedule, done_s - pilot_s);
}

static void run_pilot(SfSchedule *schedule, SfExperiment *experiment, GRand *rng)
{
    Round round = {.schedule = schedule,
                   .experiment = experiment,
                   .pilot = true,
                   .start_s = schedule->now_s()};
    sf_experiment_watch_wake(experiment, round.start_s, rng);
    sf_experiment_pilot(experiment, (SfAfterTrial){after_trial, &round});
    experiment->round_s = schedule->now_s() - round.start_s;
    sf_experiment_end_block(experiment, rng);
    report_progress(schedule, 0);
}

/* Finds out how a workload must be measured, before any trial is kept. */
static void vet(SfSchedule *schedule, size_t index, GRand *rng)
{
    SfExperiment *experiment = &schedule->experiments[index];
    SfDeadline deadline = sf_vetting_deadline(schedule, index);
    double start_s = schedule->now_s();
    if (!sf_experiment_is_steady(experiment)) {
        sf_audit(experiment, deadline, rng);
        report_progress(schedule, 0);
        if (!experiment->arms[0].series->method.audit_disturbed && !sf_schedule_must_stop(schedule))
            sf_test_endurance(experiment, deadline, rng);
    } else if (has_whole_runs(experiment) && experiment->arm_count > 1) {
        sf_seek_slow_runs(experiment, deadline, rng);
    }
    sf_vetting_end(schedule, experiment, schedule->now_s() - start_s);
    experiment->piloted = true;
}

/* Returns the seconds measured at each size and side. */
static double run_round(SfSchedule *schedule, SfExperiment *experiment, GRand *rng)
{
    Round round = {.schedule = schedule, .experiment = experiment, .start_s = schedule->now_s()};
    double trials_s = sf_experiment_round(experiment, rng, (SfAfterTrial){after_trial, &round});
    experiment->round_s = schedule->now_s() - round.start_s;
    return (has_whole_runs(experiment) ? experiment->round_s : trials_s) /
           MAX(sf_experiment_slots(experiment), 1);
}

static void run_block(SfSchedule *schedule, SfExperiment *experiment, GRand *rng)
{
    SfBlock block = sf_block_begin(schedule, experiment);
    sf_experiment_watch_wake(experiment, schedule->now_s(), rng);
    int rounds = 0;
    do {
        block.measured_s += run_round(schedule, experiment, rng);
        if (rounds++ % ROUNDS_PER_PROFILE == 0)
            sf_experiment_profile(experiment, rng);
        report_progress(schedule, experiment->round_s);
    } while (sf_block_goes_on(schedule, &block));
    sf_experiment_end_block(experiment, rng);
    sf_block_end(schedule, &block);
}

/* A workload's failure outranks a fault of the input. */
static bool report_failure(const SfSchedule *schedule, GError **error)
{
    const GError *gravest = NULL;
    for (size_t i = 0; i < schedule->count; i++)
        if (schedule->experiments[i].failure && (!gravest || gravest->code == SF_ERROR_INPUT))
            gravest = schedule->experiments[i].failure;
    return !gravest || sf_fail_as(error, gravest->code, "%s", gravest->message);
}

bool sf_sweep(const SfSweep *sweep, SfExperiment *experiments, size_t count, GError **error)
{
    g_autoptr(GRand) rng = g_rand_new_with_seed(sweep->seed);
    SfSchedule schedule = sf_schedule_new(sweep, experiments, count);
    for (size_t i = 0; i < count; i++)
        sf_experiment_begin(&experiments[i], schedule.deadline);
    for (size_t i = 0; i < count && !sf_schedule_must_stop(&schedule); i++)
        if (!experiments[i].piloted)
            run_pilot(&schedule, &experiments[i], rng);
    for (size_t i = 0; i < count && !sf_schedule_must_stop(&schedule); i++)
        if (!experiments[i].piloted)
            vet(&schedule, i, rng);
    for (SfExperiment *next; (next = sf_schedule_next(&schedule));)
        run_block(&schedule, next, rng);

    bool sound = report_failure(&schedule, error);
    for (size_t i = 0; i < count; i++)
        sf_experiment_end(&experiments[i]);
    return sound;
}
