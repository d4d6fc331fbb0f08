/* Sizes, CPUs and scenarios, as planned for machines other than this one. */
#include "jobs/scenarios.h"
#include "measure/workload/runner.h"
#include "model/gate/verdict.h"
#include "support/check.h"

static void free_runner(SfRunner *runner)
{
    g_free(runner);
}

/* Replaces the real one, which starts a worker. A name that begins with "rw" has readers. */
SfRunner *sf_workload_runner_new(G_GNUC_UNUSED SfHost *host, const char *spec,
                                 G_GNUC_UNUSED SfWorkloadSettings settings, SfSeries *series,
                                 G_GNUC_UNUSED GError **error)
{
    SfRunner runner = {.free = free_runner,
                       .is_lock = !g_str_has_prefix(spec, "serial"),
                       .has_readers = g_str_has_prefix(spec, "rw")};
    if (runner.is_lock)
        json_object_set_new(series->params, "lock", json_string(spec));
    return g_memdup2(&runner, sizeof runner);
}

SfRunner *sf_control_runner_new(G_GNUC_UNUSED SfHost *host, G_GNUC_UNUSED const SfRunner *model,
                                G_GNUC_UNUSED SfWorkloadSettings settings,
                                G_GNUC_UNUSED GError **error)
{
    abort();
}

TEST(a_quota_ends_the_default_sweep)
{
    GError *error = NULL;
    g_autoptr(SfSession) session = sf_session_new(sf_host_new("pu:16", "/", NULL), true);
    session->host->machine->quota_cpus = 2.5;
    const void *spec[] = {"serial"};
    assert_true(sf_session_add(session, sf_make_workload, spec, 1, &(SfSettings){0}, NULL));
    assert_int_equal(sf_series_at(session->result, 0)->points->len, 2);
    assert_true(sf_series_at(session->result, 0)->quota_limited);

    SfSettings settings = {.threads = "2,4", .oversubscribe = true};
    assert_true(sf_session_add(session, sf_make_workload, spec, 1, &settings, NULL));
    assert_true(sf_series_find(sf_series_at(session->result, 1), 4)->oversubscribed);
    const GArray *cpus = sf_series_find(sf_series_at(session->result, 1), 4)->cpus;
    assert_memory_equal(cpus->data, ((const int[]){0, 1, 0, 1}), 4 * sizeof(int));
    settings.oversubscribe = false;
    assert_false(sf_session_add(session, sf_make_workload, spec, 1, &settings, &error));
    assert_error(error, "2 CPUs of the quota");
}

/* Each scenario's name and sizes, and then what a pass would be. */
static char *plan_gate(const char *topology, SfScenarioPlan plan)
{
    g_autoptr(SfSession) session = sf_session_new(sf_host_new(topology, "/", NULL), true);
    SfResult *result = session->result;
    result->comparison = sf_comparison_new();
    plan.threshold = 0.02;
    assert_true(sf_add_usual_scenarios(session, result->comparison, &plan, NULL));
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < result->comparison->scenarios->len; i++) {
        const char *name = g_array_index(result->comparison->scenarios, SfScenario, i).name;
        const SfSeries *series = sf_series_at(result, 2 * i + 1);
        g_string_append(text, name ? name : "only");
        for (guint point = 0; point < series->points->len; point++) {
            g_string_append_printf(text, " %g", sf_point_at(series, point)->n);
            sf_point_add_throughput(sf_point_at(series, point), 1e6);
        }
        g_string_append(text, "; ");
        sf_add_change(result->comparison, (int)i, 1, (SfEstimate){1, 1, 1});
    }
    sf_comparison_conclude(result->comparison, result->series, NAN);
    g_string_append_printf(text, "%s: %s", sf_verdict_names[result->comparison->verdict],
                           result->comparison->conclusion);
    return g_string_free(text, FALSE);
}

TEST(locks_without_keys_get_the_usual_scenarios_and_a_pass_names_its_gaps)
{
    const struct {
        const char *topology;
        SfScenarioPlan plan;
        const char *start;
        const char *gap;
    } cases[] = {
        {"core:3 pu:1",
         {.base = "a", .candidate = "b"},
         "uncontended 1; contended 2 3; pass",
         NULL},
        {"core:2 pu:1",
         {.base = "a", .candidate = "rw"},
         "uncontended 1; contended 2; read-mostly 2; pass",
         NULL},
        {"core:2 pu:1",
         {.base = "mutex:lock=a", .candidate = "b", .settings.threads = "2"},
         "contended 2; pass",
         NULL},
        {"core:2 pu:1", {.base = "a:hold=1us", .candidate = "b"}, "only 1 2; pass", NULL},
        {"core:2 pu:1",
         {.base = "a", .candidate = "b", .presets = "think=0"},
         "only 1 2; pass",
         NULL},
        {"core:2 pu:1",
         {.base = "a", .candidate = "b", .settings.threads = "1"},
         "uncontended 1; pass",
         "Only one worker"},
        {"core:1 pu:2",
         {.base = "a", .candidate = "b"},
         "uncontended 1; contended 2; pass",
         "one core's threads"},
        {"pu:1", {.base = "a", .candidate = "b"}, "uncontended 1; inconclusive", "only one CPU"},
        {"pu:1",
         {.base = "a", .candidate = "b", .settings.threads = "1"},
         "uncontended 1; pass",
         "Only one CPU"},
        {"pu:1", {.base = "serial", .candidate = "serial"}, "only 1; pass", "Only one CPU"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = plan_gate(cases[i].topology, cases[i].plan);
        assert_contains(text, cases[i].start);
        if (cases[i].gap)
            assert_contains(text, cases[i].gap);
        else
            assert_lacks(text, "not tested");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quota_ends_the_default_sweep),
        cmocka_unit_test(locks_without_keys_get_the_usual_scenarios_and_a_pass_names_its_gaps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
