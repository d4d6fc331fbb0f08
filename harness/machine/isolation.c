#include "machine/isolation.h"

#include "machine/limits.h"
#include "machine/ranges.h"

static const struct {
    const char *file;
    const char *means;
} LISTS[] = {
    {"sys/devices/system/cpu/isolated", "isolcpus"},
    {"sys/fs/cgroup/cpuset.cpus.isolated", "a cpuset partition"},
};

/* The first of `cpus` that is in a list such as "2-3,6", or -1. */
static int first_listed(const GArray *cpus, const char *list)
{
    g_autoptr(GArray) ranges = sf_ranges_parse(list, 0, 0, NULL);
    for (guint i = 0; ranges && i < cpus->len; i++) {
        int cpu = g_array_index(cpus, int, i);
        for (guint r = 0; r < ranges->len; r++) {
            SfRange range = g_array_index(ranges, SfRange, r);
            if (cpu >= range.first && cpu <= range.last)
                return cpu;
        }
    }
    return -1;
}

bool sf_check_threads_spread(const char *root, const GArray *cpus, GError **error)
{
    bool several = false;
    for (guint i = 1; i < cpus->len; i++)
        several |= g_array_index(cpus, int, i) != g_array_index(cpus, int, 0);
    for (size_t i = 0; several && i < G_N_ELEMENTS(LISTS); i++) {
        g_autofree char *list = sf_system_text(root, LISTS[i].file);
        int cpu = first_listed(cpus, list);
        if (cpu >= 0)
            return sf_fail(
                error,
                "CPU %d is isolated by %s, so the kernel would not spread the command's "
                "threads and it would look serial; use CPUs other than %s, or add --no-pin "
                "if the command pins its own threads",
                cpu, LISTS[i].means, list);
    }
    return true;
}
