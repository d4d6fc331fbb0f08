#include "base/format.h"
#include "data/result_parts.h"

#include <limits.h>

static void put_cpus(SfJsonWriter *writer, const GArray *cpus)
{
    if (!cpus) {
        sf_json_put_null(writer, "cpus");
        return;
    }
    sf_json_begin_array(writer, "cpus", SF_JSON_INLINE);
    for (guint i = 0; i < cpus->len; i++)
        sf_json_put_number(writer, NULL, g_array_index(cpus, int, i));
    sf_json_end_array(writer);
}

void sf_json_put_points(SfJsonWriter *writer, const SfSeries *series)
{
    sf_json_begin_array(writer, "points", SF_JSON_LINES);
    for (guint i = 0; i < series->points->len; i++) {
        const SfPoint *point = sf_point_at(series, i);
        sf_json_begin_object(writer, NULL, SF_JSON_LINES);
        sf_json_put_number(writer, "n", point->n);
        put_cpus(writer, point->cpus);
        sf_json_put_bool(writer, "oversubscribed", point->oversubscribed);
        sf_json_put_estimate(writer, "throughput", point->throughput);
        sf_json_put_estimate(writer, "speedup", point->speedup);
        sf_json_put_estimate(writer, "efficiency", point->efficiency);
        sf_json_put_estimate(writer, "serial_fraction", point->serial_fraction);
        sf_json_put_estimate(writer, "machine_efficiency", point->machine_efficiency);
        sf_json_put_estimate(writer, "net_serial_fraction", point->net_serial_fraction);
        sf_json_put_number(writer, "imbalance", point->imbalance);
        sf_json_put_insight(writer, point->insight);
        sf_json_put_trials(writer, point);
        sf_json_put_profiles(writer, point);
        sf_json_end_object(writer);
    }
    sf_json_end_array(writer);
}

static bool read_cpus(const json_t *object, SfPoint *point, GError **error)
{
    json_t *cpus = NULL;
    if (!sf_json_get_per_worker(object, "cpus", point->n, &cpus, error))
        return false;
    if (cpus)
        point->cpus = g_array_new(FALSE, FALSE, sizeof(int));
    size_t index;
    const json_t *item;
    json_array_foreach (cpus, index, item) {
        double number = json_number_value(item);
        if (number != floor(number) || number > INT_MAX)
            return sf_json_mismatch("cpus", "CPU numbers", item, error);
        int cpu = (int)number;
        g_array_append_val(point->cpus, cpu);
    }
    return true;
}

static bool read_point(const json_t *object, void *target, GError **error)
{
    SfSeries *series = target;
    double n;
    if (!sf_json_need_positive(object, "n", &n, error))
        return false;
    if (sf_series_find(series, n))
        return sf_fail(error, "n: the size %s appears twice", sf_size(n).text);
    if (series->points->len > 0 && n < sf_point_at(series, series->points->len - 1)->n)
        return sf_fail(error, "n: sizes must ascend, but %s follows a larger one", sf_size(n).text);
    SfPoint *point = sf_series_point(series, n);
    return read_cpus(object, point, error) &&
           sf_json_get_bool(object, "oversubscribed", &point->oversubscribed, error) &&
           sf_json_get_trials(object, point, error) && sf_json_get_profiles(object, point, error);
}

bool sf_json_get_points(const json_t *object, SfSeries *series, GError **error)
{
    return sf_json_read_each(object, "points", read_point, series, error);
}
