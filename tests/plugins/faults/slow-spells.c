/* In NEW, an operation takes twice as long for 30% of the time, in spells: a 15% loss. */
#include <scalefit/workload.h>

#ifndef NEW
#define NEW 0
#endif

typedef struct {
    uint64_t value;
    uint64_t steps;
} Local;

static const uint64_t STEPS = 3000;
static const uint64_t PERIOD = 250000000;

static void run(struct scalefit_worker *w, uint64_t ops)
{
    Local *local = w->local;
    while (ops--) {
        uint64_t steps = NEW && local->steps % PERIOD > PERIOD / 10 * 7 ? 2 * STEPS : STEPS;
        local->value = w->spin(local->value | 1, steps);
        local->steps += steps;
    }
}

SCALEFIT_WORKLOAD(.name = "slow-spells", .local_size = sizeof(Local), .run = run);
