#include "measure/host.h"

#include "bare/affinity.h"
#include "bare/clock.h"
#include "machine/describe.h"
#include "machine/limits.h"
#include "model/statistics.h"
#include "worker/memory.h"
#include "worker/probe.h"
#include "worker/spin.h"

#include <unistd.h>

/* A governor that follows the load looks at it only every few tens of milliseconds. */
static const double GOVERNOR_SEARCH_S = 0.1;

enum {
    SLICE_STEPS = 20000, /* long enough for the clock's own noise not to show */
    CALIBRATION_SAMPLES = 127,
};

static void sample_wake(void *context, int cpu, double rest_s, double length_s, GArray *slices_s)
{
    const SfHost *host = context;
    SfAffinity all = sf_affinity_get();
    if (!sf_topology_bind_thread(host->topology, cpu, NULL))
        return;
    g_usleep((gulong)(rest_s * G_USEC_PER_SEC));
    double start_s = sf_now_s();
    for (double from_s = start_s; from_s < start_s + length_s;) {
        sf_spin(1, SLICE_STEPS);
        double slice_s = sf_now_s() - from_s;
        g_array_append_val(slices_s, slice_s);
        from_s += slice_s;
    }
    sf_affinity_restore(&all);
}

SfHost *sf_host_new(const char *topology, const char *root, GError **error)
{
    g_autoptr(SfHost) host = g_new(SfHost, 1);
    *host =
        (SfHost){.topology = sf_topology_load(topology, error),
                 .arena = -1,
                 .wake = {.sample = sample_wake, .context = host},
                 .plugins = g_hash_table_new_full(g_str_hash, g_str_equal, NULL,
                                                  (GDestroyNotify)sf_plugin_free),
                 .supervisors = g_ptr_array_new_with_free_func((GDestroyNotify)sf_supervisor_free)};
    if (!host->topology)
        return NULL;
    host->machine = sf_machine_describe(host->topology, root);
    if (sf_governor_follows_load(host->machine->governor))
        host->wake.least_length_s = GOVERNOR_SEARCH_S;
    host->memory_bytes = sf_usable_memory_bytes(root);
    host->arena = sf_arena_new();
    return g_steal_pointer(&host);
}

void sf_host_free(SfHost *host)
{
    g_ptr_array_unref(host->supervisors);
    g_hash_table_unref(host->plugins);
    if (host->arena >= 0)
        close(host->arena);
    sf_machine_free(host->machine);
    g_clear_pointer(&host->topology, sf_topology_free);
    g_free(host);
}

bool sf_host_check_pinning(SfHost *host, int cpu, GError **error)
{
    if (host->pins)
        return true;
    SfThreads *threads = sf_threads_new(&(SfPlace){.cpu = cpu}, 1);
    SfFault fault = {0};
    bool concurrent = false;
    bool probed = sf_probe_concurrency(threads, &concurrent, &fault);
    sf_threads_free(threads);
    if (!probed)
        return sf_fail(error, "%s", fault.text);
    host->pins = !concurrent;
    return host->pins ||
           sf_fail(error,
                   "two threads that were pinned to CPU %d ran at the same time, so this system "
                   "only pretends to pin them, as the gVisor sandbox does; measure outside it, or "
                   "time a command with 'scalefit exec --no-pin'",
                   cpu);
}

bool sf_host_calibrate(SfHost *host, const GArray *cpus, GError **error)
{
    if (host->steps_per_ns > 0)
        return true;
    int cpu = g_array_index(cpus, int, 0);
    SfAffinity all = sf_affinity_get();
    if (!sf_host_check_pinning(host, cpu, error) ||
        !sf_topology_bind_thread(host->topology, cpu, error))
        return false;
    sf_wake_update(&host->wake, g_array_index(cpus, int, cpus->len > 1), sf_now_s());
    for (double end_s = sf_now_s() + 2 * sf_wake_warmup_s(&host->wake); sf_now_s() < end_s;)
        sf_spin_rate();
    double rates[CALIBRATION_SAMPLES];
    for (int i = 0; i < CALIBRATION_SAMPLES; i++)
        rates[i] = sf_spin_rate();
    host->steps_per_ns = sf_median(rates, CALIBRATION_SAMPLES);
    sf_affinity_restore(&all);
    return true;
}

SfPlugin *sf_host_plugin(SfHost *host, const char *path, GError **error)
{
    SfPlugin *plugin = g_hash_table_lookup(host->plugins, path);
    if (plugin)
        return plugin;
    plugin = sf_plugin_prepare(path, error);
    if (plugin)
        g_hash_table_insert(host->plugins, plugin->name, plugin);
    return plugin;
}

SfSupervisor *sf_host_lend_supervisor(SfHost *host, GError **error)
{
    guint idle = host->supervisors->len;
    return idle ? g_ptr_array_steal_index(host->supervisors, idle - 1) : sf_supervisor_new(error);
}

void sf_host_take_back(SfHost *host, SfSupervisor *supervisor)
{
    sf_supervisor_end_all(supervisor);
    g_ptr_array_add(host->supervisors, supervisor);
}
