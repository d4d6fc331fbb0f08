#include "base/names.h"
#include "data/result_parts.h"

static void put_changes(SfJsonWriter *writer, const SfComparison *comparison)
{
    sf_json_begin_array(writer, "scenarios", SF_JSON_LINES);
    for (guint i = 0; i < comparison->scenarios->len; i++) {
        const SfScenario *scenario = &g_array_index(comparison->scenarios, SfScenario, i);
        sf_json_begin_object(writer, NULL, SF_JSON_INLINE);
        sf_json_put_string(writer, "name", scenario->name);
        sf_json_put_number(writer, "threshold", scenario->threshold);
        sf_json_end_object(writer);
    }
    sf_json_end_array(writer);
    sf_json_begin_array(writer, "points", SF_JSON_LINES);
    for (guint i = 0; i < comparison->changes->len; i++) {
        const SfChange *change = &g_array_index(comparison->changes, SfChange, i);
        sf_json_begin_object(writer, NULL, SF_JSON_INLINE);
        sf_json_put_number(writer, "scenario", change->scenario);
        sf_json_put_number(writer, "n", change->n);
        sf_json_put_estimate(writer, "change", change->change);
        sf_json_put_string(writer, "verdict", sf_verdict_names[change->verdict]);
        sf_json_put_bool(writer, "improved", change->improved);
        sf_json_end_object(writer);
    }
    sf_json_end_array(writer);
}

void sf_json_put_comparison(SfJsonWriter *writer, const SfComparison *comparison)
{
    if (!comparison)
        return;
    sf_json_put_string(writer, "verdict", sf_verdict_names[comparison->verdict]);
    sf_json_put_string(writer, "conclusion", comparison->conclusion);
    put_changes(writer, comparison);
    sf_json_begin_array(writer, "checks", SF_JSON_LINES);
    for (guint i = 0; i < comparison->checks->len; i++) {
        const SfCheck *check = &g_array_index(comparison->checks, SfCheck, i);
        sf_json_begin_object(writer, NULL, SF_JSON_INLINE);
        sf_json_put_string(writer, "name", check->name);
        sf_json_put_string(writer, "verdict", sf_verdict_names[check->verdict]);
        sf_json_put_string(writer, "message", check->message);
        sf_json_end_object(writer);
    }
    sf_json_end_array(writer);
    sf_json_begin_array(writer, "notes", SF_JSON_LINES);
    for (guint i = 0; i < comparison->notes->len; i++)
        sf_json_put_string(writer, NULL, comparison->notes->pdata[i]);
    sf_json_end_array(writer);
}

static bool read_verdict(const json_t *object, SfVerdict *verdict, GError **error)
{
    const char *name = NULL;
    int index = sf_json_need_string(object, "verdict", &name, error)
                    ? sf_name_index("verdict", name, sf_verdict_names, error)
                    : -1;
    *verdict = (SfVerdict)MAX(index, 0);
    return index >= 0;
}

static bool read_scenario(const json_t *object, void *target, GError **error)
{
    SfResult *result = target;
    const char *name = NULL;
    double threshold = 0;
    if (!sf_json_get_string(object, "name", &name, error) ||
        !sf_json_get_number(object, "threshold", &threshold, error))
        return false;
    if (2 * result->comparison->scenarios->len + 2 > result->series->len)
        return sf_fail(error, "name: each scenario needs two series");
    sf_comparison_add_scenario(result->comparison, name, threshold);
    return true;
}

static bool read_change(const json_t *object, void *target, GError **error)
{
    SfComparison *comparison = target;
    SfChange change = {.change = SF_UNKNOWN};
    json_t *estimate = NULL;
    if (!sf_json_get_int(object, "scenario", &change.scenario, error) ||
        !sf_json_need_positive(object, "n", &change.n, error) ||
        !sf_json_get_object(object, "change", &estimate, error) ||
        !sf_json_get_number(estimate, "value", &change.change.value, error) ||
        !sf_json_get_number(estimate, "low", &change.change.low, error) ||
        !sf_json_get_number(estimate, "high", &change.change.high, error) ||
        !read_verdict(object, &change.verdict, error) ||
        !sf_json_get_bool(object, "improved", &change.improved, error))
        return false;
    if ((guint)change.scenario >= comparison->scenarios->len)
        return sf_fail(error, "scenario: there is no scenario %d", change.scenario);
    g_array_append_val(comparison->changes, change);
    return true;
}

static bool read_check(const json_t *object, void *comparison, GError **error)
{
    const char *name = NULL;
    const char *message = NULL;
    SfVerdict verdict = SF_PASS;
    if (!sf_json_need_string(object, "name", &name, error) ||
        !sf_json_need_string(object, "message", &message, error) ||
        !read_verdict(object, &verdict, error))
        return false;
    sf_comparison_add_check(comparison, verdict, name, "%s", message);
    return true;
}

bool sf_json_get_comparison(const json_t *document, SfResult *result, GError **error)
{
    if (!json_object_get(document, "verdict"))
        return true;
    SfComparison *comparison = result->comparison = sf_comparison_new();
    const char *conclusion = NULL;
    json_t *notes = NULL;
    if (!read_verdict(document, &comparison->verdict, error) ||
        !sf_json_need_string(document, "conclusion", &conclusion, error) ||
        !sf_json_read_each(document, "scenarios", read_scenario, result, error) ||
        !sf_json_read_each(document, "points", read_change, comparison, error) ||
        !sf_json_read_each(document, "checks", read_check, comparison, error) ||
        !sf_json_get_array(document, "notes", &notes, error))
        return false;
    comparison->conclusion = g_strdup(conclusion);
    for (size_t i = 0; i < json_array_size(notes); i++) {
        const json_t *note = json_array_get(notes, i);
        if (!json_is_string(note))
            return sf_json_mismatch("notes", "text", note, error);
        g_ptr_array_add(comparison->notes, g_strdup(json_string_value(note)));
    }
    return true;
}
