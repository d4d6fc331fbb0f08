/* `bandwidth` itself, but it prints each region's size and the NUMA nodes that hold its blocks. */
#include "node.h"

#include <stdio.h>

#define scalefit_workload_plugin unused_plugin
#include "../../workloads/bandwidth.c" /* NOLINT(bugprone-suspicious-include) */
#undef scalefit_workload_plugin

static const char *print_regions(const struct scalefit_team *team)
{
    for (unsigned i = 0; i < team->count; i++) {
        const struct region *region = (const struct region *)team->shared + i;
        size_t blocks = region->blocks * kernels[chosen_kernel(team)].arrays;
        unsigned node_mask = 0;
        for (size_t block = 0; block < blocks; block++)
            node_mask |= 1U << (unsigned)node_of(region->words + block * BLOCK_WORDS) % 32;
        fprintf(stderr, "region %u %u %zu %u\n", team->count, i, blocks * BLOCK_BYTES, node_mask);
    }
    return verify(team);
}

SCALEFIT_WORKLOAD(.name = "regions", .run = run, .flags = SCALEFIT_STEADY, .params = params,
                  .configure = configure, .setup = setup, .setup_worker = setup_worker,
                  .verify = print_regions);
