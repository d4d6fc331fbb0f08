#include "measure/workload/params.h"

#include "base/names.h"
#include "base/parse.h"
#include "data/json.h"

#include <math.h>
#include <scalefit/lock.h>

static const double LONGEST_S = 3600;

static bool parse_nanoseconds(const char *text, double *ns, GError **error)
{
    double seconds = 0;
    if (!sf_parse_duration(text, &seconds, error))
        return false;
    *ns = round(seconds * 1e12) / 1e3;
    return seconds <= LONGEST_S || sf_fail(error, "'%s' is longer than an hour", text);
}

static bool parse_value(enum scalefit_type type, struct scalefit_value *value, GError **error)
{
    uint64_t count = 0;
    switch (type) {
    case SCALEFIT_COUNT:
        if (!sf_parse_count(value->text, 0, UINT64_C(1) << 53, &count, error))
            return false;
        value->number = (double)count;
        return true;
    case SCALEFIT_NUMBER:
        return sf_parse_number(value->text, &value->number, error);
    case SCALEFIT_FRACTION:
        return sf_parse_fraction(value->text, &value->number, error);
    case SCALEFIT_BYTES:
        return sf_parse_bytes(value->text, &value->number, error);
    case SCALEFIT_DURATION:
    case SCALEFIT_WORK:
        return parse_nanoseconds(value->text, &value->number, error);
    case SCALEFIT_TEXT:
    case SCALEFIT_LOCK_NAME:
        return true;
    }
    return sf_fail(error, "its type is unknown to this scalefit");
}

struct scalefit_value *sf_params_resolve(const struct scalefit_param *params, const SfSpec *spec,
                                         double steps_per_ns, GError **error)
{
    size_t count = 0;
    while (params && params[count].name)
        count++;
    g_autofree const char **names = g_new0(const char *, count + 1);
    for (size_t i = 0; i < count; i++)
        names[i] = params[i].name;
    for (guint i = 0; i < spec->keys->len; i++)
        if (sf_name_index("key", g_ptr_array_index(spec->keys, i), names, error) < 0)
            return NULL;

    g_autofree struct scalefit_value *values = g_new0(struct scalefit_value, count + 1);
    for (size_t i = 0; i < count; i++) {
        struct scalefit_value *value = &values[i];
        const char *given = sf_spec_get(spec, names[i]);
        value->text = given ? given : params[i].preset;
        if (!(value->text || sf_fail(error, "it needs a value")) ||
            !parse_value(params[i].type, value, error)) {
            g_prefix_error(error, "%s: ", names[i]);
            return NULL;
        }
        if (params[i].type == SCALEFIT_WORK && value->number > 0)
            value->steps = (uint64_t)fmax(1, round(value->number * steps_per_ns));
    }
    return g_steal_pointer(&values);
}

json_t *sf_params_describe(const struct scalefit_param *params, const struct scalefit_value *values,
                           const char *lock_name)
{
    json_t *settings = json_object();
    json_t *steps = json_object();
    for (size_t i = 0; params && params[i].name; i++) {
        enum scalefit_type type = params[i].type;
        bool timed = type == SCALEFIT_DURATION || type == SCALEFIT_WORK;
        g_autofree char *key = g_strconcat(params[i].name, timed ? "_ns" : "", NULL);
        const char *text = type == SCALEFIT_LOCK_NAME && lock_name ? lock_name : values[i].text;
        bool textual = type == SCALEFIT_TEXT || type == SCALEFIT_LOCK_NAME;
        json_object_set_new(settings, key,
                            textual ? sf_json_string(text) : sf_json_number(values[i].number));
        if (type == SCALEFIT_WORK)
            json_object_set_new(steps, key, json_integer((json_int_t)values[i].steps));
    }
    return json_pack("{s:o, s:o}", "params", settings, "steps", steps);
}
