/* A whole survey of a 256-CPU machine whose behaviour is planted, on a scripted clock. */
#include "../measure/scripted.h"

#include "data/json.h"
#include "data/result_json.h"
#include "jobs/survey/plan.h"
#include "jobs/survey/resume.h"
#include "jobs/survey/stages.h"
#include "measure/workload/spec.h"
#include "model/analyse.h"

static const char TOPOLOGY[] = "pack:2 l3:8 core:8 pu:2";

enum {
    CORES = 128,
    SATURATING = 46, /* cores, over both packages; no planned size */
    BEST_N = 11,
    HIDDEN_STEP = 90, /* at no boundary */
    SHARING_BYTES = 128,
};

/* What a test may change. */
typedef struct {
    double saturating;
    double lock_gap;
    bool disturbed;
    int failing_n;
    const char *hanging_lock; /* with more workers than cores */
    bool memory_falls;
    double delay_s; /* of each trial */
} Traits;

static const Traits USUAL = {.saturating = SATURATING, .lock_gap = 0.2};
static Traits traits;

typedef struct {
    SfRunner runner;
    const SfSeries *series;
    GRand *dice;
    bool warm[257];
} Subject;

static double lock_rate(const char *lock, int n)
{
    double rate = n <= BEST_N ? 1e6 * n : 1e6 * BEST_N * pow((double)BEST_N / n, 0.5);
    if (g_str_equal(lock, "mcs") || g_str_equal(lock, "clh"))
        return rate;
    bool collapses = g_str_equal(lock, "ticket") && n > HIDDEN_STEP && traits.lock_gap > 0;
    return rate * (1 - traits.lock_gap) * (collapses ? 0.4 : 1);
}

static double planted_rate(const SfSeries *series, int n)
{
    bool spread = g_str_equal(series->placement, "spread");
    int cores = MIN(n, CORES);
    int packages = n > (spread ? 1 : 64) ? 2 : 1;
    if (g_str_equal(series->role, SF_ROLE_COMPUTE))
        return 1e9 * (cores + 0.2 * (n - cores));
    if (g_str_equal(series->role, SF_ROLE_MEMORY) && traits.memory_falls)
        return 1e10 * fmin(n, 16 * pow(16.0 / n, 0.4));
    if (g_str_equal(series->role, SF_ROLE_MEMORY))
        return 1e10 * (spread || packages == 1 ? fmin(cores, traits.saturating * packages / 2)
                                               : fmin(64, traits.saturating / 2) +
                                                     fmin(cores - 64, traits.saturating / 2));
    if (g_str_equal(series->role, SF_ROLE_LOCK))
        return lock_rate(json_string_value(json_object_get(series->params, "lock")), n);
    if (json_number_value(json_object_get(series->params, "stride")) >= SHARING_BYTES)
        return 1e8 * n;
    return n == 1 ? 1e8 : 6e7 * (spread || n > 8 ? 0.5 : 1) * (packages > 1 ? 0.4 : 1);
}

static bool run_trial(SfRunner *runner, const SfTrialRequest *request, SfWindow *window,
                      GError **error)
{
    Subject *self = (Subject *)runner;
    int n = request->n;
    if (n == traits.failing_n && g_str_equal(self->series->role, SF_ROLE_ATOMIC))
        return sf_fail_as(error, SF_ERROR_WORKLOAD, "scripted failure");
    if (traits.hanging_lock && n > CORES &&
        !g_strcmp0(json_string_value(json_object_get(self->series->params, "lock")),
                   traits.hanging_lock))
        return sf_fail_as(error, SF_ERROR_HANG, "scripted hang");
    double rate = planted_rate(self->series, n) * exp(0.02 * scripted_normal(self->dice));
    window->trial = (SfTrial){.operations = rate * request->window_s,
                              .seconds = request->window_s,
                              .latency_ns = NAN,
                              .disturbance = traits.disturbed ? SF_PREEMPTED : SF_UNDISTURBED};
    double setup_s = g_str_equal(self->series->role, SF_ROLE_MEMORY) ? 0.1 : 0.002;
    scripted_clock_s += traits.delay_s + 1.1 * request->window_s + (self->warm[n] ? 0 : setup_s);
    self->warm[n] = true;
    return true;
}

