#include "fixtures.h"

#include "machine/describe.h"
#include "machine/identity.h"

#include <sched.h>

static cpu_set_t mask_at_start[SF_MOST_CPUS / CPU_SETSIZE];

static int cpus_in_mask(void)
{
    cpu_set_t mask[G_N_ELEMENTS(mask_at_start)];
    assert_int_equal(sched_getaffinity(0, sizeof mask, mask), 0);
    return CPU_COUNT_S(sizeof mask, mask);
}

static int restore_mask(G_GNUC_UNUSED void **state)
{
    return sched_setaffinity(0, sizeof mask_at_start, mask_at_start);
}

static void assert_pins_to_each_cpu(const SfTopology *topology)
{
    for (int i = 0; i < sf_topology_cpu_count(topology); i++) {
        int os = sf_topology_cpu_at(topology, i)->os;
        assert_true(sf_topology_bind_thread(topology, os, NULL));
        assert_int_equal(sched_getcpu(), os);
    }
}

TEST(hwloc_variables_change_nothing)
{
    static const char *const settings[][2] = {
        {"HWLOC_SYNTHETIC", "pack:7 core:11 pu:3"},
        {"HWLOC_THISSYSTEM", "0"},
        {"HWLOC_FSROOT", "/nowhere"},
        {"HWLOC_COMPONENTS", "synthetic,stop"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        g_setenv(settings[i][0], settings[i][1], TRUE);
    g_autoptr(SfTopology) topology = load(NULL);
    assert_int_equal(sf_topology_cpu_count(topology), cpus_in_mask());
    assert_pins_to_each_cpu(topology);
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        assert_string_equal(g_getenv(settings[i][0]), settings[i][1]);
        g_unsetenv(settings[i][0]);
    }
}

TEST(the_affinity_mask_is_never_left)
{
    g_autoptr(SfTopology) whole = load(NULL);
    int first = sf_topology_cpu_at(whole, 0)->os;
    int last = sf_topology_cpu_at(whole, sf_topology_cpu_count(whole) - 1)->os;
    assert_true(sf_topology_bind_thread(whole, last, NULL));

    g_autoptr(SfTopology) masked = load(NULL);
    assert_int_equal(sf_topology_cpu_count(masked), 1);
    assert_int_equal(sf_topology_cpu_at(masked, 0)->os, last);
    GError *error = NULL;
    assert_false(sf_topology_bind_thread(masked, first == last ? -1 : first, &error));
    assert_error(error, "not one of the usable CPUs");
    g_autoptr(SfMachine) machine = sf_machine_describe(masked, "/");
    assert_true(machine->cpus >= sf_topology_cpu_count(whole));
}

TEST(another_machine_cannot_be_pinned_to)
{
    GError *error = NULL;
    g_autoptr(SfTopology) topology = load("pu:1");
    assert_false(sf_topology_bind_thread(topology, 0, &error));
    assert_error(error, "not this machine");
}

static void describing_reads_the_root_and_keeps_the_mask(void **state)
{
    int cpus = cpus_in_mask();
    g_autoptr(SfTopology) topology = load(NULL);
    g_autofree char *name = g_strdup_printf("sys/devices/system/cpu/cpu%d/cpufreq/scaling_governor",
                                            sf_topology_cpu_at(topology, cpus - 1)->os);
    put(*state, name, "powersave\n");
    g_autoptr(SfMachine) machine = sf_machine_describe(topology, *state);
    assert_string_equal(machine->governor, "powersave");
    assert_contains(machine->kernel, "Linux ");
    assert_contains(machine->compiler, ".");
    assert_int_equal(cpus_in_mask(), cpus);
}

static void cpuid_gives_the_extended_family_and_model(void **state)
{
    put(*state, "cpu.raw",
        "basic_cpuid[0]=00000001 68747541 444d4163 69746e65\n"
        "basic_cpuid[1]=00a20f10 00000000 80000000 00000000\n");
    g_autofree char *path = g_build_filename(*state, "cpu.raw", NULL);
    g_autoptr(SfMachine) machine = sf_machine_new();
    machine->brand = g_strdup("from hwloc");
#if defined(__x86_64__) || defined(__i386__)
    assert_true(sf_identify_cpu(machine, path));
    assert_string_equal(machine->vendor, "AuthenticAMD");
    assert_int_equal(machine->family, 0x19);
    assert_int_equal(machine->model, 0x21);
    assert_non_null(machine->hypervisor);
#else
    assert_false(sf_identify_cpu(machine, path));
#endif
    assert_string_equal(machine->brand, "from hwloc");
}

int main(void)
{
    if (sched_getaffinity(0, sizeof mask_at_start, mask_at_start) != 0)
        return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(hwloc_variables_change_nothing, restore_mask),
        cmocka_unit_test_teardown(the_affinity_mask_is_never_left, restore_mask),
        cmocka_unit_test(another_machine_cannot_be_pinned_to),
        test_in_folder(describing_reads_the_root_and_keeps_the_mask),
        test_in_folder(cpuid_gives_the_extended_family_and_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
