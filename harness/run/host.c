#include "run/host.h"

#include "machine/describe.h"
#include "machine/limits.h"
#include "run/child/memory.h"
#include "run/child/probe.h"

#include <unistd.h>

static const double CALIBRATION_S = 0.003;
/* A governor that follows the load would otherwise run the least used CPUs slowest. */
static const double ON_DEMAND_SETTLE_S = 0.01;

SfHost *sf_host_new(const char *topology, const char *root, GError **error)
{
    g_autoptr(SfHost) host = g_new(SfHost, 1);
    *host = (SfHost){.topology = sf_topology_load(topology, error),
                     .arena = -1,
                     .plugins = g_hash_table_new_full(g_str_hash, g_str_equal, NULL,
                                                      (GDestroyNotify)sf_plugin_free)};
    if (!host->topology)
        return NULL;
    host->machine = sf_machine_describe(host->topology, root);
    if (sf_governor_follows_load(host->machine->governor))
        host->settle_s = ON_DEMAND_SETTLE_S;
    host->memory_bytes = sf_usable_memory_bytes(root);
    host->arena = sf_arena_new();
    return g_steal_pointer(&host);
}

void sf_host_free(SfHost *host)
{
    g_hash_table_unref(host->plugins);
    if (host->arena >= 0)
        close(host->arena);
    sf_machine_free(host->machine);
    g_clear_pointer(&host->topology, sf_topology_free);
    g_free(host);
}

bool sf_host_calibrate(SfHost *host, const GArray *cpus, GError **error)
{
    if (host->steps_per_ns > 0)
        return true;
    g_autoptr(SfThreads) threads = sf_threads_new(host->topology, cpus);
    return sf_probe_spin_rate(threads, CALIBRATION_S + 3 * host->settle_s, &host->steps_per_ns,
                              error);
}

const SfPlugin *sf_host_plugin(SfHost *host, const char *path, GError **error)
{
    SfPlugin *plugin = g_hash_table_lookup(host->plugins, path);
    if (plugin)
        return plugin;
    plugin = sf_plugin_prepare(path, error);
    if (plugin)
        g_hash_table_insert(host->plugins, plugin->name, plugin);
    return plugin;
}
