#include "data/result_json.h"
#include "data/json.h"
#include "support/check.h"

#include <string.h>

/* Every measured key of version 1, with ' for ". Later releases must go on reading this. */
static const char VERSION_1[] =
    "{'format': 'scalefit-result', 'version': 1, 'scalefit_version': '0.1.0',"
    " 'command': 'scalefit run', 'started': '2027-01-01T00:00:00Z', 'seed': 4294967297,"
    " 'elapsed_seconds': 2.5, 'interrupted': true,"
    " 'machine': {'vendor': 'V', 'brand': 'B', 'architecture': 'x86_64', 'family': 25, 'model': 17,"
    "  'hypervisor': 'KVM', 'packages': 2, 'numa_nodes': 3, 'l3_groups': 4, 'cores': 8, 'cpus': 16,"
    "  'core_kinds': 1, 'allowed_cpus': '0-3', 'line_bytes': 64, 'l1_bytes': 32768,"
    "  'l2_bytes': 1048576, 'l3_bytes': 33554432, 'memory_bytes': 8589934592,"
    "  'governor': 'performance', 'quota_cpus': 1.5, 'kernel': 'Linux', 'compiler': 'gcc'},"
    " 'series': [{'name': 'mutex', 'params': {'hold_ns': 200, 'lock': 'mcs'},"
    "  'achieved': {'hold_ns': 203.1}, 'workload_version': '3', 'unit': 'ops', 'placement': 'smt',"
    "  'timed_waits': true, 'weak': true, 'quota_limited': true,"
    "  'boundaries': [{'n': 2, 'kind': 'l3'}], 'failures': [{'n': 4, 'message': 'crashed'}],"
    "  'points': [{'n': 0.5, 'cpus': null, 'trials': [{'throughput': 12.5}]},"
    "   {'n': 2, 'cpus': [3, 0], 'oversubscribed': true, 'trials': ["
    "    {'throughput': 3000, 'operations': 30, 'seconds': 0.01, 'round': 7, 'block': 0,"
    "     'latency_ns': 30.7, 'disturbance': 'stolen', 'workers': [10, 20]},"
    "    {'throughput': 0, 'operations': 0, 'seconds': 2, 'round': null, 'block': null,"
    "     'latency_ns': null, 'disturbance': 'preempted', 'workers': null}]}]}]}";

static json_t *parse(const char *text)
{
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    json_t *document = sf_json_parse(quoted, strlen(quoted), "r.json", NULL);
    assert_non_null(document);
    return document;
}

static SfResult *read_result(const char *text, GError **error)
{
    g_autoptr(json_t) document = parse(text);
    return sf_result_from_json(document, "r.json", error);
}

static void assert_includes(const json_t *whole, json_t *part)
{
    const char *key;
    size_t index;
    json_t *member;
    json_object_foreach (part, key, member)
        assert_includes(json_object_get(whole, key), member);
    json_array_foreach (part, index, member)
        assert_includes(json_array_get(whole, index), member);
    if (!json_is_object(part) && !json_is_array(part))
        assert_true(json_equal(whole, part));
}

TEST(version_1_is_read_and_written_whole)
{
    g_autoptr(SfResult) result = read_result(VERSION_1, NULL);
    const SfTrial *trial = sf_trial_at(sf_point_at(sf_series_at(result, 0), 1), 0);
    assert_int_equal(trial->disturbance, SF_STOLEN);
    assert_int_equal(trial->round, 7);
    assert_close(trial->workers[1], 20, 0);

    g_autofree char *text = sf_result_to_text(result);
    g_autoptr(json_t) written = parse(text);
    g_autoptr(json_t) original = parse(VERSION_1);
    assert_includes(written, original);
    assert_contains(text, " {\"throughput\": 12.5}\n");
    assert_lacks(text, "estimated_seconds");

    g_autoptr(SfResult) again = read_result(text, NULL);
    g_autofree char *second = sf_result_to_text(again);
    assert_string_equal(second, text);
}

