#include "model/laws.h"

#include "model/statistics.h"
#include "support/check.h"

TEST(amdahl)
{
    assert_close(sf_amdahl_speedup(0.05, 100), 16.8, 0.05);
    assert_close(sf_amdahl_speedup(0.05, 100) / 100, 0.17, 0.005);
    assert_close(sf_amdahl_speedup(0.05, 1e12), 20, 1e-6);
    const double cases[][3] = {{0.2, 3.33, 4.44}, {0.1, 4.71, 7.80}, {0.05, 5.93, 12.55}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_close(sf_amdahl_speedup(cases[i][0], 8), cases[i][1], 0.005);
        assert_close(sf_amdahl_speedup(cases[i][0], 32), cases[i][2], 0.005);
    }
}

TEST(gustafson)
{
    assert_close(sf_gustafson_speedup(0.05, 1000), 950, 0.5);
    assert_close(sf_gustafson_speedup(0.2, 1000), 800, 0.5);
    assert_close(sf_gustafson_serial(800.2, 1000), 0.2, 1e-12);
}

TEST(usl)
{
    assert_close(sf_usl_peak(0.03, 0.0001), 98.5, 0.05);
    assert_close(sf_usl_speedup(0.03, 0.0001, 98.5), 20.2, 0.05);
    assert_close(sf_usl_speedup(0.03, 0.0001, 400), 13.8, 0.05);
    assert_close(sf_usl_speedup(0.03, 0, 400), 30.8, 0.05);
    assert_true(isinf(sf_usl_peak(0.03, 0)));
    assert_close(sf_usl_peak(6.7, 0.6), 1, 0);
}

TEST(implied_fraction_is_never_clamped)
{
    const double cases[][2] = {{30, 0.002}, {24, 0.011}, {16, 0.032}, {8, 0.097}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_close(sf_implied_serial(cases[i][0], 32), cases[i][1], 0.0005);
    assert_close(sf_implied_serial(0.5, 2), 3, 1e-12);
    assert_close(sf_implied_serial(4, 2), -0.5, 1e-12);
    assert_true(isnan(sf_implied_serial(1, 1)));
}

/* GSL aborts the program when a quantile does not converge. */
TEST(student_t_is_sound_everywhere)
{
    assert_close(sf_student_t(0.95, 1), 12.706, 0.001);
    assert_close(sf_student_t(0.95, 9), 2.262, 0.001);
    assert_close(sf_student_t(0.95, 2.5), 3.575, 0.04);
    assert_close(sf_student_t(0.999, 10), 4.587, 0.001);
    assert_true(isnan(sf_student_t(0.95, 0)));
    for (int nines = 1; nines <= 9; nines++) {
        double previous = INFINITY;
        for (int df = 1; df < 1000000; df += 1 + df / 50) {
            double t = sf_student_t(1 - 0.5 * pow(10, -nines), df);
            assert_true(t > 1.95 && t <= previous * (1 + 1e-6));
            assert_in_range((int)(100 * sf_f_tail(nines, nines * df, df)), 0, 100);
            previous = t;
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(amdahl),
        cmocka_unit_test(gustafson),
        cmocka_unit_test(usl),
        cmocka_unit_test(implied_fraction_is_never_clamped),
        cmocka_unit_test(student_t_is_sound_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
