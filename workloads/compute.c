/*
 * Private arithmetic that keeps a core's multipliers full. `shared-nothing` is one dependent chain
 * and leaves most of a core idle, so an SMT sibling doubles it; here a sibling finds little room.
 */
#include <scalefit/workload.h>

enum {
    CHAINS = 12, /* more than a core has multiplications in flight, and they fit in registers */
    STEPS = 256
};

static uint64_t first_value(unsigned chain)
{
    return 2 * (uint64_t)chain + 1;
}

static const char *configure(struct scalefit_team *team)
{
    team->work = CHAINS * STEPS;
    return NULL;
}

static const char *setup_worker(struct scalefit_worker *w)
{
    for (unsigned chain = 0; chain < CHAINS; chain++)
        ((uint64_t *)w->local)[chain] = first_value(chain);
    return NULL;
}

static void run(struct scalefit_worker *w, uint64_t ops)
{
    uint64_t *saved = w->local;
    uint64_t values[CHAINS];
#pragma GCC unroll 12
    for (unsigned chain = 0; chain < CHAINS; chain++)
        values[chain] = saved[chain];
    for (uint64_t steps = ops * STEPS; steps; steps--) {
#pragma GCC unroll 12
        for (unsigned chain = 0; chain < CHAINS; chain++) {
            uint64_t product = values[chain] * SCALEFIT_SPIN_FACTOR;
            __asm__ volatile("" : "+r"(product)); /* neither merged nor vectorised */
            values[chain] = product;
        }
    }
#pragma GCC unroll 12
    for (unsigned chain = 0; chain < CHAINS; chain++)
        saved[chain] = values[chain];
}

static const char *verify(const struct scalefit_team *team)
{
    for (unsigned i = 0; i < team->count; i++) {
        const uint64_t *values = team->workers[i]->local;
        uint64_t factor = scalefit_spin_result(1, team->workers[i]->done * STEPS);
        for (unsigned chain = 0; chain < CHAINS; chain++)
            if (values[chain] != first_value(chain) * factor)
                return "a chain of multiplications gave the wrong product";
    }
    return NULL;
}

SCALEFIT_WORKLOAD(.name = "compute", .local_size = CHAINS * sizeof(uint64_t), .run = run,
                  .summary = "Independent arithmetic that fills a core: what SMT cannot add to",
                  .version = "1", .unit = "multiplies", .flags = SCALEFIT_STEADY,
                  .configure = configure, .setup_worker = setup_worker, .verify = verify);
