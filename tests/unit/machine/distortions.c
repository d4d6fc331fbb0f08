#include "fixtures.h"

#include "machine/describe.h"
#include "machine/distortions.h"
#include "machine/limits.h"

#define CPU_FOLDER "sys/devices/system/cpu/"

/* A line for each distortion, as "code: message remedy". */
static char *listed(const SfMachine *machine)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < machine->distortions->len; i++) {
        const SfDistortion *found = &g_array_index(machine->distortions, SfDistortion, i);
        g_string_append_printf(text, "%s: %s %s\n", found->code, found->message, found->remedy);
    }
    return g_string_free(text, FALSE);
}

static char *examine(const SfTopology *topology, const char *root, SfCpuTicks earlier)
{
    g_autoptr(SfMachine) machine = sf_machine_describe(topology, root);
    sf_find_distortions(machine, topology, root, earlier);
    return listed(machine);
}

static void expect_boost(const char *root, const char *file, const char *state, const char *remedy)
{
    g_autoptr(SfTopology) topology = load(NULL);
    put(root, file, state);
    g_autofree char *text = examine(topology, root, (SfCpuTicks){0});
    if (remedy)
        assert_contains(text, remedy);
    else
        assert_lacks(text, "boost:");
}

static void boost_is_read_in_each_driver_s_sense(void **state)
{
    expect_boost(*state, CPU_FOLDER "cpufreq/boost", "0\n", NULL);
    expect_boost(*state, CPU_FOLDER "cpufreq/boost", "1\n", "echo 0 | tee /" CPU_FOLDER "cpufreq/");
    expect_boost(*state, CPU_FOLDER "intel_pstate/no_turbo", "1\n", NULL);
    expect_boost(*state, CPU_FOLDER "intel_pstate/no_turbo", "0\n", "echo 1 | tee");
}

static void only_a_governor_that_follows_the_load_distorts(void **state)
{
    g_autoptr(SfTopology) topology = load(NULL);
    g_autofree char *file = g_strdup_printf(CPU_FOLDER "cpu%d/cpufreq/scaling_governor",
                                            sf_topology_cpu_at(topology, 0)->os);
    put(*state, file, "performance\n");
    g_autofree char *steady = examine(topology, *state, (SfCpuTicks){0});
    assert_lacks(steady, "governor:");
    put(*state, file, "schedutil\n");
    g_autofree char *moving = examine(topology, *state, (SfCpuTicks){0});
    assert_contains(moving, "governor: The governor is schedutil");
    assert_contains(moving, "-g performance");
}

/* CPU 9000 is always busy, but is never usable. */
static void put_ticks(const char *root, const SfTopology *topology, int busy, int idle)
{
    g_autoptr(GString) text = g_string_new("cpu  9 9 9 9 9 9 9 9 9 9\n");
    for (int i = 0; i < sf_topology_cpu_count(topology); i++)
        g_string_append_printf(text, "cpu%d %d 0 0 %d 0 0 0 0 %d 0\n",
                               sf_topology_cpu_at(topology, i)->os, busy, idle, busy);
    g_string_append_printf(text, "cpu9000 %d 0 0 0 0 0 0 0 0 0\nintr 5\n", 1000 * (busy + idle));
    put(root, "proc/stat", text->str);
}

static void other_load_is_what_ran_lately_on_the_usable_cpus(void **state)
{
    g_autoptr(SfTopology) topology = load(NULL);
    put_ticks(*state, topology, 5000, 100);
    SfCpuTicks earlier = sf_cpu_ticks(topology, *state);
    put_ticks(*state, topology, 5000, 120);
    g_autofree char *idle = examine(topology, *state, earlier);
    assert_lacks(idle, "load:");

    put_ticks(*state, topology, 5010, 110);
    g_autofree char *busy = examine(topology, *state, earlier);
    g_autofree char *half = g_strdup_printf("keeps %.1f of", sf_topology_cpu_count(topology) / 2.0);
    assert_contains(busy, half);
}

static void a_description_gives_only_what_it_shows(void **state)
{
    put(*state, CPU_FOLDER "cpufreq/boost", "1\n");
    g_autoptr(SfTopology) plain = load("core:4 pu:1");
    g_autofree char *nothing = examine(plain, *state, (SfCpuTicks){0});
    assert_string_equal(nothing, "");

    g_autoptr(SfTopology) topology = load("core:4 pu:2");
    g_autoptr(SfMachine) machine = sf_machine_describe(topology, *state);
    machine->quota_cpus = 2.5;
    machine->hypervisor = g_strdup("Xen");
    sf_find_distortions(machine, topology, *state, (SfCpuTicks){0});
    g_autofree char *text = listed(machine);
    assert_contains(text, "smt: ");
    assert_contains(text, "quota is 2.50, of 8");
    assert_contains(text, "a Xen guest");
}

static void the_id_tells_machines_apart_without_showing_theirs(void **state)
{
    assert_null(sf_machine_id(*state));
    put(*state, "etc/machine-id", "0123456789abcdef0123456789abcdef\n");
    g_autofree char *one = sf_machine_id(*state);
    assert_lacks(one, "01234567");
    put(*state, "etc/machine-id", "1123456789abcdef0123456789abcdef\n");
    g_autofree char *other = sf_machine_id(*state);
    assert_string_not_equal(one, other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(boost_is_read_in_each_driver_s_sense),
        test_in_folder(only_a_governor_that_follows_the_load_distorts),
        test_in_folder(other_load_is_what_ran_lately_on_the_usable_cpus),
        test_in_folder(a_description_gives_only_what_it_shows),
        test_in_folder(the_id_tells_machines_apart_without_showing_theirs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
