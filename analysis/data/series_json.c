#include "data/result_parts.h"

static const SfField FIELDS[] = {
    {"params", SF_FIELD_OBJECT, offsetof(SfSeries, params)},
    {"achieved", SF_FIELD_OBJECT, offsetof(SfSeries, achieved)},
    {"workload_version", SF_FIELD_STRING, offsetof(SfSeries, version)},
    {"unit", SF_FIELD_STRING, offsetof(SfSeries, unit)},
    {"unit_scale", SF_FIELD_NUMBER, offsetof(SfSeries, given.scale)},
    {"given_per_seconds", SF_FIELD_NUMBER, offsetof(SfSeries, given.period_s)},
    {"bulk", SF_FIELD_BOOL, offsetof(SfSeries, given.bulk)},
    {"placement", SF_FIELD_STRING, offsetof(SfSeries, placement)},
    {"role", SF_FIELD_STRING, offsetof(SfSeries, role)},
    {"timed_waits", SF_FIELD_BOOL, offsetof(SfSeries, timed_waits)},
    {"weak", SF_FIELD_BOOL, offsetof(SfSeries, weak)},
    {"timed", SF_FIELD_BOOL, offsetof(SfSeries, timed)},
    {"quota_limited", SF_FIELD_BOOL, offsetof(SfSeries, quota_limited)},
    {"long_windows", SF_FIELD_BOOL, offsetof(SfSeries, long_windows)},
    {"own_threads", SF_FIELD_BOOL, offsetof(SfSeries, own_threads)},
    {"in_guest", SF_FIELD_BOOL, offsetof(SfSeries, in_guest)},
    {"state_bound", SF_FIELD_BOOL, offsetof(SfSeries, state_bound)},
    {"shared_cpus", SF_FIELD_BOOL, offsetof(SfSeries, shared_cpus)},
    {"no_counters", SF_FIELD_STRING, offsetof(SfSeries, no_counters)},
    {0},
};

static const SfField METHOD_FIELDS[] = {
    {"usable_cpus", SF_FIELD_COUNT, offsetof(SfMethod, usable_cpus)},
    {"cores_used", SF_FIELD_COUNT, offsetof(SfMethod, cores_used)},
    {"sizes_given", SF_FIELD_BOOL, offsetof(SfMethod, sizes_given)},
    {"wanted_precision", SF_FIELD_AMOUNT, offsetof(SfMethod, wanted_precision)},
    {"wake_seconds", SF_FIELD_AMOUNT, offsetof(SfMethod, wake_s)},
    {"declared_steady", SF_FIELD_BOOL, offsetof(SfMethod, declared_steady)},
    {"audit_disturbed", SF_FIELD_BOOL, offsetof(SfMethod, audit_disturbed)},
    {"audit_skipped", SF_FIELD_BOOL, offsetof(SfMethod, audit_skipped)},
    {"unbroken_seconds", SF_FIELD_AMOUNT, offsetof(SfMethod, unbroken_s)},
    {"aged_ratio", SF_FIELD_AMOUNT, offsetof(SfMethod, aged_ratio)},
    {"least_change", SF_FIELD_AMOUNT, offsetof(SfMethod, least_change)},
    {"still_changing", SF_FIELD_BOOL, offsetof(SfMethod, still_changing)},
    {"age_seconds", SF_FIELD_AMOUNT, offsetof(SfMethod, age_s)},
    {"memory_grows", SF_FIELD_BOOL, offsetof(SfMethod, memory_grows)},
    {"lock_workers", SF_FIELD_COUNT, offsetof(SfMethod, lock_workers)},
    {"rests", SF_FIELD_AMOUNT, offsetof(SfMethod, rests)},
    {"extra_runs", SF_FIELD_AMOUNT, offsetof(SfMethod, extra_runs)},
    {0},
};

