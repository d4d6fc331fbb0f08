/*
 * Prints where each worker ran, on evidence that owes nothing to the harness: the APIC ID that the
 * processor itself gives during every batch, and the NUMA node of the worker's memory.
 */
#include "node.h"

#include <scalefit/workload.h>

#include <stdio.h>

#ifdef __x86_64__
#include <cpuid.h>

enum {
    LOCAL_BYTES = 8192 /* enough to get pages of its own */
};

static void run(struct scalefit_worker *w, uint64_t ops)
{
    unsigned registers[4];
    __cpuid(1, registers[0], registers[1], registers[2], registers[3]);
    *(uint64_t *)w->local |= UINT64_C(1) << (registers[1] >> 24) % 64;
    w->spin(1, 1000 * ops);
}

static const char *verify(const struct scalefit_team *team)
{
    for (unsigned i = 0; i < team->count; i++) {
        const uint64_t *apic_mask = team->workers[i]->local;
        unsigned long long mask = *apic_mask;
        fprintf(stderr, "witness %u %u %llu %d\n", team->count, i, mask, node_of(apic_mask));
    }
    return NULL;
}

SCALEFIT_WORKLOAD(.name = "witness", .local_size = LOCAL_BYTES, .run = run,
                  .flags = SCALEFIT_STEADY, .verify = verify);
#endif
