/*
 * Fork-join, the shape that Amdahl's law describes: one worker does a fraction of each round while
 * the rest wait, then all share the remainder. Under --weak the remainder grows with the team,
 * which gives Gustafson's law.
 */
#include <scalefit/workload.h>

enum {
    FRACTION,
    ROUND
};

static const struct scalefit_param params[] = {
    [FRACTION] = {"fraction", SCALEFIT_FRACTION, "0.2", "share of a round that one worker does"},
    [ROUND] = {"round", SCALEFIT_WORK, "400us", "computation in one round, on one worker"},
    {0},
};

struct part {
    uint64_t serial_steps;
    uint64_t parallel_steps;
    uint64_t value;
};

static const char *configure(struct scalefit_team *team)
{
    double fraction = team->params[FRACTION].number;
    if (team->weak)
        team->work = fraction + (1 - fraction) * team->count;
    return team->params[ROUND].steps ? NULL : "round must be at least 1ns";
}

static uint64_t serial_steps(const struct scalefit_team *team)
{
    return (uint64_t)((double)team->params[ROUND].steps * team->params[FRACTION].number);
}

static uint64_t parallel_steps(const struct scalefit_team *team)
{
    return (team->params[ROUND].steps - serial_steps(team)) * (team->weak ? team->count : 1);
}

static const char *setup_worker(struct scalefit_worker *w)
{
    *(struct part *)w->local = (struct part){
        .serial_steps = w->index == 0 ? serial_steps(w->team) : 0,
        .parallel_steps = (parallel_steps(w->team) + w->index) / w->count,
        .value = 1,
    };
    return NULL;
}

static void run(struct scalefit_worker *w, uint64_t ops)
{
    struct part *part = w->local;
    for (uint64_t i = 0; i < ops; i++) {
        scalefit_phase(w, SCALEFIT_SERIAL);
        part->value = w->spin(part->value, part->serial_steps);
        w->barrier(w);
        scalefit_phase(w, SCALEFIT_WORKING);
        part->value = w->spin(part->value, part->parallel_steps);
        w->barrier(w);
    }
}

/* However it was divided, the team did each round whole. */
static const char *verify(const struct scalefit_team *team)
{
    uint64_t product = 1;
    for (unsigned i = 0; i < team->count; i++)
        product *= ((const struct part *)team->workers[i]->local)->value;
    uint64_t steps = team->workers[0]->done * (serial_steps(team) + parallel_steps(team));
    return product == scalefit_spin_result(1, steps) ? NULL : "the parts do not make up the round";
}

SCALEFIT_WORKLOAD(.name = "serial", .local_size = sizeof(struct part), .run = run,
                  .summary = "Fork-join with a serial phase: Amdahl's law", .version = "1",
                  .unit = "rounds", .flags = SCALEFIT_LOCKSTEP | SCALEFIT_WEAK | SCALEFIT_STEADY,
                  .params = params, .configure = configure, .setup_worker = setup_worker,
                  .verify = verify);
