#include "data/json_writer.h"
#include "support/check.h"

#include <float.h>
#include <string.h>

static char *number_text(double value)
{
    SfJsonWriter writer = sf_json_writer();
    sf_json_put_number(&writer, NULL, value);
    return g_strchomp(sf_json_finish(&writer));
}

static json_t *parse(const char *text, GError **error)
{
    return sf_json_parse(text, strlen(text), "in.json", error);
}

TEST(numbers_are_short)
{
    static const struct {
        double value;
        const char *text;
    } cases[] = {
        {0, "0"},           {0.1, "0.1"},    {-2.5, "-2.5"},
        {1000, "1000"},     {NAN, "null"},   {1e-9, "0.000000001"},
        {INFINITY, "null"}, {1e22, "1e+22"}, {0x1p53, "9007199254740992"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = number_text(cases[i].value);
        assert_string_equal(text, cases[i].text);
    }
}

static void assert_reads_back(double value)
{
    g_autofree char *text = number_text(value);
    g_autoptr(json_t) read = json_loads(text, JSON_DECODE_ANY, NULL);
    assert_true(json_is_number(read));
    assert_close(json_number_value(read), value, 0);
}

TEST(numbers_read_back_exactly)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 20000; i++) {
        double scale = pow(10, g_rand_int_range(random, -30, 30));
        assert_reads_back(g_rand_double_range(random, -1, 1) * scale);
        assert_reads_back(g_rand_int(random) / scale);
    }
    assert_reads_back(DBL_MAX);
    assert_reads_back(DBL_MIN);
    assert_reads_back(0x1p63);
}

TEST(unknowns_and_bad_text_keep_their_keys)
{
    g_autoptr(json_t) tree =
        json_pack("{so so so so}", "none", sf_json_estimate(SF_UNKNOWN), "open",
                  sf_json_estimate((SfEstimate){INFINITY, 12, INFINITY}), "name",
                  sf_json_string("a\"\n\xff"), "list", json_pack("[ifb]", 1, 0.1, 1));
    g_autofree char *text = sf_json_text(tree);
    assert_string_equal(text, "{\n"
                              "  \"none\": null,\n"
                              "  \"open\": {\"value\": null, \"low\": 12, \"high\": null},\n"
                              "  \"name\": \"a\\\"\\n\uFFFD\",\n"
                              "  \"list\": [1, 0.1, true]\n"
                              "}\n");
}

TEST(parsing_names_the_line)
{
    GError *error = NULL;
    g_autoptr(json_t) marked = parse("\xEF\xBB\xBF{}", NULL);
    assert_true(json_is_object(marked));
    assert_null(parse("{\"a\": 1,\n\"a\": 2}", &error));
    assert_error(error, "in.json:2: duplicate object key");
    assert_null(parse("", &error));
    assert_error(error, "in.json: the file is empty");
    assert_null(parse("[\033]", &error));
    assert_lacks(error->message, "\033");
    assert_error(error, "in.json:1:");
}

TEST(getters_check_types_and_keep_defaults)
{
    GError *error = NULL;
    g_autoptr(json_t) object = parse("{\"i\": 5, \"r\": 2.5, \"big\": 5e9, \"no\": null}", NULL);
    double number = 7;
    assert_true(sf_json_get_number(object, "no", &number, NULL));
    assert_close(number, 7, 0);
    assert_true(sf_json_get_number(object, "i", &number, NULL));
    assert_close(number, 5, 0);
    int whole;
    assert_false(sf_json_get_int(object, "r", &whole, &error));
    assert_error(error, "r: expected a whole number, found 2.5");
    assert_false(sf_json_get_int(object, "big", &whole, &error));
    assert_error(error, "32 bits");
    const char *text;
    assert_false(sf_json_get_string(object, "i", &text, &error));
    assert_error(error, "i: expected a string, found 5");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_short),
        cmocka_unit_test(numbers_read_back_exactly),
        cmocka_unit_test(unknowns_and_bad_text_keep_their_keys),
        cmocka_unit_test(parsing_names_the_line),
        cmocka_unit_test(getters_check_types_and_keep_defaults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
