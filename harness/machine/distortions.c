#include "machine/distortions.h"

#include "base/format.h"
#include "machine/cpu_time.h"
#include "machine/limits.h"

#include <math.h>

/* Other load is worth naming above this many CPUs, and this share of them all. */
static const double NOTABLE_CPUS = 0.2;
static const double NOTABLE_SHARE = 0.005;

double sf_busy_s(const SfTopology *topology, const char *root)
{
    int count = sf_topology_cpu_count(topology);
    g_autofree int *cpus = g_new(int, count);
    for (int i = 0; i < count; i++)
        cpus[i] = sf_topology_cpu_at(topology, i)->os;
    g_autofree char *stat = sf_system_text(root, "proc/stat");
    return sf_load_parse(stat, cpus, count).busy_s;
}

static void check_load(SfMachine *machine, int cpus, double busy_cpus)
{
    if (!(busy_cpus > NOTABLE_CPUS + NOTABLE_SHARE * cpus))
        return;
    g_autofree char *message =
        g_strdup_printf("Other work keeps %.1f of the %d usable CPU%s busy, and workers that it "
                        "preempts look contended.",
                        fmin(busy_cpus, cpus), cpus, cpus == 1 ? "" : "s");
    sf_machine_add_distortion(machine, "load", message,
                              "Stop it ('top' shows what it is), or keep to idle CPUs with "
                              "'taskset -c LIST'.");
}

static void check_governor(SfMachine *machine)
{
    if (!sf_governor_follows_load(machine->governor))
        return;
    g_autofree char *message = g_strdup_printf(
        "The governor is %s, so a CPU's clock can depend on how busy it has just been.",
        machine->governor);
    sf_machine_add_distortion(machine, "governor", message,
                              "Run 'cpupower frequency-set -g performance' as root.");
}

/* Drivers keep the switch in different places, and Intel's has the opposite sense. */
static void check_boost(SfMachine *machine, const char *root, int cpu)
{
    g_autofree char *own = g_strdup_printf("cpu%d/cpufreq/boost", cpu);
    const struct {
        const char *file;
        const char *on;
        const char *off;
        const char *remedy_file;
    } switches[] = {
        {"intel_pstate/no_turbo", "0", "1", "intel_pstate/no_turbo"},
        {"cpufreq/boost", "1", "0", "cpufreq/boost"},
        {own, "1", "0", "cpu*/cpufreq/boost"},
    };
    g_autofree char *folder = g_build_filename(root, "sys/devices/system/cpu", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(switches); i++) {
        g_autofree char *state = sf_system_text(folder, switches[i].file);
        if (g_str_equal(state, switches[i].off))
            return;
        if (!g_str_equal(state, switches[i].on))
            continue;
        g_autofree char *remedy =
            g_strdup_printf("Run 'echo %s | tee /sys/devices/system/cpu/%s' as root.",
                            switches[i].off, switches[i].remedy_file);
        sf_machine_add_distortion(machine, "boost",
                                  "Boost is on: few busy cores run faster than many, which looks "
                                  "like a serial fraction.",
                                  remedy);
        return;
    }
}

static void check_quota(SfMachine *machine, int cpus)
{
    if (!(machine->quota_cpus < cpus))
        return;
    g_autofree char *message = g_strdup_printf(
        "The cgroup's CPU quota is %s, of %d usable: sweeps end there, since throttling looks like "
        "contention.",
        sf_number(machine->quota_cpus).text, cpus);
    sf_machine_add_distortion(machine, "quota", message,
                              "Lift it, or give whole CPUs instead (docker: --cpuset-cpus in place "
                              "of --cpus).");
}

static void check_hypervisor(SfMachine *machine)
{
    if (!machine->hypervisor)
        return;
    g_autofree char *message = g_strdup_printf(
        "This is a %s guest: the host can move its CPUs, share their cores and change their clock "
        "unseen, and the topology may not be the real one.",
        machine->hypervisor);
    sf_machine_add_distortion(machine, "hypervisor", message,
                              "Use bare metal, or a guest whose CPUs are dedicated and pinned.");
}

static void check_topology(SfMachine *machine, int cpus)
{
    if (machine->cores > 0 && machine->cpus > machine->cores)
        sf_machine_add_distortion(
            machine, "smt",
            "SMT is on: two CPUs of one core are not two cores, so curves bend once siblings are "
            "in use.",
            "The default placement takes siblings last. To be rid of them, run 'echo off > "
            "/sys/devices/system/cpu/smt/control' as root.");
    if (machine->core_kinds > 1)
        sf_machine_add_distortion(
            machine, "core-kinds",
            "The cores are of several kinds, so curves bend where the slower ones join.",
            "The default placement takes the fastest first. Keep to one kind with 'taskset -c "
            "LIST'.");
    if (cpus >= machine->cpus)
        return;
    g_autofree char *message =
        g_strdup_printf("Only %d of the %d CPUs may be used (%s), and work on the others still "
                        "shares their caches and memory.",
                        cpus, machine->cpus, machine->allowed_cpus);
    sf_machine_add_distortion(machine, "affinity", message,
                              "To see the whole machine, run without taskset or a cpuset.");
}

void sf_find_distortions(SfMachine *machine, const SfTopology *topology, const char *root,
                         double busy_cpus)
{
    int cpus = sf_topology_cpu_count(topology);
    sf_machine_reset_distortions(machine);
    check_load(machine, cpus, busy_cpus);
    if (sf_topology_is_this_machine(topology))
        check_boost(machine, root, sf_topology_cpu_at(topology, 0)->os);
    check_quota(machine, cpus);
    check_governor(machine);
    check_hypervisor(machine);
    check_topology(machine, cpus);
}
