#include "data/json.h"
#include "lesson/wording.h"

static json_t *series_index(const SfResult *result, const SfSeries *series)
{
    guint index = 0;
    return g_ptr_array_find(result->series, series, &index) ? json_integer(index) : json_null();
}

static json_t *curve_json(const SfClaim *claim)
{
    json_t *points = json_array();
    for (guint i = 0; claim->law && i < claim->series->points->len; i++) {
        double n = sf_point_at(claim->series, i)->n;
        json_array_append_new(points, json_pack("{s:o, s:o}", "n", sf_json_number(n), "speedup",
                                                sf_json_number(sf_claim_speedup(claim, n))));
    }
    return points;
}

static json_t *claim_json(const SfClaim *claim, const SfResult *result)
{
    json_t *object = json_object();
    json_object_set_new(object, "series", series_index(result, claim->series));
    json_object_set_new(object, "remedy", json_boolean(claim->remedy));
    json_object_set_new(object, "expectation", sf_json_string(claim->expectation));
    json_object_set_new(object, "forecast", sf_json_string(claim->forecast));
    json_object_set_new(object, "peak_n", sf_json_estimate(claim->peak_n));
    json_object_set_new(object, "points", curve_json(claim));
    json_object_set_new(object, "outcome", json_string(sf_outcome_words(claim->outcome).code));
    json_object_set_new(object, "message", sf_json_string(claim->message));
    return object;
}

json_t *sf_lesson_json(const SfLesson *lesson, const SfResult *result)
{
    const char *const texts[][2] = {
        {"name", lesson->name},
        {"title", lesson->title},
        {"question", lesson->question},
        {"reasoning", lesson->reasoning},
        {"explanation", lesson->explanation},
        {"remedy", lesson->remedy},
    };
    json_t *object = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        json_object_set_new(object, texts[i][0], sf_json_string(texts[i][1]));
    json_object_set_new(object, "elapsed_seconds", sf_json_number(lesson->elapsed_s));
    json_object_set_new(object, "confirmed",
                        json_boolean(sf_lesson_tally(lesson, false).confirmed));
    json_object_set_new(object, "remedy_confirmed",
                        json_boolean(sf_lesson_tally(lesson, true).confirmed));
    json_t *claims = json_array();
    for (guint i = 0; i < lesson->claims->len; i++)
        json_array_append_new(claims, claim_json(sf_claim_at(lesson, i), result));
    json_object_set_new(object, "predictions", claims);
    return object;
}
