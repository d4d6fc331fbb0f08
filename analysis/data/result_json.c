#include "data/result_json.h"

#include "data/result_parts.h"

static const SfField RUN_FIELDS[] = {
    {"scalefit_version", SF_FIELD_STRING, offsetof(SfResult, scalefit_version)},
    {"command", SF_FIELD_STRING, offsetof(SfResult, command)},
    {"started", SF_FIELD_STRING, offsetof(SfResult, started)},
    {"read_as", SF_FIELD_STRING, offsetof(SfResult, read_as)},
    {"seed", SF_FIELD_NUMBER, offsetof(SfResult, seed)},
    {"elapsed_seconds", SF_FIELD_NUMBER, offsetof(SfResult, elapsed_s)},
    {"interrupted", SF_FIELD_BOOL, offsetof(SfResult, interrupted)},
    {0},
};

static const SfField PLAN_FIELDS[] = {
    {"estimated_seconds", SF_FIELD_NUMBER, offsetof(SfResult, estimated_s)},
    {0},
};

static const SfField DEMO_FIELDS[] = {
    {"demo", SF_FIELD_OBJECT, offsetof(SfResult, demo)},
    {0},
};

char *sf_result_to_text(const SfResult *result)
{
    return sf_result_drain_text(result, NULL);
}

char *sf_result_drain_text(const SfResult *result, SfDrain drain)
{
    SfJsonWriter writer = sf_json_writer();
    sf_json_begin_object(&writer, NULL, SF_JSON_LINES);
    sf_json_put_string(&writer, "format", SF_RESULT_FORMAT);
    sf_json_put_number(&writer, "version", SF_RESULT_VERSION);
    sf_json_put_fields(&writer, RUN_FIELDS, result);
    if (!isnan(result->estimated_s))
        sf_json_put_fields(&writer, PLAN_FIELDS, result);
    if (result->demo)
        sf_json_put_fields(&writer, DEMO_FIELDS, result);
    sf_json_put_comparison(&writer, result->comparison);
    sf_json_put_survey(&writer, result->survey);
    sf_json_put_machine(&writer, result->machine);
    sf_json_put_series(&writer, result, drain);
    sf_json_end_object(&writer);
    return sf_json_finish(&writer);
}

static bool check_format(const json_t *document, GError **error)
{
    if (g_strcmp0(json_string_value(json_object_get(document, "format")), SF_RESULT_FORMAT) != 0)
        return sf_fail(error, "not a scalefit result: it lacks \"format\": \"%s\"",
                       SF_RESULT_FORMAT);
    int version = 0;
    if (!sf_json_get_int(document, "version", &version, error))
        return false;
    if (version > SF_RESULT_VERSION)
        return sf_fail(error, "format version %d needs a newer scalefit; this one reads up to %d",
                       version, SF_RESULT_VERSION);
    return version >= 1 ||
           sf_json_mismatch("version", "1 or more", json_object_get(document, "version"), error);
}

SfResult *sf_result_from_json(const json_t *document, const char *name, GError **error)
{
    g_autoptr(SfResult) result = sf_result_new();
    if (check_format(document, error) && sf_json_get_fields(document, RUN_FIELDS, result, error) &&
        sf_json_get_fields(document, PLAN_FIELDS, result, error) &&
        sf_json_get_fields(document, DEMO_FIELDS, result, error) &&
        sf_json_get_survey(document, &result->survey, error) &&
        sf_json_get_machine(document, &result->machine, error) &&
        sf_json_get_series(document, result, error) &&
        sf_json_get_comparison(document, result, error))
        return g_steal_pointer(&result);
    g_prefix_error(error, "%s: ", name);
    return NULL;
}
