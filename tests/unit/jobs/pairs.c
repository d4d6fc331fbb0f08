#include "../machine/fixtures.h"

#include "data/json.h"
#include "data/result_json.h"
#include "jobs/survey/pairs.h"

static SfLatencies *choose(const char *description)
{
    g_autoptr(SfTopology) topology = load(description);
    return sf_choose_pairs(topology);
}

static int count_at(const SfLatencies *latencies, SfDistance distance)
{
    int count = 0;
    for (guint i = 0; i < latencies->pairs->len; i++)
        count += sf_pair_at(latencies, i)->distance == distance;
    return count;
}

TEST(a_small_machine_gets_the_whole_matrix)
{
    assert_null(choose("pu:1"));
    g_autoptr(SfLatencies) latencies = choose("pack:2 core:4 pu:2");
    assert_false(latencies->sampled);
    assert_int_equal(count_at(latencies, SF_SAME_CORE), 8);
    assert_int_equal(count_at(latencies, SF_SAME_L3), 48);
    assert_int_equal(count_at(latencies, SF_OTHER_PACKAGE), 64);
}

TEST(a_large_machine_gets_distinct_pairs_at_every_distance)
{
    g_autoptr(SfLatencies) latencies = choose("pack:2 numa:4 l3:4 core:8 pu:2");
    assert_true(latencies->sampled);
    for (SfDistance distance = 0; distance < SF_DISTANCES; distance++)
        assert_int_equal(count_at(latencies, distance), 32);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < latencies->pairs->len; i++) {
        const SfCpuPair *pair = sf_pair_at(latencies, i);
        assert_true(pair->a < pair->b);
        assert_true(g_hash_table_add(seen, GINT_TO_POINTER(pair->a * 512 + pair->b)));
    }
}

static SfLatencies *with_visits(const double *visits_ns, guint count)
{
    SfLatencies *latencies = sf_latencies_new();
    g_array_append_vals(sf_latencies_add(latencies, 0, 3, SF_SAME_L3)->visits_ns, visits_ns, count);
    return latencies;
}

TEST(two_levels_are_states_but_one_stray_visit_is_not)
{
    g_autoptr(SfLatencies) stray = with_visits((double[]){30, 31, 900, 29, 30, 32}, 6);
    assert_false(sf_latency_at(stray, SF_SAME_L3).changed);
    g_autoptr(SfLatencies) states = with_visits((double[]){30, 31, 29, 220, 222, 221}, 6);
    assert_true(sf_latency_at(states, SF_SAME_L3).changed);
    assert_close(sf_pair_latency_ns(sf_pair_at(states, 0)), 220, 0);
    assert_int_equal(sf_latency_at(states, SF_OTHER_PACKAGE).pairs, 0);
}

static SfResult *read_text(const char *text, GError **error)
{
    g_autoptr(json_t) document = sf_json_parse(text, strlen(text), "saved", NULL);
    return sf_result_from_json(document, "saved", error);
}

TEST(latencies_and_distortions_are_read_back_whole)
{
    g_autoptr(SfResult) result = sf_result_new();
    result->machine = sf_machine_new();
    result->machine->latencies = with_visits((double[]){30.5, 220}, 2);
    result->machine->latencies->sampled = true;
    sf_machine_reset_distortions(result->machine);
    sf_machine_add_distortion(result->machine, "boost", "It is on.", "Turn it off.");
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *first = sf_result_to_text(result);
    g_autoptr(SfResult) copy = read_text(first, NULL);
    g_autofree char *second = sf_result_to_text(copy);
    assert_string_equal(first, second);
    assert_contains(second, "[30.5, 220]");
    assert_contains(second, "Turn it off.");

    GError *error = NULL;
    g_string_assign(text, first);
    g_string_replace(text, "30.5, 220]", "-1]", 0);
    assert_null(read_text(text->str, &error));
    assert_error(error, "machine.core_to_core.pairs[0].visits_ns");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_machine_gets_the_whole_matrix),
        cmocka_unit_test(a_large_machine_gets_distinct_pairs_at_every_distance),
        cmocka_unit_test(two_levels_are_states_but_one_stray_visit_is_not),
        cmocka_unit_test(latencies_and_distortions_are_read_back_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
