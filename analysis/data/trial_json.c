#include "base/format.h"
#include "base/names.h"
#include "data/result_parts.h"

#include <float.h>

/* From SF_PREEMPTED on. */
static const char *const DISTURBANCES[] = {"preempted", "stolen", NULL};

/* The number with the fewest decimals that reads back as this float. */
static double shortest_for_float(float value)
{
    double scale = 1;
    for (int decimals = 0; decimals <= FLT_DECIMAL_DIG; decimals++) {
        double rounded = rint(value * scale) / scale;
        if ((float)rounded == value)
            return rounded;
        scale *= 10;
    }
    return value;
}

/* As from another tool, which tells no more than the work and its time. */
static bool is_bare(const SfTrial *trial)
{
    return trial->user_s + trial->system_s + trial->stall_s == 0 && trial->round == SF_UNPAIRED &&
           trial->block == SF_UNPAIRED && isnan(trial->latency_ns) &&
           trial->disturbance == SF_UNDISTURBED && !trial->workers;
}

static void put_index(SfJsonWriter *writer, const char *key, int32_t index)
{
    sf_json_put_number(writer, key, index == SF_UNPAIRED ? (double)NAN : (double)index);
}

static void put_window(SfJsonWriter *writer, const SfTrial *trial, double n)
{
    put_index(writer, "round", trial->round);
    put_index(writer, "block", trial->block);
    sf_json_put_number(writer, "latency_ns", shortest_for_float(trial->latency_ns));
    sf_json_put_string(writer, "disturbance",
                       trial->disturbance == SF_UNDISTURBED
                           ? NULL
                           : DISTURBANCES[trial->disturbance - SF_PREEMPTED]);
    if (trial->user_s + trial->system_s > 0) {
        sf_json_put_number(writer, "user_seconds", shortest_for_float(trial->user_s));
        sf_json_put_number(writer, "system_seconds", shortest_for_float(trial->system_s));
    }
    if (trial->stall_s > 0)
        sf_json_put_number(writer, "stall_seconds", shortest_for_float(trial->stall_s));
    if (!trial->workers) {
        sf_json_put_null(writer, "workers");
        return;
    }
    sf_json_begin_array(writer, "workers", SF_JSON_INLINE);
    for (size_t i = 0; i < (size_t)n; i++)
        sf_json_put_number(writer, NULL, trial->workers[i]);
    sf_json_end_array(writer);
}

static void put_list(SfJsonWriter *writer, const char *key, const GArray *trials, double n)
{
    sf_json_begin_array(writer, key, SF_JSON_LINES);
    for (guint i = 0; i < trials->len; i++) {
        const SfTrial *trial = &g_array_index(trials, SfTrial, i);
        sf_json_begin_object(writer, NULL, SF_JSON_INLINE);
        sf_json_put_number(writer, "throughput", trial->operations / trial->seconds);
        if (!is_bare(trial) || trial->seconds != 1) {
            sf_json_put_number(writer, "operations", trial->operations);
            sf_json_put_number(writer, "seconds", trial->seconds);
        }
        if (!is_bare(trial))
            put_window(writer, trial, n);
        sf_json_end_object(writer);
    }
    sf_json_end_array(writer);
}

void sf_json_put_trials(SfJsonWriter *writer, const SfPoint *point)
{
    put_list(writer, "trials", point->trials, point->n);
    if (point->controls)
        put_list(writer, "control_trials", point->controls, point->n);
}

static bool is_count(const json_t *value)
{
    return json_is_number(value) && json_number_value(value) >= 0;
}

bool sf_json_get_per_worker(const json_t *object, const char *key, double n, json_t **array,
                            GError **error)
{
    if (!sf_json_get_array(object, key, array, error))
        return false;
    if (*array && (double)json_array_size(*array) != n)
        return sf_fail(error, "%s: expected one for each of %s workers, found %zu", key,
                       sf_size(n).text, json_array_size(*array));
    size_t index;
    const json_t *item;
    json_array_foreach (*array, index, item)
        if (!is_count(item))
            return sf_json_mismatch(key, "numbers of 0 or more", item, error);
    return true;
}

