#include "support/program.h"

TEST(the_command_line_outranks_an_entry_which_outranks_the_file)
{
    expect(0, "mkdir -p deep && cp " SOURCE_DIR "/examples/counter.c deep/");
    write_file(
        "deep/c.json",
        "\xef\xbb\xbf{\"threads\": [1, 2], \"budget\": \"7s\", \"workloads\": [\"counter.c\", "
        "{\"workload\": \"serial:fraction=5%\", \"name\": \"mine\", \"threads\": 3}]}");
    const char *const command = "scalefit run -c deep/c.json --plan --topology pu:4 --json";
    json_t *plan = expect(0, "%s", command)->json;
    assert_close(number_at(plan, "estimated_seconds"), 7, 0);
    assert_string_equal(text_at(plan, "series.0.name"), "counter");
    assert_close(number_at(plan, "series.0.points.1.n"), 2, 0);
    assert_string_equal(text_at(plan, "series.1.name"), "mine");
    assert_close(number_at(plan, "series.1.params.fraction"), 0.05, 0);
    assert_close(number_at(plan, "series.1.points.0.n"), 3, 0);
    assert_close(number_at(expect(0, "%s --threads max", command)->json, "series.1.points.0.n"), 4,
                 0);
}

TEST(quickstart_takes_coordination_to_32)
{
    json_t *plan = expect(0, "scalefit run -c " SOURCE_DIR "/configs/quickstart.json --plan "
                             "--topology pu:2 --json")
                       ->json;
    assert_close(number_at(plan, "series.3.points.1.n"), 2, 0);
    assert_close(number_at(plan, "series.4.points.9.n"), 32, 0);
}

TEST(a_bad_config_is_refused_with_the_place)
{
    const char *const cases[][2] = {
        {"{\"thread\": 2}", "c.json: unknown key 'thread'; did you mean 'threads'?"},
        {"{\"workload\": []}", "did you mean 'workloads'?"},
        {"{\"workloads\": [{\"nme\": \"x\"}]}", "workloads[0]: unknown key 'nme'"},
        {"{\"workloads\": [{\"name\": \"x\"}]}", "lacks the key \"workload\""},
        {"{\"workloads\": [3]}", "text or an object"},
        {"{\"workloads\": \"mutex\"}", "workloads"},
        {"{\"budget\": 60}", "c.json: budget: '60' needs a unit"},
        {"{\"threads\": \"x\"}", "c.json: threads: "},
        {"{\"placement\": \"sprad\"}", "c.json: unknown placement"},
        {"{\"workloads\": [{\"workload\": \"mutex\", \"threads\": 0}]}",
         "scalefit: c.json: workloads[0]: threads: "},
        {"{\"workloads\": [\"mutex\", \"mutx\"]}", "c.json: workloads[1]: "},
        {"{\"oversubscribe\": \"yes\"}", "true or false"},
        {"{\"seed\": 1, \"seed\": 2}", "duplicate"},
        {"{\n\"seed\": 1,\n}", "c.json:3"},
        {"[]", "an object"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_file("c.json", cases[i][0]);
        expect_refusal(cases[i][1], "scalefit run --config c.json");
    }
    write_file("c.json", "{\"threads\": 1, \"workloads\": [\"mutex\"]}");
    expect_refusal("scalefit: --threads: ", "scalefit run --config c.json --threads x");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_command_line_outranks_an_entry_which_outranks_the_file),
        cmocka_unit_test(quickstart_takes_coordination_to_32),
        cmocka_unit_test(a_bad_config_is_refused_with_the_place),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
