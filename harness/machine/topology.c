#include "machine/topology.h"

#include "machine/cpus.h"
#include "machine/discover.h"

#include <errno.h>
#include <sched.h>

struct SfTopology {
    hwloc_topology_t hwloc;
    bool this_machine;
    hwloc_bitmap_t usable;
    GArray *cpus; /* SfCpu: the usable ones */
    int core_kinds;
};

/* hwloc knows the cgroup's CPU set, but not the affinity mask, and would bind outside it. */
static bool find_usable(SfTopology *topology, GError **error)
{
    hwloc_const_bitmap_t all = hwloc_topology_get_topology_cpuset(topology->hwloc);
    if (hwloc_get_nbobjs_by_type(topology->hwloc, HWLOC_OBJ_PU) > SF_MOST_CPUS ||
        hwloc_bitmap_last(all) >= SF_MOST_CPUS)
        return sf_fail(error, "the topology has CPU numbers above %d", SF_MOST_CPUS - 1);
    topology->usable = hwloc_bitmap_dup(all);
    if (topology->this_machine &&
        hwloc_get_cpubind(topology->hwloc, topology->usable, HWLOC_CPUBIND_THREAD) != 0)
        return sf_fail(error, "cannot read the affinity mask: %s", g_strerror(errno));
    hwloc_bitmap_and(topology->usable, topology->usable,
                     hwloc_topology_get_allowed_cpuset(topology->hwloc));
    return true;
}

static bool keep_usable(SfTopology *topology, GError **error)
{
    g_autoptr(GArray) all = sf_cpus_tabulate(topology->hwloc);
    SfCpu previous = {.core = -1};
    for (guint i = 0; i < all->len; i++) {
        SfCpu cpu = g_array_index(all, SfCpu, i);
        topology->core_kinds = MAX(topology->core_kinds, cpu.kind + 1);
        if (!hwloc_bitmap_isset(topology->usable, cpu.os))
            continue;
        cpu.smt_rank = cpu.core == previous.core ? previous.smt_rank + 1 : 0;
        g_array_append_val(topology->cpus, cpu);
        previous = cpu;
    }
    return topology->cpus->len > 0 || sf_fail(error, "the topology has no usable CPU");
}

SfTopology *sf_topology_load(const char *description, GError **error)
{
    hwloc_topology_t hwloc = sf_discover(description, error);
    if (!hwloc)
        return NULL;
    SfTopology *topology = g_new0(SfTopology, 1);
    topology->hwloc = hwloc;
    topology->this_machine = !description;
    topology->cpus = g_array_new(FALSE, FALSE, sizeof(SfCpu));
    if (!find_usable(topology, error) || !keep_usable(topology, error))
        g_clear_pointer(&topology, sf_topology_free);
    return topology;
}

void sf_topology_free(SfTopology *topology)
{
    if (!topology)
        return;
    g_array_unref(topology->cpus);
    hwloc_bitmap_free(topology->usable);
    hwloc_topology_destroy(topology->hwloc);
    g_free(topology);
}

bool sf_topology_is_this_machine(const SfTopology *topology)
{
    return topology->this_machine;
}

int sf_topology_cpu_count(const SfTopology *topology)
{
    return (int)topology->cpus->len;
}

const SfCpu *sf_topology_cpu_at(const SfTopology *topology, int index)
{
    return &g_array_index(topology->cpus, SfCpu, index);
}

const SfCpu *sf_topology_find_cpu(const SfTopology *topology, int os)
{
    for (int i = 0; i < sf_topology_cpu_count(topology); i++)
        if (sf_topology_cpu_at(topology, i)->os == os)
            return sf_topology_cpu_at(topology, i);
    return NULL;
}

char *sf_topology_cpu_list(const SfTopology *topology)
{
    int size = hwloc_bitmap_list_snprintf(NULL, 0, topology->usable) + 1;
    char *list = g_malloc0(size);
    hwloc_bitmap_list_snprintf(list, size, topology->usable);
    return list;
}

