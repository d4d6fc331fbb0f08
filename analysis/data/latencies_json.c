#include "base/names.h"
#include "data/result_parts.h"

static const SfField FIELDS[] = {
    {"sampled", SF_FIELD_BOOL, offsetof(SfLatencies, sampled)},
    {"addresses", SF_FIELD_COUNT, offsetof(SfLatencies, addresses)},
    {0},
};

static void put_distance(SfJsonWriter *writer, const SfLatencies *latencies, SfDistance distance)
{
    SfDistanceLatency latency = sf_latency_at(latencies, distance);
    if (!latency.pairs)
        return;
    sf_json_begin_object(writer, NULL, SF_JSON_INLINE);
    sf_json_put_string(writer, "distance", sf_distance_names[distance]);
    sf_json_put_number(writer, "pairs", latency.pairs);
    sf_json_put_number(writer, "latency_ns", latency.median_ns);
    sf_json_put_number(writer, "low_ns", latency.low_ns);
    sf_json_put_number(writer, "high_ns", latency.high_ns);
    sf_json_put_bool(writer, "changed", latency.changed);
    sf_json_end_object(writer);
}

static void put_pair(SfJsonWriter *writer, const SfCpuPair *pair)
{
    sf_json_begin_object(writer, NULL, SF_JSON_INLINE);
    sf_json_put_number(writer, "a", pair->a);
    sf_json_put_number(writer, "b", pair->b);
    sf_json_put_string(writer, "distance", sf_distance_names[pair->distance]);
    sf_json_put_number(writer, "latency_ns", sf_pair_latency_ns(pair));
    sf_json_begin_array(writer, "visits_ns", SF_JSON_INLINE);
    for (guint i = 0; i < pair->visits_ns->len; i++)
        sf_json_put_number(writer, NULL, g_array_index(pair->visits_ns, double, i));
    sf_json_end_array(writer);
    sf_json_end_object(writer);
}

void sf_json_put_latencies(SfJsonWriter *writer, const SfLatencies *latencies)
{
    if (!latencies)
        return;
    sf_json_begin_object(writer, "core_to_core", SF_JSON_LINES);
    sf_json_put_fields(writer, FIELDS, latencies);
    sf_json_begin_array(writer, "distances", SF_JSON_LINES);
    for (SfDistance distance = 0; distance < SF_DISTANCES; distance++)
        put_distance(writer, latencies, distance);
    sf_json_end_array(writer);
    sf_json_begin_array(writer, "pairs", SF_JSON_LINES);
    for (guint i = 0; i < latencies->pairs->len; i++)
        put_pair(writer, sf_pair_at(latencies, i));
    sf_json_end_array(writer);
    sf_json_end_object(writer);
}

static bool need_cpu(const json_t *object, const char *key, int *cpu, GError **error)
{
    *cpu = -1;
    return sf_json_get_int(object, key, cpu, error) &&
           (*cpu >= 0 ||
            sf_json_mismatch(key, "a CPU number", json_object_get(object, key), error));
}

static bool read_pair(const json_t *object, void *latencies, GError **error)
{
    int a;
    int b;
    const char *name;
    json_t *visits = NULL;
    if (!need_cpu(object, "a", &a, error) || !need_cpu(object, "b", &b, error) ||
        !sf_json_need_string(object, "distance", &name, error) ||
        !sf_json_get_array(object, "visits_ns", &visits, error))
        return false;
    int distance = sf_name_index("distance", name, sf_distance_names, error);
    if (distance < 0) {
        g_prefix_error(error, "distance: ");
        return false;
    }
    SfCpuPair *pair = sf_latencies_add(latencies, a, b, (SfDistance)distance);
    for (size_t i = 0; i < json_array_size(visits); i++) {
        double visit_ns = json_number_value(json_array_get(visits, i));
        if (!(visit_ns > 0))
            return sf_json_mismatch("visits_ns", "times above 0", json_array_get(visits, i), error);
        g_array_append_val(pair->visits_ns, visit_ns);
    }
    return true;
}

bool sf_json_get_latencies(const json_t *machine, SfLatencies **latencies, GError **error)
{
    json_t *object = NULL;
    if (!sf_json_get_object(machine, "core_to_core", &object, error))
        return false;
    if (!object)
        return true;
    *latencies = sf_latencies_new();
    if (sf_json_get_fields(object, FIELDS, *latencies, error) &&
        sf_json_read_each(object, "pairs", read_pair, *latencies, error))
        return true;
    g_prefix_error(error, "core_to_core.");
    return false;
}
