#include "machine/cpus.h"

#include <string.h>

/* The favoured cores of a uniform chip are a few percent faster; a small core is far slower. */
static const double DISTINCT_SPEED_RATIO = 1.2;

static int ancestor_index(hwloc_topology_t hwloc, hwloc_obj_t pu, hwloc_obj_type_t type, int absent)
{
    hwloc_obj_t ancestor = hwloc_get_ancestor_obj_by_type(hwloc, type, pu);
    if (ancestor)
        return (int)ancestor->logical_index;
    return hwloc_get_nbobjs_by_type(hwloc, type) + absent;
}

/* NUMA nodes hang beside the tree. The first of the nearest is DRAM; GPU memory comes after. */
static int numa_index(hwloc_topology_t hwloc, hwloc_obj_t pu, int package)
{
    for (hwloc_obj_t above = pu; above; above = above->parent)
        if (above->memory_first_child)
            return (int)above->memory_first_child->logical_index;
    return hwloc_get_nbobjs_by_type(hwloc, HWLOC_OBJ_NUMANODE) + package;
}

static double cache_bytes(hwloc_topology_t hwloc, hwloc_obj_t pu, hwloc_obj_type_t type)
{
    hwloc_obj_t cache = hwloc_get_ancestor_obj_by_type(hwloc, type, pu);
    return cache ? (double)cache->attr->cache.size : 0;
}

static double line_bytes(hwloc_obj_t pu)
{
    for (hwloc_obj_t above = pu; above; above = above->parent)
        if (hwloc_obj_type_is_dcache(above->type) && above->attr->cache.linesize)
            return above->attr->cache.linesize;
    return 0;
}

/* What tells one kind of core from another. */
typedef struct {
    hwloc_bitmap_t members;
    const char *core_type;
    double capacity;
    double top_mhz;
    double l1_bytes;
    double l2_bytes;
} Traits;

static Traits read_traits(hwloc_topology_t hwloc, int kind)
{
    Traits traits = {.members = hwloc_bitmap_alloc()};
    unsigned count = 0;
    struct hwloc_info_s *infos = NULL;
    hwloc_cpukinds_get_info(hwloc, kind, traits.members, NULL, &count, &infos, 0);
    for (unsigned i = 0; i < count; i++) {
        if (strcmp(infos[i].name, "CoreType") == 0)
            traits.core_type = infos[i].value;
        else if (strcmp(infos[i].name, "LinuxCapacity") == 0)
            traits.capacity = g_ascii_strtod(infos[i].value, NULL);
        else if (strcmp(infos[i].name, "FrequencyMaxMHz") == 0)
            traits.top_mhz = g_ascii_strtod(infos[i].value, NULL);
    }
    hwloc_obj_t pu = hwloc_get_pu_obj_by_os_index(hwloc, hwloc_bitmap_first(traits.members));
    if (pu) {
        traits.l1_bytes = cache_bytes(hwloc, pu, HWLOC_OBJ_L1CACHE);
        traits.l2_bytes = cache_bytes(hwloc, pu, HWLOC_OBJ_L2CACHE);
    }
    return traits;
}

static bool far_apart(double a, double b)
{
    return MIN(a, b) > 0 && MAX(a, b) > DISTINCT_SPEED_RATIO * MIN(a, b);
}

static bool differ(const Traits *a, const Traits *b)
{
    return g_strcmp0(a->core_type, b->core_type) != 0 || a->l1_bytes != b->l1_bytes ||
           a->l2_bytes != b->l2_bytes || far_apart(a->capacity, b->capacity) ||
           far_apart(a->top_mhz, b->top_mhz);
}

/* hwloc's own ranking goes by base frequency, which big and small cores can have in common. */
static int compare_fastest_first(const void *left, const void *right)
{
    const Traits *a = left;
    const Traits *b = right;
    int small =
        (g_strcmp0(a->core_type, "IntelAtom") == 0) - (g_strcmp0(b->core_type, "IntelAtom") == 0);
    if (small)
        return small;
    if (a->capacity != b->capacity)
        return a->capacity > b->capacity ? -1 : 1;
    return (a->top_mhz < b->top_mhz) - (a->top_mhz > b->top_mhz);
}

/* hwloc lists kinds slowest first, and starts a new one at any difference in frequency. */
static void assign_kinds(hwloc_topology_t hwloc, GArray *cpus)
{
    g_autoptr(GArray) listed = g_array_new(FALSE, FALSE, sizeof(Traits));
    for (int i = hwloc_cpukinds_get_nr(hwloc, 0) - 1; i >= 0; i--) {
        Traits traits = read_traits(hwloc, i);
        g_array_append_val(listed, traits);
    }
    g_array_sort(listed, compare_fastest_first);
    int kind = 0;
    for (guint rank = 0; rank < listed->len; rank++) {
        const Traits *traits = &g_array_index(listed, Traits, rank);
        kind += rank > 0 && differ(traits, traits - 1);
        for (guint i = 0; i < cpus->len; i++) {
            SfCpu *cpu = &g_array_index(cpus, SfCpu, i);
            if (hwloc_bitmap_isset(traits->members, cpu->os))
                cpu->kind = kind;
        }
        hwloc_bitmap_free(traits->members);
    }
}

GArray *sf_cpus_tabulate(hwloc_topology_t hwloc)
{
    GArray *cpus = g_array_new(FALSE, FALSE, sizeof(SfCpu));
    for (hwloc_obj_t pu = hwloc_get_obj_by_type(hwloc, HWLOC_OBJ_PU, 0); pu; pu = pu->next_cousin) {
        int package = ancestor_index(hwloc, pu, HWLOC_OBJ_PACKAGE, 0);
        SfCpu cpu = {
            .os = (int)pu->os_index,
            .core = ancestor_index(hwloc, pu, HWLOC_OBJ_CORE, (int)pu->logical_index),
            .l3 = ancestor_index(hwloc, pu, HWLOC_OBJ_L3CACHE, package),
            .numa = numa_index(hwloc, pu, package),
            .package = package,
            .line_bytes = line_bytes(pu),
            .l1_bytes = cache_bytes(hwloc, pu, HWLOC_OBJ_L1CACHE),
            .l2_bytes = cache_bytes(hwloc, pu, HWLOC_OBJ_L2CACHE),
            .l3_bytes = cache_bytes(hwloc, pu, HWLOC_OBJ_L3CACHE),
        };
        g_array_append_val(cpus, cpu);
    }
    assign_kinds(hwloc, cpus);
    return cpus;
}
