#include "data/json.h"

#include <limits.h>

json_t *sf_json_number(double value)
{
    if (!isfinite(value))
        return json_null();
    bool whole = value == floor(value) && fabs(value) <= 0x1p53;
    return whole ? json_integer((json_int_t)value) : json_real(value);
}

bool sf_json_estimate_is_null(SfEstimate estimate)
{
    return !isfinite(estimate.value) && !isfinite(estimate.low) && !isfinite(estimate.high);
}

json_t *sf_json_estimate(SfEstimate estimate)
{
    if (sf_json_estimate_is_null(estimate))
        return json_null();
    return json_pack("{so so so}", "value", sf_json_number(estimate.value), "low",
                     sf_json_number(estimate.low), "high", sf_json_number(estimate.high));
}

json_t *sf_json_string(const char *text)
{
    if (!text)
        return json_null();
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

static char *describe(const json_t *value)
{
    if (!value)
        return g_strdup("nothing");
    if (json_is_object(value))
        return g_strdup("an object");
    if (json_is_array(value))
        return g_strdup("an array");
    if (json_is_string(value))
        return g_strdup("a string");
    return g_strchomp(sf_json_text(value));
}

bool sf_json_mismatch(const char *place, const char *wanted, const json_t *found, GError **error)
{
    g_autofree char *description = describe(found);
    return sf_fail(error, "%s: expected %s, found %s", place, wanted, description);
}

/* NULL for null too. */
static json_t *member_of(const json_t *object, const char *key)
{
    json_t *member = json_object_get(object, key);
    return json_is_null(member) ? NULL : member;
}

bool sf_json_get_number(const json_t *object, const char *key, double *value, GError **error)
{
    const json_t *member = member_of(object, key);
    if (!json_is_number(member))
        return !member || sf_json_mismatch(key, "a number", member, error);
    *value = json_number_value(member);
    return true;
}

bool sf_json_get_int(const json_t *object, const char *key, int *value, GError **error)
{
    const json_t *member = member_of(object, key);
    double number = json_number_value(member);
    if (!json_is_number(member) || number != floor(number))
        return !member || sf_json_mismatch(key, "a whole number", member, error);
    if (fabs(number) > INT_MAX)
        return sf_json_mismatch(key, "a number that fits in 32 bits", member, error);
    *value = (int)number;
    return true;
}

bool sf_json_get_bool(const json_t *object, const char *key, bool *value, GError **error)
{
    const json_t *member = member_of(object, key);
    if (!json_is_boolean(member))
        return !member || sf_json_mismatch(key, "true or false", member, error);
    *value = json_is_true(member);
    return true;
}

bool sf_json_get_string(const json_t *object, const char *key, const char **value, GError **error)
{
    const json_t *member = member_of(object, key);
    if (!json_is_string(member))
        return !member || sf_json_mismatch(key, "a string", member, error);
    *value = json_string_value(member);
    return true;
}

bool sf_json_get_array(const json_t *object, const char *key, json_t **value, GError **error)
{
    json_t *member = member_of(object, key);
    if (!json_is_array(member))
        return !member || sf_json_mismatch(key, "an array", member, error);
    *value = member;
    return true;
}

bool sf_json_get_object(const json_t *object, const char *key, json_t **value, GError **error)
{
    json_t *member = member_of(object, key);
    if (!json_is_object(member))
        return !member || sf_json_mismatch(key, "an object", member, error);
    *value = member;
    return true;
}

bool sf_json_read_each(const json_t *object, const char *key, SfJsonItemReader read, void *target,
                       GError **error)
{
    json_t *array = NULL;
    if (!sf_json_get_array(object, key, &array, error))
        return false;
    size_t index;
    const json_t *item;
    json_array_foreach (array, index, item) {
        bool is_object = json_is_object(item);
        if (is_object ? read(item, target, error) : sf_json_mismatch("", "an object", item, error))
            continue;
        g_prefix_error(error, "%s[%zu]%s", key, index, is_object ? "." : "");
        return false;
    }
    return true;
}