TEST(analysis_is_written)
{
    g_autoptr(SfResult) result = sf_result_new();
    SfSeries *series = sf_result_add_series(result, "s");
    sf_series_point(series, 2)->speedup = (SfEstimate){1.5, 1.4, 1.6};
    SfAnalysis *analysis = series->analysis = sf_analysis_new();
    analysis->fit.model = SF_MODEL_AMDAHL;
    analysis->fit.peak_n = (SfEstimate){INFINITY, 40, INFINITY};
    analysis->best_n = 2;
    sf_analysis_add_finding(analysis, "cliff", "It falls.");
    SfState latency = {30, 0.25, g_array_new(FALSE, TRUE, sizeof(SfEstimate)),
                       g_array_new(FALSE, TRUE, sizeof(SfEstimate))};
    g_array_set_size(latency.throughput, 1);
    g_array_append_val(latency.speedup, sf_point_at(series, 0)->speedup);
    g_array_append_val(analysis->states, latency);

    g_autofree char *text = sf_result_to_text(result);
    g_autoptr(json_t) written = parse(text);
    g_autoptr(json_t) expected =
        parse("{'machine': null, 'series': [{'best_n': 2, 'predictions': [],"
              " 'fit': {'model': 'amdahl', 'beta': null, 'peak_n': {'value': null, 'low': 40}},"
              " 'findings': [{'code': 'cliff', 'message': 'It falls.'}],"
              " 'states': [{'share': 0.25, 'points': [{'n': 2, 'speedup': {'low': 1.4}}]}],"
              " 'points': [{'speedup': {'value': 1.5, 'high': 1.6}, 'serial_fraction': null}]}]}");
    assert_includes(written, expected);
}

TEST(a_plan_has_a_duration_and_no_figures)
{
    g_autoptr(SfResult) plan = sf_result_new();
    plan->estimated_s = 12;
    plan->machine = sf_machine_new();
    sf_series_point(sf_result_add_series(plan, "s"), 1);
    g_autofree char *text = sf_result_to_text(plan);
    assert_contains(text, "\"estimated_seconds\": 12,");
    assert_contains(text, "\"cores\": null");
    assert_contains(text, "\"model\": null");
    assert_contains(text, "\"throughput\": null");
    assert_contains(text, "\"trials\": []");
}

TEST(unknown_keys_are_passed_over)
{
    g_autoptr(SfResult) result =
        read_result("{'format': 'scalefit-result', 'version': 1, 'later': 1, 'series': []}", NULL);
    assert_non_null(result);
}

TEST(damage_is_named_with_its_place)
{
    static const char *const cases[][3] = {
        {"scalefit-result", "other", "r.json: not a scalefit result"},
        {"'version': 1", "'version': 2", "format version 2 needs a newer scalefit"},
        {"'version': 1,", "", "version: expected 1 or more, found nothing"},
        {"'series'", "'other'", "series: expected an array, found nothing"},
        {"'series': [", "'series': [3, ", "series[0]: expected an object, found 3"},
        {"'cores': 8", "'cores': -8", "machine.cores: expected 0 or more, found -8"},
        {"'name': 'mutex'", "'name': 1", "series[0].name: expected a string"},
        {"'weak': true", "'weak': 'yes'", "weak: expected true or false, found a string"},
        {"'n': 0.5", "'n': 0", "points[0].n: expected a number above 0"},
        {"'n': 0.5", "'n': 2", "points[1].n: the size 2 appears twice"},
        {"'n': 0.5", "'n': 3", "points[1].n: sizes must ascend"},
        {"[3, 0]", "[3]", "cpus: expected one for each of 2 workers, found 1"},
        {"[3, 0]", "[3, 1e30]", "cpus: expected CPU numbers"},
        {"0.01", "-1", "r.json: series[0].points[1].trials[0].seconds: expected a number above 0"},
        {"0.01", "1e-308", "seconds: too short"},
        {"'operations': 30,", "", "operations: expected a number of 0 or more, found nothing"},
        {"12.5", "-12.5", "throughput: expected a number of 0 or more"},
        {"'round': 7", "'round': 1e10", "round: expected a number that fits"},
        {"'block': 0", "'block': -2", "block: expected 0 or more"},
        {"30.7", "1e300", "latency_ns: expected a latency"},
        {"stolen", "stolem", "did you mean 'stolen'"},
        {"[10, 20]", "[10, 20, 0]", "workers: expected one for each of 2 workers, found 3"},
        {"[10, 20]", "[10, null]", "workers: expected numbers of 0 or more, found null"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) text = g_string_new(VERSION_1);
        assert_int_equal(g_string_replace(text, cases[i][0], cases[i][1], 1), 1);
        GError *error = NULL;
        assert_null(read_result(text->str, &error));
        assert_error(error, cases[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_1_is_read_and_written_whole),
        cmocka_unit_test(analysis_is_written),
        cmocka_unit_test(a_plan_has_a_duration_and_no_figures),
        cmocka_unit_test(unknown_keys_are_passed_over),
        cmocka_unit_test(damage_is_named_with_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
