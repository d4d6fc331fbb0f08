/* tests/fixtures/v1 holds files that version 1 really wrote. They must never be changed. */
#include "data/result_json.h"
#include "support/program.h"

#define FIXTURES SOURCE_DIR "/tests/fixtures/v1/"

static const char *const NAMES[] = {"run", "compare", "exec", "survey", "demo", "table"};

static bool is_among(const char *words, const char *key)
{
    g_auto(GStrv) list = g_strsplit(words, " ", -1);
    return g_strv_contains((const char *const *)list, key);
}

/* What the analysis works out again, and a later release may work out better. */
static bool is_derived(const char *parent, const json_t *object, const char *key)
{
    static const char *const derived[][2] = {
        {"series", "conclusion best_n saturation_n plateau_n capacity_n fit steps regimes "
                   "predictions sizing findings states"},
        {"points", "throughput speedup efficiency serial_fraction imbalance fairness latency "
                   "explanation"},
        {"survey", "summary"},
        {"core_to_core", "distances"},
        {"pairs", "latency_ns"},
    };
    if (g_str_equal(parent, "trials"))
        return g_str_equal(key, "throughput") && json_object_get(object, "seconds");
    /* The points of a verdict or of a lesson's prediction have no trials, and are kept. */
    if (g_str_equal(parent, "points") && !json_object_get(object, "trials"))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(derived); i++)
        if (g_str_equal(parent, derived[i][0]))
            return is_among(derived[i][1], key);
    return false;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void assert_kept(const char *name, json_t *before, json_t *after)
{
    if (!after || json_array_size(before) != json_array_size(after))
        fail_msg("%s was lost", name);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (before, key, value)
        if (!is_derived(name, before, key))
            assert_kept(key, value, json_object_get(after, key));
    for (size_t i = 0; i < json_array_size(before); i++)
        assert_kept(name, json_array_get(before, i), json_array_get(after, i));
    bool same = json_is_number(before)
                    ? json_is_number(after) && json_number_value(before) == json_number_value(after)
                    : json_is_object(before) || json_is_array(before) || json_equal(before, after);
    if (!same)
        fail_msg("%s was changed", name);
}

static json_t *load(const char *name, size_t flags)
{
    g_autofree char *path = g_strconcat(FIXTURES, name, ".json", NULL);
    json_t *document = json_load_file(path, flags, NULL);
    assert_true(json_array_size(json_at(document, "series.0.points.0.trials")) > 0);
    return document;
}

TEST(version_1_files_open_whole)
{
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        g_autoptr(json_t) saved = load(NAMES[i], 0);
        assert_kept("", saved,
                    expect(0, "scalefit fit " FIXTURES "%s.json --json", NAMES[i])->json);
        assert_contains(expect(0, "scalefit report " FIXTURES "%s.json -o -", NAMES[i])->out,
                        "<svg");
    }
}

/* Gives measured numbers all their digits at any scale, and texts what is hard to escape. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static void scramble(const char *name, json_t *value, GRand *dice)
{
    const char *key = NULL;
    json_t *inner = NULL;
    json_object_foreach (value, key, inner)
        scramble(key, inner, dice);
    for (size_t i = 0; i < json_array_size(value); i++)
        scramble(name, json_array_get(value, i), dice);
    if (json_is_real(value) &&
        is_among("operations seconds workers throughput off_cpu_seconds longest_wait_ns visits_ns "
                 "elapsed_seconds budget_seconds hold_ns value low high",
                 name))
        json_real_set(value, pow(10, g_rand_double_range(dice, -9, 15)));
    if (json_is_string(value) &&
        is_among("command message conclusion notes title unit brand", name)) {
        g_autoptr(GString) text = g_string_new("\"\\");
        for (int i = 0; i < 8; i++)
            g_string_append_unichar(text, g_rand_int_range(dice, 1, i % 2 ? 0x80 : 0xD800));
        json_string_set(value, g_string_append(text, "\xF0\x9F\x94\x92")->str);
    }
}

TEST(reading_then_writing_changes_no_value)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(7);
    for (size_t i = 0; i < 5 * G_N_ELEMENTS(NAMES); i++) {
        g_autoptr(json_t) before = load(NAMES[i % G_N_ELEMENTS(NAMES)], JSON_DECODE_INT_AS_REAL);
        scramble("", before, dice);
        g_autofree char *given = json_dumps(before, 0);
        g_autoptr(SfResult) result = sf_result_from_text(given, strlen(given), "f", NULL);
        assert_non_null(result);
        g_autofree char *written = sf_result_to_text(result);
        g_autoptr(json_t) after = json_loads(written, 0, NULL);
        assert_kept("", before, after);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_1_files_open_whole),
        cmocka_unit_test(reading_then_writing_changes_no_value),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
