/* STEPS dependent steps an operation, compiled as a user's own code is. With 0, a bare loop. */
#include <scalefit/workload.h>

#ifndef STEPS
#define STEPS 200
#endif

static void run(struct scalefit_worker *w, uint64_t ops)
{
    uint64_t value = *(uint64_t *)w->local | 1;
    for (uint64_t i = 0; i < ops; i++) {
        for (int step = 0; step < STEPS; step++)
            value = value * value + 1;
#ifndef DISCARD
        __asm__ volatile("" : "+r"(value));
#endif
    }
}

SCALEFIT_WORKLOAD(.name = "chain", .local_size = sizeof(uint64_t), .run = run);
