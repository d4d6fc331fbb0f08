#include "fixtures.h"

#include "machine/describe.h"

#include <math.h>

TEST(the_table_says_what_cpus_share)
{
    g_autoptr(SfTopology) topology =
        load("pack:2 numa:2 l3:2(size=8388608) l2:2(size=1048576) core:1 pu:2");
    assert_int_equal(sf_topology_cpu_count(topology), 32);
    const SfCpu *cpu = sf_topology_find_cpu(topology, 29);
    assert_int_equal(cpu->smt_rank, 1);
    assert_int_equal(cpu->core, 14);
    assert_int_equal(cpu->l3, 7);
    assert_int_equal(cpu->numa, 3);
    assert_int_equal(cpu->package, 1);
    assert_close(cpu->l2_bytes, 0x1p20, 0);
    assert_close(cpu->l3_bytes, 0x1p23, 0);
    assert_null(sf_topology_find_cpu(topology, 32));

    const SfCpu *first = sf_topology_cpu_at(topology, 0);
    for (int distance = SF_SAME_CORE; distance <= SF_OTHER_PACKAGE; distance++)
        assert_int_equal(sf_cpu_distance(first, sf_topology_cpu_at(topology, 1 << distance)),
                         distance);
}

TEST(absent_levels_are_unknown_and_share_no_core)
{
    g_autoptr(SfTopology) topology = load("pu:2");
    const SfCpu *second = sf_topology_cpu_at(topology, 1);
    assert_int_equal(second->smt_rank, 0);
    assert_int_equal(sf_cpu_distance(sf_topology_cpu_at(topology, 0), second), SF_SAME_L3);
    g_autoptr(SfMachine) machine = sf_machine_describe(topology, "/");
    assert_int_equal(machine->cores, 0);
    assert_close(machine->line_bytes, 0, 0);
}

TEST(a_leading_zero_is_not_octal)
{
    g_autoptr(SfTopology) topology = load("pack:010 core:100 pu:1");
    assert_int_equal(sf_topology_cpu_count(topology), 1000);
}

TEST(a_bad_description_is_never_this_machine)
{
    static const char *const cases[][2] = {
        {"", "neither a file nor"},
        {"banana", "neither a file nor"},
        {"pack:2 core:4", "the last level must be pu"},
        {"pu:0", "neither a file nor"},
        {"pack:2 pu:-1", "neither a file nor"},
        {"pack:1000 l3:1000 core:1000 pu:2", "more than 8192 CPUs"},
        {"pu:99999999999999999999999", "more than 8192 CPUs"},
        {"pu:2(indexes=0,9000)", "CPU numbers above 8191"},
        {"no-such-machine.xml", "No such file"},
        {"/dev/null", "is not a topology"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        GError *error = NULL;
        assert_null(sf_topology_load(cases[i][0], &error));
        assert_error(error, cases[i][1]);
    }
}

static void a_damaged_file_is_refused(void **state)
{
    GError *error = NULL;
    put(*state, "cut.xml", "<?xml version=\"1.0\"?>\n<topology version=\"2.0\">\n<object type=");
    g_autofree char *path = g_build_filename(*state, "cut.xml", NULL);
    assert_null(sf_topology_load(path, &error));
    assert_error(error, "cut.xml' is not a topology");
    put(*state, "cut.xml",
        "<topology version=\"2.0\"><object type=\"Machine\" cpuset=\"0x1\" nodeset=\"0x1\" "
        "complete_nodeset=\"0x1\"/></topology>");
    assert_null(sf_topology_load(path, &error));
    assert_error(error, "without its complete_cpuset");
}

static void a_file_is_described_by_what_it_says(void **state)
{
    g_autofree char *path = save_xml(*state, "\xef\xbb\xbf<!-- rack\n7 -->\n", "\r\n", 0x2e, "");
    g_autoptr(SfTopology) topology = load(path);
    assert_int_equal(sf_topology_cpu_count(topology), 4);
    assert_int_equal(sf_topology_find_cpu(topology, 1)->smt_rank, 0);

    g_autoptr(SfMachine) machine = sf_machine_describe(topology, "/");
    assert_int_equal(machine->cpus, 6);
    assert_int_equal(machine->cores, 4);
    assert_string_equal(machine->allowed_cpus, "1-3,5");
    assert_string_equal(machine->brand, "Test\\177 chip");
    assert_null(machine->vendor);
    assert_null(machine->hypervisor);
    assert_null(machine->kernel);
    assert_true(isnan(machine->quota_cpus));
}

static int kind_of_cpu_5(const char *folder, const char *kinds)
{
    g_autofree char *path = save_xml(folder, "", "\n", 0x3f, kinds);
    g_autoptr(SfTopology) topology = load(path);
    return sf_topology_find_cpu(topology, 5)->kind;
}

static void only_real_differences_make_a_kind(void **state)
{
#define PAIR(name, low_cpus, high_cpus) KIND("0xf", name, low_cpus) KIND("0x30", name, high_cpus)
    assert_int_equal(kind_of_cpu_5(*state, PAIR("CoreType", "IntelCore", "IntelAtom")), 1);
    assert_int_equal(kind_of_cpu_5(*state, PAIR("CoreType", "IntelAtom", "IntelCore")), 0);
    assert_int_equal(kind_of_cpu_5(*state, PAIR("FrequencyMaxMHz", "5100", "3300")), 1);
    assert_int_equal(kind_of_cpu_5(*state, PAIR("FrequencyMaxMHz", "4700", "4500")), 0);
    assert_int_equal(kind_of_cpu_5(*state, PAIR("LinuxCapacity", "1024", "446")), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_table_says_what_cpus_share),
        cmocka_unit_test(absent_levels_are_unknown_and_share_no_core),
        cmocka_unit_test(a_leading_zero_is_not_octal),
        cmocka_unit_test(a_bad_description_is_never_this_machine),
        test_in_folder(a_damaged_file_is_refused),
        test_in_folder(a_file_is_described_by_what_it_says),
        test_in_folder(only_real_differences_make_a_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