static void put_method(SfJsonWriter *writer, const SfMethod *method)
{
    if (!method->usable_cpus) {
        sf_json_put_null(writer, "method");
        return;
    }
    sf_json_begin_object(writer, "method", SF_JSON_LINES);
    sf_json_put_fields(writer, METHOD_FIELDS, method);
    sf_json_end_object(writer);
}

static bool read_method(const json_t *series, SfMethod *method, GError **error)
{
    json_t *object = NULL;
    if (!sf_json_get_object(series, "method", &object, error))
        return false;
    if (!object || sf_json_get_fields(object, METHOD_FIELDS, method, error))
        return true;
    g_prefix_error(error, "method.");
    return false;
}

static void put_note(SfJsonWriter *writer, double n, const char *key, const char *text)
{
    sf_json_begin_object(writer, NULL, SF_JSON_INLINE);
    sf_json_put_number(writer, "n", n);
    sf_json_put_string(writer, key, text);
    sf_json_end_object(writer);
}

static void put_one(SfJsonWriter *writer, const SfSeries *series)
{
    sf_json_begin_object(writer, NULL, SF_JSON_LINES);
    sf_json_put_string(writer, "name", series->name);
    sf_json_put_fields(writer, FIELDS, series);
    put_method(writer, &series->method);
    sf_json_put_analysis(writer, series);

    sf_json_begin_array(writer, "boundaries", SF_JSON_LINES);
    for (guint i = 0; i < series->boundaries->len; i++) {
        const SfBoundary *boundary = &g_array_index(series->boundaries, SfBoundary, i);
        put_note(writer, boundary->n, "kind", boundary->kind);
    }
    sf_json_end_array(writer);

    sf_json_begin_array(writer, "failures", SF_JSON_LINES);
    for (guint i = 0; i < series->failures->len; i++) {
        const SfFailure *failure = &g_array_index(series->failures, SfFailure, i);
        put_note(writer, failure->n, "message", failure->message);
    }
    sf_json_end_array(writer);

    sf_json_put_points(writer, series);
    sf_json_end_object(writer);
}

void sf_json_put_series(SfJsonWriter *writer, const SfResult *result, SfDrain drain)
{
    sf_json_begin_array(writer, "series", SF_JSON_LINES);
    for (guint i = 0; i < result->series->len; i++) {
        put_one(writer, sf_series_at(result, i));
        sf_drain_if_long(writer->text, drain);
    }
    sf_json_end_array(writer);
}

static bool read_boundary(const json_t *object, void *series, GError **error)
{
    double size;
    int n = 0;
    const char *kind;
    if (!sf_json_need_positive(object, "n", &size, error) ||
        !sf_json_get_int(object, "n", &n, error) ||
        !sf_json_need_string(object, "kind", &kind, error))
        return false;
    sf_series_add_boundary(series, n, kind);
    return true;
}

static bool read_failure(const json_t *object, void *series, GError **error)
{
    double n;
    const char *message;
    if (!sf_json_need_positive(object, "n", &n, error) ||
        !sf_json_need_string(object, "message", &message, error))
        return false;
    sf_series_fail(series, n, message);
    return true;
}

static bool need_array(const json_t *object, const char *key, GError **error)
{
    const json_t *found = json_object_get(object, key);
    return json_is_array(found) || sf_json_mismatch(key, "an array", found, error);
}

/* Failures come before points, because adding one removes the point of its size. */
static bool read_one(const json_t *object, void *result, GError **error)
{
    const char *name;
    if (!sf_json_need_string(object, "name", &name, error))
        return false;
    SfSeries *series = sf_result_add_series(result, name);
    return sf_json_get_fields(object, FIELDS, series, error) &&
           read_method(object, &series->method, error) &&
           sf_json_read_each(object, "boundaries", read_boundary, series, error) &&
           sf_json_read_each(object, "failures", read_failure, series, error) &&
           need_array(object, "points", error) && sf_json_get_points(object, series, error);
}

bool sf_json_get_series(const json_t *document, SfResult *result, GError **error)
{
    return need_array(document, "series", error) &&
           sf_json_read_each(document, "series", read_one, result, error);
}