static void renew(SfRunner *runner)
{
    memset(((Subject *)runner)->warm, 0, sizeof((Subject *)runner)->warm);
}

static void free_subject(SfRunner *runner)
{
    g_rand_free(((Subject *)runner)->dice);
    g_free(runner);
}

static SfRunner *make_subject(SfSession *session, const void *text,
                              G_GNUC_UNUSED const SfSettings *settings,
                              G_GNUC_UNUSED const SfPlacement *placement, SfSeries *series,
                              GError **error)
{
    g_autoptr(SfSpec) spec = sf_spec_parse(text, error);
    sf_series_rename(series, spec->name);
    const char *lock = sf_spec_get(spec, "lock");
    const char *stride = sf_spec_get(spec, "stride");
    if (lock)
        json_object_set_new(series->params, "lock", json_string(lock));
    if (stride)
        json_object_set_new(series->params, "stride",
                            json_integer(g_ascii_strtoll(stride, NULL, 10)));
    Subject *self = g_new(Subject, 1);
    *self = (Subject){{.trial = run_trial, .renew = renew, .free = free_subject, .steady = true},
                      series,
                      g_rand_new_with_seed(session->result->series->len),
                      {false}};
    return &self->runner;
}

static SfSession *plan(const char *topology, double budget_s)
{
    traits = USUAL;
    SfSession *session = sf_session_new(sf_host_new(topology, "/", NULL), true);
    assert_true(sf_plan_survey(session, make_subject, budget_s, NULL));
    return session;
}

static bool measure(SfSession *session, double budget_s)
{
    scripted_clock_s = 0;
    SfSweep sweep = {.seed = 7, .budget_s = budget_s, .now_s = scripted_now_s};
    bool sound = sf_survey_measure(&sweep, session, NULL);
    sf_result_analyse(session->result, NULL);
    return sound;
}

/* With NaN for `n`, the first of that code. */
static const SfAnswer *answer_at(const SfSession *session, const char *code, double n)
{
    const GArray *answers = session->result->survey->answers;
    for (guint i = 0; i < answers->len; i++) {
        const SfAnswer *found = &g_array_index(answers, SfAnswer, i);
        if (g_str_equal(found->code, code) && (isnan(n) || found->n == n))
            return found;
    }
    fail_msg("no answer '%s' at %g", code, n);
    abort();
}

static const SfAnswer *answer(const SfSession *session, const char *code)
{
    return answer_at(session, code, NAN);
}

TEST(planted_steps_and_saturation_points_are_found)
{
    g_autoptr(SfSession) session = plan(TOPOLOGY, 0);
    double budget_s = session->result->survey->budget_s;
    assert_true(budget_s * 1.1 <= 300);
    assert_true(measure(session, budget_s));
    assert_close(scripted_clock_s, budget_s, 0.01 * budget_s);

    assert_close(answer(session, "compute")->value.value, CORES, 2);
    assert_close(answer(session, "smt-gain")->value.value, 0.2, 0.02);
    assert_close(answer_at(session, "crossing-l3", 8)->value.value, 0.5, 0.01);
    assert_close(answer_at(session, "crossing-package", 64)->value.value, 0.4, 0.01);
    assert_close(answer(session, "false-sharing-distance")->value.value, SHARING_BYTES, 0);
    assert_close(answer(session, "memory-saturation")->n, SATURATING - 1, 1);
    assert_close(answer(session, "spread")->value.value, 2, 0.1);
    assert_close(answer(session, "best-n")->n, BEST_N, 0);
    assert_contains(answer_at(session, "step", 8)->message, "a second L3 group");
    assert_contains(answer_at(session, "step", 64)->message, "a second package");
    assert_contains(answer_at(session, "step", HIDDEN_STEP)->message, "at no boundary: ticket");
    assert_close(answer_at(session, "step", HIDDEN_STEP)->value.value, 0.4, 0.01);

    const SfAnswer *lock = answer(session, "best-lock");
    assert_int_equal(g_strv_length(lock->names), 2);
    assert_true(g_strv_contains((const char *const *)lock->names, "mcs"));
    assert_true(g_strv_contains((const char *const *)lock->names, "clh"));
    assert_contains(lock->message, "Last is ticket");
}

