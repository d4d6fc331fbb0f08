#include "data/result_parts.h"

static void put_profile(SfJsonWriter *writer, const SfProfile *profile)
{
    sf_json_begin_object(writer, NULL, SF_JSON_INLINE);
    sf_json_put_number(writer, "block", profile->block);
    sf_json_put_bool(writer, "disturbed", profile->disturbed);
    sf_json_put_number(writer, "operations", profile->operations);
    for (int i = 0; i < SF_COUNTERS; i++)
        sf_json_put_number(writer, sf_counter_terms[i].key, profile->counters[i]);
    sf_json_begin_array(writer, "phases", SF_JSON_INLINE);
    for (guint i = 0; i < profile->phases->len; i++) {
        const SfPhase *phase = &g_array_index(profile->phases, SfPhase, i);
        sf_json_begin_object(writer, NULL, SF_JSON_INLINE);
        sf_json_put_string(writer, "name", phase->name);
        sf_json_put_number(writer, "seconds", phase->seconds);
        sf_json_put_number(writer, "off_cpu_seconds", phase->off_cpu_s);
        sf_json_end_object(writer);
    }
    sf_json_end_array(writer);
    sf_json_put_number(writer, "longest_wait_ns", profile->longest_wait_ns);
    sf_json_begin_array(writer, "waits", SF_JSON_INLINE);
    for (guint i = 0; i < profile->waits->len; i++) {
        sf_json_begin_array(writer, NULL, SF_JSON_INLINE);
        sf_json_put_number(writer, NULL, g_array_index(profile->waits, SfWaits, i).ns);
        sf_json_put_number(writer, NULL, g_array_index(profile->waits, SfWaits, i).count);
        sf_json_end_array(writer);
    }
    sf_json_end_array(writer);
    sf_json_end_object(writer);
}

void sf_json_put_profiles(SfJsonWriter *writer, const SfPoint *point)
{
    if (!point->profiles)
        return;
    sf_json_begin_array(writer, "profiles", SF_JSON_LINES);
    for (guint i = 0; i < point->profiles->len; i++)
        put_profile(writer, &g_array_index(point->profiles, SfProfile, i));
    sf_json_end_array(writer);
}

static bool read_phase(const json_t *object, void *target, GError **error)
{
    static const SfField fields[] = {
        {"seconds", SF_FIELD_NUMBER, offsetof(SfPhase, seconds)},
        {"off_cpu_seconds", SF_FIELD_NUMBER, offsetof(SfPhase, off_cpu_s)},
        {0},
    };
    SfProfile *profile = target;
    SfPhase phase = {0};
    const char *name = NULL;
    if (profile->phases->len == SF_MOST_PHASES)
        return sf_fail(error, "name: there may be at most %d phases", SF_MOST_PHASES);
    if (!sf_json_need_string(object, "name", &name, error) ||
        !sf_json_get_fields(object, fields, &phase, error))
        return false;
    g_strlcpy(phase.name, name, sizeof phase.name);
    g_array_append_val(profile->phases, phase);
    return true;
}

static bool read_waits(const json_t *object, SfProfile *profile, GError **error)
{
    json_t *bars = NULL;
    if (!sf_json_get_array(object, "waits", &bars, error))
        return false;
    double least_ns = 0;
    for (size_t i = 0; i < json_array_size(bars); i++) {
        const json_t *bar = json_array_get(bars, i);
        SfWaits waits = {json_number_value(json_array_get(bar, 0)),
                         json_number_value(json_array_get(bar, 1))};
        if (!json_is_number(json_array_get(bar, 0)) || waits.ns < least_ns || !(waits.count > 0))
            return sf_json_mismatch("waits", "[ns, count] in ascending ns", bar, error);
        least_ns = waits.ns;
        g_array_append_val(profile->waits, waits);
    }
    return true;
}

static bool read_profile(const json_t *object, void *target, GError **error)
{
    static const SfField fields[] = {
        {"block", SF_FIELD_COUNT, offsetof(SfProfile, block)},
        {"disturbed", SF_FIELD_BOOL, offsetof(SfProfile, disturbed)},
        {"operations", SF_FIELD_NUMBER, offsetof(SfProfile, operations)},
        {"longest_wait_ns", SF_FIELD_NUMBER, offsetof(SfProfile, longest_wait_ns)},
        {0},
    };
    SfPoint *point = target;
    sf_point_add_profile(point, sf_profile_empty());
    SfProfile *profile = &g_array_index(point->profiles, SfProfile, point->profiles->len - 1);
    for (int i = 0; i < SF_COUNTERS; i++)
        if (!sf_json_get_number(object, sf_counter_terms[i].key, &profile->counters[i], error))
            return false;
    return sf_json_get_fields(object, fields, profile, error) &&
           sf_json_read_each(object, "phases", read_phase, profile, error) &&
           read_waits(object, profile, error);
}

bool sf_json_get_profiles(const json_t *object, SfPoint *point, GError **error)
{
    return sf_json_read_each(object, "profiles", read_profile, point, error);
}
