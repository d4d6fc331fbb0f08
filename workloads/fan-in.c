/*
 * Scatter and gather. All N workers compute a part of each round and send the result to the first,
 * which needs no message for its own; so one worker alone sends nothing. A round takes
 * round/N + receive(N - 1): the Universal Scalability Law with alpha = 0, beta = receive/round.
 * The remedy is a tree, in which many receivers work at once.
 */
#include <scalefit/workload.h>

enum {
    ROUND,
    RECEIVE,
    ARITY
};

static const struct scalefit_param params[] = {
    [ROUND] = {"round", SCALEFIT_WORK, "400us", "computation in one round, on one worker"},
    [RECEIVE] = {"receive", SCALEFIT_WORK, "20us", "the receiver's computation for each message"},
    [ARITY] = {"arity", SCALEFIT_COUNT, "0", "gather by a tree of groups this large; 0 for none"},
    {0},
};

struct local {
    uint64_t message; /* the product of this worker's result and of all that it has received */
    uint64_t product; /* the first worker's, over all rounds */
};

static uint64_t round_steps(const struct scalefit_team *team)
{
    return team->params[ROUND].steps * (team->weak ? team->count : 1);
}

static const char *configure(struct scalefit_team *team)
{
    if (team->params[ARITY].number == 1)
        return "arity must be at least 2, or 0 for one receiver";
    team->work = team->weak ? team->count : 1;
    return team->params[ROUND].steps ? NULL : "round must be at least 1ns";
}

static const char *setup_worker(struct scalefit_worker *w)
{
    ((struct local *)w->local)->product = 1;
    return NULL;
}

/* One level of the tree: the first of each group hears from the rest, who are `gap` apart. */
static void receive(struct scalefit_worker *w, uint64_t gap, uint64_t group)
{
    struct local *own = w->local;
    if (w->index % group)
        return;
    for (uint64_t from = w->index + gap; from < w->index + group && from < w->count; from += gap) {
        const struct local *sender = w->team->workers[from]->local;
        own->message = w->spin(own->message * sender->message, w->params[RECEIVE].steps);
    }
}

static void run(struct scalefit_worker *w, uint64_t ops)
{
    struct local *own = w->local;
    uint64_t steps = (round_steps(w->team) + w->index) / w->count;
    uint64_t arity = (uint64_t)w->params[ARITY].number;
    if (!arity || arity > w->count)
        arity = w->count;
    for (uint64_t i = 0; i < ops; i++) {
        own->message = w->spin(1, steps);
        w->barrier(w);
        scalefit_phase(w, SCALEFIT_SERIAL);
        for (uint64_t gap = 1; gap < w->count; gap *= arity) {
            receive(w, gap, gap * arity);
            w->barrier(w);
        }
        scalefit_phase(w, SCALEFIT_WORKING);
        own->product *= own->message;
    }
}

static const char *verify(const struct scalefit_team *team)
{
    const struct scalefit_worker *receiver = team->workers[0];
    uint64_t steps = round_steps(team) + team->params[RECEIVE].steps * (team->count - 1);
    uint64_t product = ((const struct local *)receiver->local)->product;
    if (product != scalefit_spin_result(1, receiver->done * steps))
        return "the receiver did not get every result exactly once";
    return NULL;
}

SCALEFIT_WORKLOAD(.name = "fan-in", .local_size = sizeof(struct local), .run = run,
                  .summary = "Every worker reports to one receiver: a cost that grows with N",
                  .version = "1", .unit = "rounds",
                  .flags = SCALEFIT_LOCKSTEP | SCALEFIT_WEAK | SCALEFIT_STEADY, .params = params,
                  .configure = configure, .setup_worker = setup_worker, .verify = verify);
