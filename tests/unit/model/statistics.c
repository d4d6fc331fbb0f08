#include "model/statistics.h"

#include "support/check.h"

#include <math.h>

TEST(a_failure_gives_no_figure_and_is_reported_once)
{
    assert_true(isnan(sf_f_tail(2, -2, 4)));
    assert_non_null(sf_take_statistics_fault());
    assert_close(sf_f_tail(1, 4, 4), 0.5, 1e-9);
    assert_null(sf_take_statistics_fault());
}

TEST(nothing_fails_over_the_range_in_use)
{
    const double freedoms[] = {1, 1.5, 2, 3, 7, 30, 271, 5000, 1e9};
    const double ratios[] = {0, 1e-300, 1e-9, 0.5, 1, 1.01, 4, 1e3, 1e12, 1e300};
    for (size_t a = 0; a < G_N_ELEMENTS(freedoms); a++) {
        for (int digits = 1; digits <= 12; digits++)
            assert_true(sf_student_t(1 - pow(10, -digits), freedoms[a]) > 1);
        for (size_t b = 0; b < G_N_ELEMENTS(freedoms); b++)
            for (size_t f = 0; f < G_N_ELEMENTS(ratios); f++)
                assert_close(sf_f_tail(ratios[f], freedoms[a], freedoms[b]), 0.5, 0.5);
    }
    assert_null(sf_take_statistics_fault());
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failure_gives_no_figure_and_is_reported_once),
        cmocka_unit_test(nothing_fails_over_the_range_in_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
