#include "fixtures.h"

#include "machine/sizes.h"

static bool holds(const GArray *sizes, int n)
{
    for (guint i = 0; i < sizes->len; i++)
        if (g_array_index(sizes, int, i) == n)
            return true;
    return false;
}

TEST(a_small_machine_gets_every_size)
{
    g_autoptr(SfTopology) topology = load("core:3 pu:2");
    g_autoptr(SfPlacement) placement = sf_placement_new(topology, NULL, NULL);
    g_autoptr(GArray) all = sf_sizes_default(placement, 6);
    assert_numbers(all, "1 2 3 4 5 6");
    g_autoptr(GArray) one = sf_sizes_default(placement, 1);
    assert_numbers(one, "1");
}

TEST(a_grid_is_sparse_and_straddles_boundaries_under_any_quota)
{
    g_autoptr(SfTopology) topology = load("pack:8 numa:2 l3:3 core:21 pu:2");
    g_autoptr(SfPlacement) placement = sf_placement_new(topology, NULL, NULL);
    static const int boundaries[] = {21, 63, 126, 1008};
    for (int most = 16; most <= 2016; most++) {
        g_autoptr(GArray) sizes = sf_sizes_default(placement, most);
        assert_in_range(sizes->len, 16, 20);
        assert_true(holds(sizes, 1) && holds(sizes, 2));
        assert_int_equal(g_array_index(sizes, int, sizes->len - 1), most);
        for (size_t i = 0; i < G_N_ELEMENTS(boundaries) && boundaries[i] < most; i++)
            assert_true(holds(sizes, boundaries[i]) && holds(sizes, boundaries[i] + 1));
    }
}

TEST(lists_and_ranges_are_sorted_and_unique)
{
    static const char *const cases[][2] = {
        {"1,2,4", "1 2 4"}, {"4, 2 ,4", "2 4"},         {"1..3", "1 2 3"},
        {"max", "4"},       {"2 - MAX", "2 3 4"},       {"1..max,8", "1 2 3 4 8"},
        {"010", "10"},      {"8191-8192", "8191 8192"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GArray) sizes = sf_sizes_parse(cases[i][0], 4, NULL);
        assert_numbers(sizes, cases[i][1]);
    }
}

TEST(a_bad_list_says_why)
{
    static const char *const cases[][2] = {
        {"0", "'0' is not a whole number from 1 to 8192"},
        {"-2", "'-2' is not a whole number"},
        {"1.5", "'1.5' is not a whole number"},
        {"1..99999999999", "from 1 to 8192"},
        {"8-2", "'8-2' runs backwards"},
        {"8..max", "from 8 to 4"},
        {"1..", "lacks an end"},
        {"1,,4", "has an empty item"},
        {"", "is empty"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        GError *error = NULL;
        assert_null(sf_sizes_parse(cases[i][0], 4, &error));
        assert_error(error, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_machine_gets_every_size),
        cmocka_unit_test(a_grid_is_sparse_and_straddles_boundaries_under_any_quota),
        cmocka_unit_test(lists_and_ranges_are_sorted_and_unique),
        cmocka_unit_test(a_bad_list_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
