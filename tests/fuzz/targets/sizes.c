/* Lists of sizes, as for --threads, and of CPUs, as for --placement. */
#include "machine/sizes.h"
#include "support.h"

static void require_ascending(const GArray *sizes)
{
    REQUIRE(sizes->len > 0 && g_array_index(sizes, int, sizes->len - 1) <= SF_MOST_CPUS);
    for (guint i = 0; i < sizes->len; i++)
        REQUIRE(g_array_index(sizes, int, i) > (i ? g_array_index(sizes, int, i - 1) : 0));
}

static void require_distinct(const GArray *cpus)
{
    bool taken[SF_MOST_CPUS] = {0};
    REQUIRE(cpus->len > 0);
    for (guint i = 0; i < cpus->len; i++) {
        int cpu = g_array_index(cpus, int, i);
        REQUIRE(sf_topology_find_cpu(fuzz_topology(), cpu) && !taken[cpu]);
        taken[cpu] = true;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = fuzz_text(data, size);
    GError *error = NULL;
    g_autoptr(GArray) sizes = sf_sizes_parse(text, size % 2 ? 16 : 2000, &error);
    if (settled(sizes, &error))
        require_ascending(sizes);
    g_autoptr(SfPlacement) placement = sf_placement_new(fuzz_topology(), text, &error);
    if (settled(placement, &error)) {
        require_distinct(placement->cpus);
        g_autoptr(GArray) usual = sf_sizes_default(placement, (int)placement->cpus->len);
        require_ascending(usual);
    }
    return 0;
}
