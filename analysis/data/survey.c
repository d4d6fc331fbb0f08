#include "data/survey.h"

static void clear_answer(void *item)
{
    SfAnswer *answer = item;
    g_free(answer->code);
    g_free(answer->label);
    g_free(answer->message);
    g_strfreev(answer->names);
}

SfSurvey *sf_survey_new(void)
{
    SfSurvey *survey = g_new(SfSurvey, 1);
    *survey = (SfSurvey){NAN, g_array_new(FALSE, FALSE, sizeof(SfAnswer))};
    g_array_set_clear_func(survey->answers, clear_answer);
    return survey;
}

void sf_survey_free(SfSurvey *survey)
{
    if (!survey)
        return;
    g_array_unref(survey->answers);
    g_free(survey);
}

SfAnswer *sf_survey_add(SfSurvey *survey, const char *code, const char *label, const char *format,
                        ...)
{
    SfAnswer answer = {
        .code = g_strdup(code), .label = g_strdup(label), .value = SF_UNKNOWN, .n = NAN};
    va_list arguments;
    va_start(arguments, format);
    answer.message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_array_append_val(survey->answers, answer);
    return &g_array_index(survey->answers, SfAnswer, survey->answers->len - 1);
}
