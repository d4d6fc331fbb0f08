#include "machine/describe.h"

#include "machine/hypervisor.h"
#include "machine/identity.h"
#include "machine/limits.h"

#include <sys/utsname.h>

/* Each governor in use on the usable CPUs, such as "performance,powersave"; or NULL. */
static char *list_governors(const SfTopology *topology, const char *root)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < sf_topology_cpu_count(topology); i++) {
        g_autofree char *name = sf_governor(root, sf_topology_cpu_at(topology, i)->os);
        if (name && !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
            g_ptr_array_add(names, g_steal_pointer(&name));
    }
    if (names->len == 0)
        return NULL;
    g_ptr_array_add(names, NULL);
    return g_strjoinv(",", (char **)names->pdata);
}

SfMachine *sf_machine_describe(const SfTopology *topology, const char *root)
{
    SfMachine *machine = sf_machine_new();
    sf_topology_summarise(topology, machine);
    if (!sf_topology_is_this_machine(topology))
        return machine;

    if (!sf_identify_cpu(machine, NULL))
        machine->hypervisor = g_strdup(sf_find_hypervisor(root));
    machine->governor = list_governors(topology, root);
    machine->quota_cpus = sf_cpu_quota(root);
    machine->compiler = g_strdup(SF_COMPILER);
    struct utsname system;
    if (uname(&system) == 0)
        machine->kernel = g_strconcat(system.sysname, " ", system.release, NULL);
    return machine;
}
