/* Two runs at once notice each other, and keep their results apart. */
#include "support/program.h"

#define BRIEF "scalefit run shared-nothing --threads 1 --budget 50ms "

/* Runs the commands while another run measures into first.json. Its status is that of the last. */
#define BESIDE_ANOTHER(commands)                                                                   \
    "rm -f first.json*; "                                                                          \
    "scalefit run shared-nothing -t 1 --precision 0 --budget 5m -o first.json >first.log 2>&1 & "  \
    "while [ ! -e first.json.partial ] && kill -0 $!; do sleep 0.1; done; " commands               \
    "; status=$?; kill $!; wait; exit $status"

TEST(each_says_so_and_records_it)
{
    const Outcome *second = expect(
        0, BESIDE_ANOTHER(
               "scalefit run shared-nothing -t 1 --precision 0 --budget 2s --json -o second.json"));
    assert_contains(second->err, "another scalefit is measuring");
    assert_true(json_is_true(json_at(second->json, "series.0.shared_cpus")));
    assert_true(has_finding(json_at(second->json, "series.0"), "disturbed"));
    assert_contains(expect(0, "cat first.log")->out, "another scalefit is measuring");
    assert_contains(expect(0, "scalefit fit first.json")->out, "Another scalefit");
}

TEST(a_file_that_another_run_will_save_to_is_refused)
{
    const Outcome *outcome =
        expect(0, "ln -s first.json link.json; " BESIDE_ANOTHER(
                      "for o in ./first.json first.json.partial link.json other.json; do " BRIEF
                      "-o $o >/dev/null; echo $?; done; " BRIEF "--csv first.json; echo $?"));
    assert_string_equal(outcome->out, "2\n2\n2\n0\n2\n");
    assert_contains(outcome->err, "will save to './first.json'");
    assert_contains(text_at(expect(0, "cat first.json")->json, "command"), "5m");
    expect(0, BRIEF "-o first.json");
}

TEST(without_o_each_gets_a_name_of_its_own)
{
    const Outcome *outcome =
        expect(0, "for i in 1 2 3 4; do " BRIEF ">/dev/null & done; wait; ls -A results | wc -l");
    assert_string_equal(outcome->out, "4\n");
}

TEST(a_run_under_exec_is_not_its_rival)
{
    expect(0, "scalefit exec --threads 1 --budget 100ms -o outer.json -- " BRIEF "-o inner.json");
    assert_true(json_is_false(json_at(expect(0, "cat inner.json")->json, "series.0.shared_cpus")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_says_so_and_records_it),
        cmocka_unit_test(a_file_that_another_run_will_save_to_is_refused),
        cmocka_unit_test(without_o_each_gets_a_name_of_its_own),
        cmocka_unit_test(a_run_under_exec_is_not_its_rival),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
