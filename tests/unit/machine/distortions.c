#include "fixtures.h"

#include "machine/describe.h"
#include "machine/distortions.h"
#include "machine/limits.h"

#include <unistd.h>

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

static char *examine(const SfTopology *topology, const char *root, double busy_cpus)
{
    g_autoptr(SfMachine) machine = sf_machine_describe(topology, root);
    sf_find_distortions(machine, topology, root, busy_cpus);
    return listed(machine);
}

static void expect_boost(const char *root, const char *file, const char *state, const char *remedy)
{
    g_autoptr(SfTopology) topology = load(NULL);
    put(root, file, state);
    g_autofree char *text = examine(topology, root, 0);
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
    g_autofree char *steady = examine(topology, *state, 0);
    assert_lacks(steady, "governor:");
    put(*state, file, "schedutil\n");
    g_autofree char *moving = examine(topology, *state, 0);
    assert_contains(moving, "governor: The governor is schedutil");
    assert_contains(moving, "-g performance");
}

/* CPU 9000 is busy too, but is never usable. */
static void other_load_is_counted_on_the_usable_cpus(void **state)
{
    g_autoptr(SfTopology) topology = load("pu:4");
    put(*state, "proc/stat",
        "cpu  9 9 9 9 9 9 9 9 9 9\ncpu0 100 0 50 7 0 0 0 0 0 0\ncpu3 50 0 0 7 0 0 0 0 0 0\n"
        "cpu9000 999 0 0 0 0 0 0 0 0 0\nintr 5\n");
    assert_close(sf_busy_s(topology, *state), 200 / (double)sysconf(_SC_CLK_TCK), 1e-9);
    g_autofree char *idle = examine(topology, *state, 0.1);
    assert_lacks(idle, "load:");
    g_autofree char *busy = examine(topology, *state, 1.5);
    assert_contains(busy, "load: Other work keeps 1.5 of the 4");
}

static void a_description_gives_only_what_it_shows(void **state)
{
    put(*state, CPU_FOLDER "cpufreq/boost", "1\n");
    g_autoptr(SfTopology) plain = load("core:4 pu:1");
    g_autofree char *nothing = examine(plain, *state, 0);
    assert_string_equal(nothing, "");

    g_autoptr(SfTopology) topology = load("core:4 pu:2");
    g_autoptr(SfMachine) machine = sf_machine_describe(topology, *state);
    machine->quota_cpus = 2.5;
    machine->hypervisor = g_strdup("Xen");
    sf_find_distortions(machine, topology, *state, 0);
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
        test_in_folder(other_load_is_counted_on_the_usable_cpus),
        test_in_folder(a_description_gives_only_what_it_shows),
        test_in_folder(the_id_tells_machines_apart_without_showing_theirs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
