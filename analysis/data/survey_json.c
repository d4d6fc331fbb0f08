#include "data/result_parts.h"

static const SfField FIELDS[] = {
    {"budget_seconds", SF_FIELD_NUMBER, offsetof(SfSurvey, budget_s)},
    {0},
};

static void put_answer(SfJsonWriter *writer, const SfAnswer *answer)
{
    sf_json_begin_object(writer, NULL, SF_JSON_INLINE);
    sf_json_put_string(writer, "code", answer->code);
    sf_json_put_bool(writer, "answered", answer->answered);
    sf_json_put_estimate(writer, "value", answer->value);
    sf_json_put_number(writer, "n", answer->n);
    sf_json_begin_array(writer, "names", SF_JSON_INLINE);
    for (char **name = answer->names; name && *name; name++)
        sf_json_put_string(writer, NULL, *name);
    sf_json_end_array(writer);
    sf_json_put_string(writer, "message", answer->message);
    sf_json_end_object(writer);
}

void sf_json_put_survey(SfJsonWriter *writer, const SfSurvey *survey)
{
    if (!survey)
        return;
    sf_json_begin_object(writer, "survey", SF_JSON_LINES);
    sf_json_put_fields(writer, FIELDS, survey);
    sf_json_begin_array(writer, "summary", SF_JSON_LINES);
    for (guint i = 0; i < survey->answers->len; i++)
        put_answer(writer, &g_array_index(survey->answers, SfAnswer, i));
    sf_json_end_array(writer);
    sf_json_end_object(writer);
}

bool sf_json_get_survey(const json_t *document, SfSurvey **survey, GError **error)
{
    json_t *object = NULL;
    bool sound = sf_json_get_object(document, "survey", &object, error);
    if (!object)
        return sound;
    *survey = sf_survey_new();
    sound = sf_json_get_fields(object, FIELDS, *survey, error);
    if (!sound)
        g_prefix_error(error, "survey.");
    return sound;
}