/* hwloc puts a CPU's names on its package, or on the machine if there is none. */
static char *find_info(const SfTopology *topology, const char *name)
{
    for (hwloc_obj_t at = hwloc_get_obj_by_type(topology->hwloc, HWLOC_OBJ_PU, 0); at;
         at = at->parent) {
        const char *value = hwloc_obj_get_info_by_name(at, name);
        if (value)
            return g_strstrip(g_strescape(value, "\""));
    }
    return NULL;
}

static int find_number(const SfTopology *topology, const char *name)
{
    g_autofree char *text = find_info(topology, name);
    return text ? (int)g_ascii_strtoll(text, NULL, 10) : 0;
}

void sf_topology_summarise(const SfTopology *topology, SfMachine *machine)
{
    hwloc_topology_t hwloc = topology->hwloc;
    machine->vendor = find_info(topology, "CPUVendor");
    machine->brand = find_info(topology, "CPUModel");
    machine->architecture = find_info(topology, "Architecture");
    machine->family = find_number(topology, "CPUFamilyNumber");
    machine->model = find_number(topology, "CPUModelNumber");

    machine->packages = hwloc_get_nbobjs_by_type(hwloc, HWLOC_OBJ_PACKAGE);
    machine->numa_nodes = hwloc_get_nbobjs_by_type(hwloc, HWLOC_OBJ_NUMANODE);
    machine->l3_groups = hwloc_get_nbobjs_by_type(hwloc, HWLOC_OBJ_L3CACHE);
    machine->cores = hwloc_get_nbobjs_by_type(hwloc, HWLOC_OBJ_CORE);
    machine->cpus = hwloc_get_nbobjs_by_type(hwloc, HWLOC_OBJ_PU);
    machine->core_kinds = topology->core_kinds;
    machine->allowed_cpus = sf_topology_cpu_list(topology);
    machine->memory_bytes = (double)hwloc_get_root_obj(hwloc)->total_memory;

    const SfCpu *fastest = sf_topology_cpu_at(topology, 0);
    for (int i = 1; i < sf_topology_cpu_count(topology); i++)
        if (sf_topology_cpu_at(topology, i)->kind < fastest->kind)
            fastest = sf_topology_cpu_at(topology, i);
    machine->line_bytes = fastest->line_bytes;
    machine->l1_bytes = fastest->l1_bytes;
    machine->l2_bytes = fastest->l2_bytes;
    machine->l3_bytes = fastest->l3_bytes;
}

/* Asks the kernel itself: hwloc can report a binding that it never made. */
static bool is_bound_to(int cpu)
{
    cpu_set_t mask[SF_MOST_CPUS / CPU_SETSIZE];
    return sched_getaffinity(0, sizeof mask, mask) == 0 && CPU_COUNT_S(sizeof mask, mask) == 1 &&
           CPU_ISSET_S(cpu, sizeof mask, mask);
}

bool sf_topology_bind_thread(const SfTopology *topology, int cpu, GError **error)
{
    if (!topology->this_machine)
        return sf_fail(error, "cannot pin to CPU %d: the topology is not this machine", cpu);
    hwloc_obj_t pu = hwloc_get_pu_obj_by_os_index(topology->hwloc, cpu);
    if (!pu || !hwloc_bitmap_isset(topology->usable, cpu))
        return sf_fail(error, "cannot pin to CPU %d: it is not one of the usable CPUs", cpu);
    if (hwloc_set_cpubind(topology->hwloc, pu->cpuset, HWLOC_CPUBIND_THREAD) != 0)
        return sf_fail(error, "cannot pin to CPU %d: %s", cpu, g_strerror(errno));
    return is_bound_to(cpu) ||
           sf_fail(error, "cannot pin to CPU %d: the kernel reports another binding", cpu);
}

SfDistance sf_cpu_distance(const SfCpu *a, const SfCpu *b)
{
    if (a->core == b->core)
        return SF_SAME_CORE;
    if (a->package != b->package)
        return SF_OTHER_PACKAGE;
    if (a->numa != b->numa)
        return SF_SAME_PACKAGE;
    return a->l3 == b->l3 ? SF_SAME_L3 : SF_SAME_NUMA;
}