TEST(siblings_are_not_taken_for_saturation_nor_noise_for_a_better_lock)
{
    g_autoptr(SfSession) session = plan(TOPOLOGY, 0);
    traits = (Traits){.saturating = 1000};
    assert_true(measure(session, session->result->survey->budget_s));
    assert_false(answer(session, "memory-saturation")->answered);
    assert_contains(answer(session, "memory-saturation")->message, "Not seen to saturate");
    assert_false(answer(session, "best-lock")->answered);
    assert_contains(answer(session, "best-lock")->message, "no lock can be told");
}

TEST(a_short_budget_is_kept_and_still_answers)
{
    static const double budgets_s[] = {10, 30, 60};
    for (size_t i = 0; i < G_N_ELEMENTS(budgets_s); i++) {
        g_autoptr(SfSession) session = plan(TOPOLOGY, budgets_s[i]);
        assert_true(measure(session, budgets_s[i]));
        assert_close(scripted_clock_s, budgets_s[i], 0.05 * budgets_s[i]);
        assert_close(answer(session, "smt-gain")->value.value, 0.2, 0.05);
        assert_close(answer(session, "crossing-package")->value.value, 0.4, 0.03);
        SfEstimate best_n = answer(session, "best-n")->value;
        assert_true(best_n.low <= BEST_N && BEST_N <= best_n.high);
        assert_lacks(answer(session, "memory-saturation")->message, "Not seen");
    }
}

TEST(a_machine_far_slower_than_planned_gives_the_first_answers)
{
    g_autoptr(SfSession) session = plan(TOPOLOGY, 60);
    traits.delay_s = 0.2;
    assert_true(measure(session, 60));
    assert_close(scripted_clock_s, 60, 1);
    assert_true(answer(session, "smt-gain")->answered);
    assert_false(answer(session, "best-lock")->answered);
}

TEST(a_small_machine_says_what_it_cannot_show)
{
    g_autoptr(SfSession) session = plan("core:2 pu:1", 0);
    assert_true(session->result->survey->budget_s * 1.1 <= 20);
    for (guint i = 0; i < session->result->series->len; i++)
        assert_string_equal(sf_series_at(session->result, i)->placement, "compact");
    assert_true(measure(session, 10));
    assert_contains(answer(session, "smt-gain")->message, "Cannot be shown");
    assert_contains(answer(session, "crossing")->message, "one L3 group");
    assert_false(answer(session, "memory-saturation")->answered);
}

TEST(a_busy_machine_gets_no_answers)
{
    g_autoptr(SfSession) session = plan(TOPOLOGY, 60);
    traits.disturbed = true;
    assert_true(measure(session, 60));
    const GArray *answers = session->result->survey->answers;
    for (guint i = 0; i < answers->len; i++)
        assert_false(g_array_index(answers, SfAnswer, i).answered);
    assert_contains(answer(session, "best-lock")->message, "too few undisturbed");
}

TEST(a_size_that_fails_is_tried_once_and_stops_nothing)
{
    g_autoptr(SfSession) session = plan(TOPOLOGY, 60);
    traits.failing_n = 9;
    assert_false(measure(session, 60));
    for (guint i = 0; i < session->result->series->len; i++)
        assert_true(sf_series_at(session->result, i)->failures->len <= 1);
    assert_false(answer(session, "crossing-l3")->answered);
    assert_true(answer(session, "crossing-package")->answered);
    assert_contains(answer(session, "failed")->message, "failed at some size");
}

TEST(a_lock_that_hangs_is_no_rival_and_a_fall_is_no_plateau)
{
    g_autoptr(SfSession) session = plan(TOPOLOGY, 0);
    traits.hanging_lock = "ticket";
    traits.memory_falls = true;
    assert_false(measure(session, session->result->survey->budget_s));
    const SfAnswer *lock = answer(session, "best-lock");
    assert_false(g_strv_contains((const char *const *)lock->names, "ticket"));
    assert_contains(lock->message, "ticket failed");
    assert_contains(answer(session, "memory-saturation")->message, "get only 4");
}

