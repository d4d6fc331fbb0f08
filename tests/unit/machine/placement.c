#include "fixtures.h"

#include "machine/placement.h"

static const char TWO_PACKAGES[] = "pack:2 l3:2 core:2 pu:2";

static void assert_placement(const char *description, const char *name, const char *cpus,
                             const char *boundaries)
{
    g_autoptr(SfTopology) topology = load(description);
    g_autoptr(SfPlacement) placement = sf_placement_new(topology, name, NULL);
    assert_numbers(placement->cpus, cpus);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < placement->boundaries->len; i++) {
        const SfBoundary *boundary = &g_array_index(placement->boundaries, SfBoundary, i);
        g_string_append_printf(text, "%s%s@%d", i ? " " : "", boundary->kind, boundary->n);
    }
    assert_string_equal(text->str, boundaries);
}

TEST(compact_fills_groups_and_takes_siblings_last)
{
    assert_placement(TWO_PACKAGES, NULL, "0 2 4 6 8 10 12 14 1 3 5 7 9 11 13 15",
                     "l3@2 package@4 smt@8");
    assert_placement("pack:2 core:2 pu:1(indexes=4,6,5,7)", "compact", "4 6 5 7", "package@2");
    assert_placement("pack:1 numa:2 l3:1 core:2 pu:1", "compact", "0 1 2 3", "numa@2");
    assert_placement("pu:1", "compact", "0", "");
}

TEST(spread_alternates_at_every_level)
{
    assert_placement(TWO_PACKAGES, "spread", "0 8 4 12 2 10 6 14 1 9 5 13 3 11 7 15",
                     "package@1 smt@8");
    assert_placement("pack:2 numa:2 l3:2 pu:1", "spread", "0 4 2 6 1 5 3 7", "package@1");
    assert_placement("numa:2 pack:2 pu:2", "spread", "0 4 2 6 1 5 3 7", "package@1");
}

TEST(smt_takes_siblings_first)
{
    assert_placement("pack:2 core:2 pu:2(indexes=0,4,1,5,2,6,3,7)", "smt", "0 4 1 5 2 6 3 7",
                     "smt@1 package@4");
}

static void fast_cores_come_first(void **state)
{
    g_autofree char *path =
        save_xml(*state, "", "\n", 0x3f,
                 KIND("0x33", "CoreType", "IntelAtom") KIND("0xc", "CoreType", "IntelCore"));
    assert_placement(path, "compact", "2 0 4 5 3 1", "core-kind@1 smt@4");
    assert_placement(path, "smt", "2 3 0 1 4 5", "smt@1 core-kind@2");
}

TEST(a_list_keeps_its_order)
{
    assert_placement(TWO_PACKAGES, " 6, 0,8-10", "6 0 8 9 10", "l3@1 package@2 smt@3");
}

TEST(a_bad_placement_says_why)
{
    static const char *const cases[][2] = {
        {"compcat", "did you mean 'compact'?"},
        {"0,16", "CPU 16 is not one of the usable CPUs (0-15)"},
        {"0-3,2", "CPU 2 is listed twice"},
        {"3-1", "runs backwards"},
        {"0,max", "'max' is not a whole number"},
        {"", "unknown placement"},
    };
    g_autoptr(SfTopology) topology = load(TWO_PACKAGES);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        GError *error = NULL;
        assert_null(sf_placement_new(topology, cases[i][0], &error));
        assert_error(error, cases[i][1]);
    }
}

TEST(a_large_machine_has_each_cpu_once)
{
    g_autoptr(SfTopology) topology = load("pack:8 core:128 pu:2");
    static const char *const names[] = {"compact", "spread", "smt"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(SfPlacement) placement = sf_placement_new(topology, names[i], NULL);
        int uses[2048] = {0};
        assert_int_equal(placement->cpus->len, 2048);
        for (guint n = 0; n < placement->cpus->len; n++)
            assert_int_equal(++uses[g_array_index(placement->cpus, int, n)], 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(compact_fills_groups_and_takes_siblings_last),
        cmocka_unit_test(spread_alternates_at_every_level),
        cmocka_unit_test(smt_takes_siblings_first),
        test_in_folder(fast_cores_come_first),
        cmocka_unit_test(a_list_keeps_its_order),
        cmocka_unit_test(a_bad_placement_says_why),
        cmocka_unit_test(a_large_machine_has_each_cpu_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