/* "throughput" is for readers' convenience, unless it is all there is. */
static bool read_rate(const json_t *object, SfTrial *trial, GError **error)
{
    bool timed = json_object_get(object, "operations") || json_object_get(object, "seconds");
    const char *key = timed ? "operations" : "throughput";
    const json_t *count = json_object_get(object, key);
    if (!is_count(count))
        return sf_json_mismatch(key, "a number of 0 or more", count, error);
    trial->operations = json_number_value(count);
    if (timed && !sf_json_need_positive(object, "seconds", &trial->seconds, error))
        return false;
    return isfinite(trial->operations / trial->seconds) ||
           sf_fail(error, "seconds: too short for so many operations");
}

static bool read_index(const json_t *object, const char *key, int32_t *index, GError **error)
{
    const SfField field[] = {{key, SF_FIELD_COUNT, 0}, {0}};
    return sf_json_get_fields(object, field, index, error);
}

static bool read_float(const json_t *object, const char *key, const char *wanted, float *member,
                       GError **error)
{
    double value = *member;
    if (!sf_json_get_number(object, key, &value, error))
        return false;
    if (value < 0 || value > FLT_MAX)
        return sf_json_mismatch(key, wanted, json_object_get(object, key), error);
    *member = (float)value;
    return true;
}

static bool read_disturbance(const json_t *object, SfTrial *trial, GError **error)
{
    const char *name = NULL;
    if (!sf_json_get_string(object, "disturbance", &name, error))
        return false;
    if (!name)
        return true;
    g_autofree char *shown = g_strescape(name, NULL);
    int index = sf_name_index("kind", shown, DISTURBANCES, error);
    if (index < 0) {
        g_prefix_error(error, "disturbance: ");
        return false;
    }
    trial->disturbance = (SfDisturbance)(SF_PREEMPTED + index);
    return true;
}

static bool read_workers(const json_t *object, double n, SfTrial *trial, GError **error)
{
    json_t *workers = NULL;
    if (!sf_json_get_per_worker(object, "workers", n, &workers, error))
        return false;
    size_t count = json_array_size(workers);
    trial->workers = g_new(double, count); /* NULL for none */
    for (size_t i = 0; i < count; i++)
        trial->workers[i] = json_number_value(json_array_get(workers, i));
    return true;
}

static bool read_trial(const json_t *object, double n, SfTrial *trial, GError **error)
{
    return read_rate(object, trial, error) && read_index(object, "round", &trial->round, error) &&
           read_index(object, "block", &trial->block, error) &&
           read_float(object, "latency_ns", "a latency", &trial->latency_ns, error) &&
           read_float(object, "user_seconds", "a time", &trial->user_s, error) &&
           read_float(object, "system_seconds", "a time", &trial->system_s, error) &&
           read_float(object, "stall_seconds", "a time", &trial->stall_s, error) &&
           read_disturbance(object, trial, error) && read_workers(object, n, trial, error);
}

bool sf_json_read_trial(const json_t *object, void *target, GError **error)
{
    SfPoint *point = target;
    sf_point_add_throughput(point, 0);
    return read_trial(object, point->n, sf_trial_at(point, point->trials->len - 1), error);
}

static bool read_control(const json_t *object, void *target, GError **error)
{
    SfPoint *point = target;
    SfTrial trial = SF_BARE_TRIAL;
    bool sound = read_trial(object, point->n, &trial, error);
    sf_point_add_control(point, trial);
    return sound;
}

bool sf_json_get_trials(const json_t *object, SfPoint *point, GError **error)
{
    return sf_json_read_each(object, "trials", sf_json_read_trial, point, error) &&
           sf_json_read_each(object, "control_trials", read_control, point, error);
}