TEST(every_package_is_a_boundary)
{
    g_autoptr(SfSession) session = plan("pack:4 l3:1 core:16 pu:1", 0);
    const GArray *boundaries = sf_series_at(session->result, 0)->boundaries;
    assert_int_equal(boundaries->len, 3);
    assert_int_equal(g_array_index(boundaries, SfBoundary, 2).n, 48);
    assert_string_equal(g_array_index(boundaries, SfBoundary, 2).kind, "further-package");
}

static SfResult *saved_copy(const SfSession *session)
{
    g_autofree char *text = sf_result_to_text(session->result);
    g_autoptr(json_t) document = sf_json_parse(text, strlen(text), "saved", NULL);
    return sf_result_from_json(document, "saved", NULL);
}

TEST(a_resumed_survey_keeps_its_trials_and_fills_in_the_rest)
{
    g_autoptr(SfSession) first = plan(TOPOLOGY, 120);
    assert_true(measure(first, 5));
    assert_false(answer(first, "best-lock")->answered);
    const SfPoint *before = sf_point_at(sf_series_at(first->result, 0), 0);

    g_autoptr(SfSession) second = plan(TOPOLOGY, 120);
    g_autoptr(SfResult) saved = saved_copy(first);
    assert_true(sf_resume_survey(second, saved, NULL));
    assert_true(measure(second, 117));
    const SfPoint *after = sf_point_at(sf_series_at(second->result, 0), 0);
    assert_true(after->trials->len > before->trials->len);
    assert_close(sf_trial_at(after, 0)->operations, sf_trial_at(before, 0)->operations, 0);
    for (guint i = 1; i < after->trials->len; i++)
        assert_true(sf_trial_at(after, i)->round > sf_trial_at(after, i - 1)->round);
    assert_true(answer(second, "best-lock")->answered);
}

TEST(another_machine_or_workload_is_not_resumed)
{
    g_autoptr(SfSession) first = plan("core:4 pu:1", 10);
    g_autoptr(SfResult) saved = saved_copy(first);
    GError *error = NULL;
    g_autoptr(SfSession) larger = plan("core:8 pu:1", 10);
    assert_false(sf_resume_survey(larger, saved, &error));
    assert_error(error, "cores 4 against 8");

    sf_series_at(saved, 0)->version = g_strdup("0");
    assert_false(sf_resume_survey(first, saved, &error));
    assert_error(error, "'compute' is not one");
    saved->machine->id = g_strdup("twin");
    assert_false(sf_resume_survey(first, saved, &error));
    assert_error(error, "another machine of the same make");
}

TEST(a_second_core_that_adds_little_is_near_saturation)
{
    g_autoptr(SfSession) session = plan("pack:1 core:2 pu:1", 0);
    traits.saturating = 2 * 1.15;
    assert_true(measure(session, session->result->survey->budget_s));
    assert_contains(answer(session, "memory-saturation")->message, "Nearly saturated");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(planted_steps_and_saturation_points_are_found),
        cmocka_unit_test(siblings_are_not_taken_for_saturation_nor_noise_for_a_better_lock),
        cmocka_unit_test(a_short_budget_is_kept_and_still_answers),
        cmocka_unit_test(a_machine_far_slower_than_planned_gives_the_first_answers),
        cmocka_unit_test(a_small_machine_says_what_it_cannot_show),
        cmocka_unit_test(a_busy_machine_gets_no_answers),
        cmocka_unit_test(a_size_that_fails_is_tried_once_and_stops_nothing),
        cmocka_unit_test(a_lock_that_hangs_is_no_rival_and_a_fall_is_no_plateau),
        cmocka_unit_test(every_package_is_a_boundary),
        cmocka_unit_test(a_resumed_survey_keeps_its_trials_and_fills_in_the_rest),
        cmocka_unit_test(another_machine_or_workload_is_not_resumed),
        cmocka_unit_test(a_second_core_that_adds_little_is_near_saturation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
