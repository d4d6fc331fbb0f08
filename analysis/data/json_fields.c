#include "data/json_fields.h"

static void put_field(SfJsonWriter *writer, const SfField *field, const void *member)
{
    switch (field->type) {
    case SF_FIELD_STRING:
        sf_json_put_string(writer, field->key, *(char *const *)member);
        break;
    case SF_FIELD_BOOL:
        sf_json_put_bool(writer, field->key, *(const bool *)member);
        break;
    case SF_FIELD_OBJECT:
        sf_json_put_tree(writer, field->key, *(json_t *const *)member);
        break;
    case SF_FIELD_NUMBER:
        sf_json_put_number(writer, field->key, *(const double *)member);
        break;
    case SF_FIELD_AMOUNT:
    case SF_FIELD_COUNT: {
        double value =
            field->type == SF_FIELD_COUNT ? *(const int *)member : *(const double *)member;
        sf_json_put_number(writer, field->key, value > 0 ? value : (double)NAN);
        break;
    }
    }
}

void sf_json_put_fields(SfJsonWriter *writer, const SfField *fields, const void *record)
{
    for (const SfField *field = fields; field->key; field++)
        put_field(writer, field, (const char *)record + field->offset);
}

static bool copy_string(const json_t *object, const char *key, char **member, GError **error)
{
    const char *text = NULL;
    if (!sf_json_get_string(object, key, &text, error))
        return false;
    if (text) {
        g_free(*member);
        *member = g_strdup(text);
    }
    return true;
}

static bool share_object(const json_t *object, const char *key, json_t **member, GError **error)
{
    json_t *found = NULL;
    if (!sf_json_get_object(object, key, &found, error))
        return false;
    if (found) {
        json_decref(*member);
        *member = json_incref(found);
    }
    return true;
}

static bool is_not_negative(const json_t *object, const char *key, GError **error)
{
    const json_t *found = json_object_get(object, key);
    return json_number_value(found) >= 0 || sf_json_mismatch(key, "0 or more", found, error);
}

static bool get_field(const json_t *object, const SfField *field, void *member, GError **error)
{
    const char *key = field->key;
    switch (field->type) {
    case SF_FIELD_STRING:
        return copy_string(object, key, member, error);
    case SF_FIELD_BOOL:
        return sf_json_get_bool(object, key, member, error);
    case SF_FIELD_OBJECT:
        return share_object(object, key, member, error);
    case SF_FIELD_COUNT:
        return is_not_negative(object, key, error) && sf_json_get_int(object, key, member, error);
    default:
        return is_not_negative(object, key, error) &&
               sf_json_get_number(object, key, member, error);
    }
}

bool sf_json_get_fields(const json_t *object, const SfField *fields, void *record, GError **error)
{
    for (const SfField *field = fields; field->key; field++)
        if (!get_field(object, field, (char *)record + field->offset, error))
            return false;
    return true;
}

bool sf_json_need_positive(const json_t *object, const char *key, double *value, GError **error)
{
    const json_t *found = json_object_get(object, key);
    *value = json_number_value(found);
    return *value > 0 || sf_json_mismatch(key, "a number above 0", found, error);
}

bool sf_json_need_string(const json_t *object, const char *key, const char **value, GError **error)
{
    const json_t *found = json_object_get(object, key);
    *value = json_string_value(found);
    return *value || sf_json_mismatch(key, "a string", found, error);
}
