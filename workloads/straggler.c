/*
 * Fork-join with a skewed partition: the first worker's part is `skew` times any other's, and all
 * wait for it, so the speed-up is (N - 1 + skew)/skew. The remedy hands that part out in pieces
 * to whoever is free.
 */
#include <scalefit/workload.h>

#include <stdatomic.h>

enum {
    SKEW,
    DYNAMIC,
    ROUND
};

/* Pieces in the length of an ordinary part. More would balance better, and cost more to claim. */
static const double PIECES_IN_A_PART = 16;

static const struct scalefit_param params[] = {
    [SKEW] = {"skew", SCALEFIT_NUMBER, "2", "the straggler's part, as a multiple of any other"},
    [DYNAMIC] = {"dynamic", SCALEFIT_COUNT, "0", "1 lets idle workers take pieces of that part"},
    [ROUND] = {"round", SCALEFIT_WORK, "1ms", "computation in one round, on one worker"},
    {0},
};

/* Rounds alternate between two, so that the idle one can be reset without another barrier. */
struct cursor {
    _Alignas(256) _Atomic uint64_t claimed;
};

static uint64_t round_steps(const struct scalefit_team *team)
{
    return team->params[ROUND].steps * (team->weak ? team->count : 1);
}

static const char *configure(struct scalefit_team *team)
{
    if (team->params[SKEW].number < 1 || team->params[SKEW].number > 1000)
        return "skew must be from 1 (even parts) to 1000";
    if (team->params[DYNAMIC].number > 1)
        return "dynamic must be 0 or 1";
    team->work = team->weak ? team->count : 1;
    return team->params[ROUND].steps ? NULL : "round must be at least 1ns";
}

static const char *setup_worker(struct scalefit_worker *w)
{
    *(uint64_t *)w->local = 1;
    return NULL;
}

static void take_pieces(struct scalefit_worker *w, uint64_t round, uint64_t steps)
{
    struct cursor *cursors = w->shared;
    uint64_t *value = w->local;
    uint64_t pieces = (uint64_t)(w->params[SKEW].number * PIECES_IN_A_PART);
    if (w->index == 0)
        atomic_store(&cursors[(round + 1) % 2].claimed, 0);
    /* More helpers than pieces would only queue for the cursor. */
    if (w->index >= pieces)
        return;
    for (uint64_t piece; (piece = atomic_fetch_add(&cursors[round % 2].claimed, 1)) < pieces;)
        *value = w->spin(*value, (steps + piece) / pieces);
}

static void run(struct scalefit_worker *w, uint64_t ops)
{
    uint64_t *value = w->local;
    uint64_t steps = round_steps(w->team);
    uint64_t part = (uint64_t)((double)steps / (w->count - 1 + w->params[SKEW].number));
    uint64_t long_part = steps - part * (w->count - 1);
    for (uint64_t round = w->done; round < w->done + ops; round++) {
        if (w->index)
            *value = w->spin(*value, part);
        if (w->params[DYNAMIC].number > 0)
            take_pieces(w, round, long_part);
        else if (w->index == 0)
            *value = w->spin(*value, long_part);
        w->barrier(w);
    }
}

static const char *verify(const struct scalefit_team *team)
{
    uint64_t product = 1;
    for (unsigned i = 0; i < team->count; i++)
        product *= *(const uint64_t *)team->workers[i]->local;
    if (product != scalefit_spin_result(1, team->workers[0]->done * round_steps(team)))
        return "a piece of a round was left out or done twice";
    return NULL;
}

SCALEFIT_WORKLOAD(.name = "straggler", .shared_size = 2 * sizeof(struct cursor),
                  .local_size = sizeof(uint64_t), .run = run,
                  .summary = "Fork-join with one part too large: imbalance", .version = "1",
                  .unit = "rounds", .flags = SCALEFIT_LOCKSTEP | SCALEFIT_WEAK | SCALEFIT_STEADY,
                  .params = params, .configure = configure, .setup_worker = setup_worker,
                  .verify = verify);
