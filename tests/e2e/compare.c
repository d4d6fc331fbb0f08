/* `scalefit compare` for real. Its statistics are tested on scripted trials, in unit/run/gate.c. */
#include "support/program.h"

#define BUILD "cc -O2 -shared -fPIC -I" SOURCE_DIR "/include "
#define QUIETLY " --threads 1,2 --json -o out.json"

static const char *flawed(const char *flaw)
{
    expect(0, BUILD PLUGINS "flawed-lock.c -DFLAW=%s -o %s.so", flaw, flaw);
    return flaw;
}

TEST(a_lock_that_is_no_lock_fails_with_the_evidence)
{
    need_cpus(2);
    const char *const cases[][3] = {
        {"OPEN", "", "broken mutual exclusion"},
        {"LEAKY", "--threshold 0", "broken mutual exclusion"},
        {"OPEN_READERS", "--set reads=90%", "met a writer inside the lock"},
        {"OPEN", "--set reads=100%", "broken mutual exclusion"},
        {"CRASHING", "", "SIGABRT"},
        {"DEADLOCKING", "--timeout 2s", "it hung"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        /* BASE is much slower, so that no verdict on speed can come first. */
        json_t *result = expect(4, "scalefit compare ticket:think=20us %s.so %s" QUIETLY,
                                flawed(cases[i][0]), cases[i][1])
                             ->json;
        assert_string_equal(text_at(result, "verdict"), "failed");
        assert_contains(text_at(result, "conclusion"), "NEW");
        assert_contains(text_at(result, "conclusion"), cases[i][2]);
        assert_no_process_left();
    }
}

TEST(a_lost_wake_up_is_a_failure)
{
    need_cpus(2);
    json_t *result = expect(4, "CFLAGS=-DNEW=1 scalefit compare pthread " PLUGINS
                               "faults/lost-signal.c --timeout 2s --json -o out.json")
                         ->json;
    assert_contains(text_at(result, "conclusion"), "it hung");
    assert_no_process_left();
}

TEST(a_time_is_not_compared_as_a_rate)
{
    expect_refusal("--metric-time", "scalefit compare --exec 'echo took 1 ms' 'echo took 2 ms' "
                                    "--metric 'took (\\S+) ms' --no-pin -o /dev/null");
    expect(1, "scalefit compare --exec 'echo took 1 ms' 'echo took 2 ms' --metric 'took (\\S+) ms' "
              "--metric-time ms --no-pin -o /dev/null");
}

TEST(dependencies_with_one_soname_are_kept_apart)
{
    write_file("dep.c", "int steps(void) { return STEPS; }\n");
    write_file("user.c", "#include <scalefit/workload.h>\nint steps(void);\n"
                         "static void run(struct scalefit_worker *w, uint64_t ops)\n"
                         "{ w->spin(1, ops * steps()); }\n"
                         "SCALEFIT_WORKLOAD(.name = \"user\", .run = run);\n");
    expect(0, "for steps in 100 10000; do mkdir $steps && " BUILD "dep.c -DSTEPS=$steps "
              "-Wl,-soname,libdep.so -o $steps/libdep.so && " BUILD "user.c -L$steps -ldep "
              "-Wl,-rpath,'$ORIGIN' -o $steps/user.so; done");
    json_t *result =
        shell("scalefit compare 100/user.so 10000/user.so --budget 2s" QUIETLY " -t 1")->json;
    assert_true(number_at(result, "points.0.change.value") < -0.5);
    assert_string_not_equal(text_at(result, "verdict"), "pass");
}

TEST(a_starved_worker_is_flagged_and_can_be_gated)
{
    need_cpus(2);
    const char *lock = flawed("STARVING");
    json_t *result = expect(0, "scalefit run %s.so --budget 0.5s" QUIETLY, lock)->json;
    if (has_finding(json_at(result, "series.0"), "disturbed"))
        skip();
    assert_true(has_finding(json_at(result, "series.0"), "starvation"));
    assert_true(number_at(result, "series.0.points.1.latency.max_ns") >= 490e3);
    assert_true(number_at(result, "series.0.points.1.fairness.jain.value") < 0.6);
    assert_contains(expect(1, "scalefit run %s.so -t 2 --min-share 50%% -o out.json", lock)->out,
                    "breaks the limit");
    result = expect(1, "scalefit compare %s.so %s.so --min-fairness 0.9" QUIETLY, lock, lock)->json;
    assert_contains(text_at(result, "notes.0"), "starves");
}

static void count_element(G_GNUC_UNUSED GMarkupParseContext *context, const char *name,
                          G_GNUC_UNUSED const char **keys, G_GNUC_UNUSED const char **values,
                          void *cases, G_GNUC_UNUSED GError **error)
{
    *(int *)cases += g_str_equal(name, "testcase");
}

TEST(scenarios_are_gated_together_and_written_for_ci)
{
    write_file(
        "gate.json",
        "{\"threads\": 1, \"budget\": \"1s\", \"scenarios\": [\"hold=1us\", "
        "{\"name\": \"</b>|x&\\\"\\u0007\", \"set\": \"reads=50%\", \"threshold\": \"9%\"}]}");
    json_t *result = shell("scalefit compare rwlock " PLUGINS "std-mutex.cpp:hold=2us -c gate.json "
                           "--json -o out.json --markdown out.md --junit out.xml")
                         ->json;
    assert_string_equal(text_at(result, "scenarios.0.name"), "hold=1us");
    assert_close(number_at(result, "scenarios.1.threshold"), 0.09, 0);
    assert_close(number_at(result, "series.0.params.hold_ns"), 1000, 0);
    assert_close(number_at(result, "series.1.params.hold_ns"), 2000, 0);
    assert_close(number_at(result, "points.1.scenario"), 1, 0);
    expect(0, "scalefit fit out.json --json | cmp - out.json");
    assert_lacks(expect(0, "cat out.md")->out, "</b>");

    int cases = 0;
    g_autoptr(GMarkupParseContext) xml = g_markup_parse_context_new(
        &(GMarkupParser){.start_element = count_element}, 0, &cases, NULL);
    assert_true(g_markup_parse_context_parse(xml, expect(0, "cat out.xml")->out, -1, NULL));
    assert_true(g_markup_parse_context_end_parse(xml, NULL) && cases >= 2);
    expect(0, "scalefit compare ticket mcs --plan -c " SOURCE_DIR "/configs/lock-gate.json");
}

TEST(commands_can_be_gated)
{
    json_t *result = expect(1, "scalefit compare --exec 'echo {n}00' 'echo {n}0' --metric '[0-9]+' "
                               "--no-pin" QUIETLY)
                         ->json;
    assert_close(number_at(result, "points.1.change.value"), -0.9, 1e-9);
    expect(0, "scalefit compare --exec 'echo 7' 'echo 7' --metric '[0-9]+' --no-pin" QUIETLY);
    expect(4, "scalefit compare --exec true false --no-pin" QUIETLY);
}

TEST(saved_results_with_other_settings_are_inconclusive)
{
    expect(0, "for hold in 1 2; do scalefit run mutex:hold=${hold}us -t 1 --budget 50ms -o "
              "$hold.json; done");
    assert_contains(expect(3, "scalefit compare 1.json 2.json --json")->out,
                    "hold_ns 1000 against 2000");
    assert_contains(
        expect(3, "cp 1.json before; cat 2.json | scalefit compare before /dev/stdin")->out,
        "hold_ns");
    expect_refusal("not one of each",
                   "touch mutex; scalefit compare 1.json mutex; status=$?; rm mutex; exit $status");
    expect_refusal("BASE and NEW", "scalefit compare mutex");
    expect_refusal("--metric needs --exec", "scalefit compare mutex mutex --metric x");
    expect_refusal("'p99'", "scalefit compare mutex mutex --max-latency p98=1us");
    expect_refusal("would be lost", "scalefit compare 1.json 2.json -o 1.json");
}

TEST(a_lock_with_a_thread_of_its_own_is_sound_and_gets_long_windows)
{
    const Outcome *outcome = shell("scalefit compare ticket " PLUGINS
                                   "watched-lock.c -t 1 --budget 1s --json -o out.json");
    assert_true(outcome->status == 0 || outcome->status == 1 || outcome->status == 3);
    assert_true(json_is_true(json_at(outcome->json, "series.1.long_windows")));
    assert_true(number_at(outcome->json, "series.0.points.0.trials.0.seconds") >= 0.12);
}

TEST(a_lock_is_checked_even_if_only_one_worker_is_measured)
{
    const char *const narrowings[] = {"--threads 1", "--placement $cpu"};
    for (size_t i = 0; i < G_N_ELEMENTS(narrowings); i++) {
        json_t *result =
            expect(4,
                   "cpu=$(awk '/Cpus_allowed_list/ {print $2 + 0}' /proc/self/status); "
                   "scalefit compare ticket %s.so %s --json -o out.json",
                   flawed("OPEN"), narrowings[i])
                ->json;
        assert_contains(text_at(result, "conclusion"), "two workers, broken mutual exclusion");
    }
}

TEST(an_option_that_could_have_no_effect_is_refused)
{
    expect(0, "scalefit run serial -t 1 --budget 20ms -o saved.json");
    expect_refusal("--plan is for measuring", "scalefit compare saved.json saved.json --plan");
    expect_refusal("--set is for measuring", "scalefit compare saved.json saved.json --set hold=0");
    write_file("scenarios.json", "{\"scenarios\": [\"hold=0\"]}");
    write_file("typo.json", "{\"scenarios\": [\"hold=0\", \"hld=0\"]}");
    expect_refusal("typo.json: scenarios[1]: ", "scalefit compare mcs clh -c typo.json");
    expect_refusal("a scenario", "scalefit compare saved.json saved.json -c scenarios.json");
    expect_refusal("no lock", "scalefit compare saved.json saved.json --max-latency 1us");
    expect_refusal("no lock", "scalefit compare serial serial --latency-threshold 5%%");
    expect_refusal("no lock", "scalefit run serial --max-latency 1us");
    expect_refusal("worker's share", "scalefit compare --exec true true --min-share 50%%");
    expect_refusal("needs a limit", "scalefit run serial --junit out.xml");
    expect_refusal("--json prints", "scalefit run serial -o -");
    expect_refusal("share standard output", "scalefit run serial --json -o /dev/stdout");
    expect_refusal("unknown key", "scalefit compare mutex:file=a.json mutex:file=b.json");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lock_that_is_no_lock_fails_with_the_evidence),
        cmocka_unit_test(a_lost_wake_up_is_a_failure),
        cmocka_unit_test(a_time_is_not_compared_as_a_rate),
        cmocka_unit_test(dependencies_with_one_soname_are_kept_apart),
        cmocka_unit_test(a_starved_worker_is_flagged_and_can_be_gated),
        cmocka_unit_test(scenarios_are_gated_together_and_written_for_ci),
        cmocka_unit_test(commands_can_be_gated),
        cmocka_unit_test(saved_results_with_other_settings_are_inconclusive),
        cmocka_unit_test(a_lock_with_a_thread_of_its_own_is_sound_and_gets_long_windows),
        cmocka_unit_test(a_lock_is_checked_even_if_only_one_worker_is_measured),
        cmocka_unit_test(an_option_that_could_have_no_effect_is_refused),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
