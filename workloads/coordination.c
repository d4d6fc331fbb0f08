/*
 * A team that spends its time in timed waits, so that many real threads fit on few cores. A round
 * is a serial step, a divided step and an exchange with each other worker. It takes
 * W(alpha + (1 - alpha)/N + beta(N - 1)), which is the Universal Scalability Law exactly. Under
 * --weak the divided step grows with the team, which with beta = 0 gives Gustafson's law.
 */
#include "waits.h"

#include <scalefit/workload.h>

enum {
    ALPHA,
    BETA,
    ROUND
};

static const struct scalefit_param params[] = {
    [ALPHA] = {"alpha", SCALEFIT_FRACTION, "0.05", "share of a round that one worker does"},
    [BETA] = {"beta", SCALEFIT_FRACTION, "0.002", "share of a round for each exchange"},
    [ROUND] = {"round", SCALEFIT_DURATION, "100ms", "length of a round on one worker"},
    {0},
};

static const char *configure(struct scalefit_team *team)
{
    double alpha = team->params[ALPHA].number;
    if (team->weak)
        team->work = alpha + (1 - alpha) * team->count;
    team->shared_size = team->count * sizeof(uint64_t);
    return team->params[ROUND].number >= 1e6 ? NULL : "round must be at least 1ms";
}

static void run(struct scalefit_worker *w, uint64_t ops)
{
    double alpha = w->params[ALPHA].number;
    double round_ns = w->params[ROUND].number;
    double part = (1 - alpha) / (w->team->weak ? 1 : w->count);
    double exchanges = w->params[BETA].number * (w->count - 1);
    uint64_t *letters = w->shared;
    uint64_t *heard = w->local;
    for (uint64_t round = w->done + 1; round <= w->done + ops; round++) {
        letters[w->index] = round;
        scalefit_phase(w, SCALEFIT_SERIAL);
        if (w->index == 0)
            wait_ns(round_ns * alpha);
        w->barrier(w);
        scalefit_phase(w, SCALEFIT_WORKING);
        /* One sleep, since waking for each exchange would cost more CPU than the exchange. */
        wait_ns(round_ns * (part + exchanges));
        for (unsigned other = 0; other < w->count; other++)
            *heard += other != w->index && letters[other] == round;
        w->barrier(w);
    }
}

static const char *verify(const struct scalefit_team *team)
{
    for (unsigned i = 0; i < team->count; i++)
        if (*(uint64_t *)team->workers[i]->local != team->workers[i]->done * (team->count - 1))
            return "a worker did not hear from every other in every round";
    return NULL;
}

SCALEFIT_WORKLOAD(.name = "coordination", .local_size = sizeof(uint64_t), .run = run,
                  .summary = "Timed waits that follow the USL: a known answer on any machine",
                  .version = "1", .unit = "rounds",
                  .flags = SCALEFIT_LOCKSTEP | SCALEFIT_WAITS | SCALEFIT_WEAK | SCALEFIT_STEADY,
                  .params = params, .configure = configure, .verify = verify);
