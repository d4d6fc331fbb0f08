#include "base/format.h"
#include "base/names.h"
#include "base/parse.h"
#include "support/check.h"

#include <math.h>

TEST(numbers_are_decimal_and_finite)
{
    double value = 0;
    uint64_t count = 0;
    assert_true(sf_parse_number(" 1.5e3 ", &value, NULL));
    assert_close(value, 1500, 0);
    const char *const bad[] = {"", "nan", "inf", "0x10", "1e999", "1,5", "1 2", "-"};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        assert_false(sf_parse_number(bad[i], &value, NULL));
    assert_true(sf_parse_count("010", 1, 100, &count, NULL));
    assert_int_equal(count, 10);
    assert_false(sf_parse_count("\v8", 1, 100, &count, NULL));
    assert_false(sf_parse_count("0", 1, 100, &count, NULL));
}

TEST(units_are_applied_and_required)
{
    GError *error = NULL;
    double value = 0;
    assert_true(sf_parse_duration("1.5 µs", &value, NULL));
    assert_close(value, 1.5e-6, 1e-20);
    assert_true(sf_parse_duration("0", &value, NULL));
    assert_false(sf_parse_duration("200", &value, &error));
    assert_error(error, "needs a unit");
    assert_false(sf_parse_duration("-1s", &value, NULL));
    assert_true(sf_parse_fraction("5%", &value, NULL));
    assert_close(value, 0.05, 0);
    assert_false(sf_parse_fraction("5", &value, NULL));
    assert_true(sf_parse_bytes("1.5KiB", &value, NULL));
    assert_close(value, 1536, 0);
}

TEST(rounding_carries_into_the_next_unit)
{
    assert_string_equal(sf_number(9.996).text, "10.0");
    assert_string_equal(sf_number(0.002084).text, "0.00208");
    assert_string_equal(sf_number(NAN).text, "-");
    assert_string_equal(sf_metric(999.7e3).text, "1.00 M");
    assert_string_equal(sf_duration(0.00099996).text, "1.00 ms");
    assert_string_equal(sf_percent(0.048).text, "4.8%");
    assert_string_equal(sf_percent(-1e-9).text, "0%");
    assert_string_equal(sf_bytes(32 << 20).text, "32 MiB");
}

TEST(an_unknown_name_gets_the_nearest)
{
    GError *error = NULL;
    const char *const valid[] = {"compact", "spread", "smt", NULL};
    assert_int_equal(sf_name_index("placement", "smt", valid, NULL), 2);
    assert_int_equal(sf_name_index("placement", "spraed", valid, &error), -1);
    assert_error(error, "unknown placement 'spraed'; did you mean 'spread'?");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_decimal_and_finite),
        cmocka_unit_test(units_are_applied_and_required),
        cmocka_unit_test(rounding_carries_into_the_next_unit),
        cmocka_unit_test(an_unknown_name_gets_the_nearest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
