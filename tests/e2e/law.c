#include "support/program.h"

static json_t *law(const char *arguments)
{
    return expect(0, "scalefit law %s --json", arguments)->json;
}

TEST(amdahl_has_a_ceiling)
{
    json_t *answer = law("amdahl --serial 5% --n 100");
    assert_close(number_at(answer, "points.0.speedup"), 16.8, 0.01);
    assert_close(number_at(answer, "points.0.efficiency"), 0.168, 0.001);
    assert_close(number_at(answer, "ceiling"), 20, 1e-9);
    assert_true(json_is_null(json_at(answer, "peak_n")));

    static const double known[][3] = {{0.2, 3.33, 4.44}, {0.1, 4.71, 7.80}, {0.05, 5.93, 12.55}};
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        answer = expect(0, "scalefit law amdahl --serial %g --n 8,32 --json", known[i][0])->json;
        assert_close(number_at(answer, "points.0.speedup"), known[i][1], 0.005);
        assert_close(number_at(answer, "points.1.speedup"), known[i][2], 0.005);
    }
}

TEST(gustafson_has_none)
{
    assert_close(number_at(law("gustafson --serial 5% --n 1000"), "points.0.speedup"), 950, 0.5);
    json_t *answer = law("gustafson --serial 20% --n 1000");
    assert_close(number_at(answer, "points.0.speedup"), 800, 0.5);
    assert_true(json_is_null(json_at(answer, "ceiling")));
}

TEST(the_usl_has_a_peak)
{
    json_t *answer = law("usl --alpha 0.03 --beta 0.0001 --n 1..400");
    assert_close(number_at(answer, "peak_n"), 98.5, 0.05);
    assert_close(number_at(answer, "peak_speedup"), 20.2, 0.05);
    assert_close(number_at(answer, "points.399.speedup"), 13.8, 0.05);
    assert_true(json_is_null(json_at(answer, "points.0.serial_fraction")));
    answer = law("usl --alpha 3% --beta 0 --n 400");
    assert_close(number_at(answer, "points.0.speedup"), 30.8, 0.05);
    assert_true(json_is_null(json_at(answer, "peak_n")));
    assert_close(number_at(law("usl --alpha 6.7 --beta 0.1"), "peak_n"), 1, 0);
}

TEST(implied_fractions_are_never_clamped)
{
    json_t *answer = law("implied --speedup 30x,24,16,8,64,0.5 --n 32");
    static const double known[] = {0.002, 0.011, 0.032, 0.097, -0.016, 2.032};
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        assert_close(number_at(json_array_get(json_at(answer, "points"), i), "serial_fraction"),
                     known[i], 0.0005);
}

TEST(text_has_a_chart_and_a_conclusion)
{
    const char *text = expect(0, "scalefit law usl --alpha 0.03 --beta 0.0001 --n 1..100000")->out;
    assert_contains(text, "●");
    assert_contains(text, "peaks at 20.2× at N = 98.5");
    assert_contains(expect(0, "scalefit law amdahl --serial 5%% --n 1")->out, "ceiling of 20.0×");
}

TEST(bad_usage_gets_one_line)
{
    expect_refusal("did you mean 'amdahl'", "scalefit law amdhal");
    expect_refusal("needs --beta", "scalefit law usl --alpha 0.1");
    expect_refusal("does not take --beta", "scalefit law amdahl --serial 5%% --beta 1");
    expect_refusal("not a fraction", "scalefit law amdahl --serial 5");
    expect_refusal("--n: 0 is not from 1", "scalefit law amdahl --serial 0 --n 0");
    expect_refusal("backwards", "scalefit law amdahl --serial 0 --n 8..2");
    expect_refusal("not a number", "scalefit law amdahl --serial 0 --n 1,,4");
    expect_refusal("limit of 100000", "scalefit law amdahl --serial 0 --n 1..1e9");
    expect_refusal("one for each", "scalefit law implied --speedup 2,3 --n 2,4,8");
    expect_refusal("above 1", "scalefit law implied --speedup 2 --n 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(amdahl_has_a_ceiling),
        cmocka_unit_test(gustafson_has_none),
        cmocka_unit_test(the_usl_has_a_peak),
        cmocka_unit_test(implied_fractions_are_never_clamped),
        cmocka_unit_test(text_has_a_chart_and_a_conclusion),
        cmocka_unit_test(bad_usage_gets_one_line),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
