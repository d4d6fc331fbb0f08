#include "support/check.h"

#include "report/text.h"
#include "report/text_survey.h"

/* Every pair of `cpus` CPUs, whose latency is 100 and the sum of their numbers. */
static SfResult *examined(int cpus)
{
    SfResult *result = sf_result_new();
    result->survey = sf_survey_new();
    SfMachine *machine = result->machine = sf_machine_new();
    machine->allowed_cpus = g_strdup_printf("0-%d", cpus - 1);
    sf_machine_reset_distortions(machine);
    machine->latencies = sf_latencies_new();
    for (int a = 0; a < cpus; a++) {
        for (int b = a + 1; b < cpus; b++) {
            double latency_ns = 100 + a + b;
            SfCpuPair *pair = sf_latencies_add(machine->latencies, a, b, SF_SAME_L3);
            g_array_append_val(pair->visits_ns, latency_ns);
        }
    }
    return result;
}

TEST(the_matrix_is_a_triangle)
{
    g_autoptr(SfResult) result = examined(4);
    g_autofree char *text = sf_text_examination(result, (SfStyle){0});
    assert_contains(text, "   CPU   0   1   2\n"
                          "     1 101\n"
                          "     2 102 103\n"
                          "     3 103 104 105\n");
    assert_contains(text, "Nothing was found");
}

TEST(a_wide_matrix_is_cut_into_bands_that_fit)
{
    g_autoptr(SfResult) result = examined(32);
    g_autofree char *text = sf_text_examination(result, (SfStyle){.columns = 80});
    assert_contains(text, " 160 161\n");
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        assert_true(sf_text_width(*line) <= 80);
}

TEST(the_summary_is_in_text_and_markdown)
{
    g_autoptr(SfResult) result = examined(2);
    sf_machine_add_distortion(result->machine, "boost", "It is on.", "Turn it off.");
    sf_survey_add(result->survey, "smt-gain", "SMT", "Cannot be shown.");
    g_autofree char *text = sf_text_survey(result, (SfStyle){0});
    assert_contains(text, "SMT            Cannot be shown.\nDistorted by   boost.");
    g_autofree char *markdown = sf_text_result(result, (SfStyle){.markdown = true});
    assert_contains(markdown, "- **SMT:** Cannot be shown.\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_matrix_is_a_triangle),
        cmocka_unit_test(a_wide_matrix_is_cut_into_bands_that_fit),
        cmocka_unit_test(the_summary_is_in_text_and_markdown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
