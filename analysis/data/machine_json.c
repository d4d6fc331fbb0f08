#include "data/result_parts.h"

static const SfField FIELDS[] = {
    {"vendor", SF_FIELD_STRING, offsetof(SfMachine, vendor)},
    {"brand", SF_FIELD_STRING, offsetof(SfMachine, brand)},
    {"architecture", SF_FIELD_STRING, offsetof(SfMachine, architecture)},
    {"family", SF_FIELD_COUNT, offsetof(SfMachine, family)},
    {"model", SF_FIELD_COUNT, offsetof(SfMachine, model)},
    {"hypervisor", SF_FIELD_STRING, offsetof(SfMachine, hypervisor)},
    {"packages", SF_FIELD_COUNT, offsetof(SfMachine, packages)},
    {"numa_nodes", SF_FIELD_COUNT, offsetof(SfMachine, numa_nodes)},
    {"l3_groups", SF_FIELD_COUNT, offsetof(SfMachine, l3_groups)},
    {"cores", SF_FIELD_COUNT, offsetof(SfMachine, cores)},
    {"cpus", SF_FIELD_COUNT, offsetof(SfMachine, cpus)},
    {"core_kinds", SF_FIELD_COUNT, offsetof(SfMachine, core_kinds)},
    {"allowed_cpus", SF_FIELD_STRING, offsetof(SfMachine, allowed_cpus)},
    {"line_bytes", SF_FIELD_AMOUNT, offsetof(SfMachine, line_bytes)},
    {"l1_bytes", SF_FIELD_AMOUNT, offsetof(SfMachine, l1_bytes)},
    {"l2_bytes", SF_FIELD_AMOUNT, offsetof(SfMachine, l2_bytes)},
    {"l3_bytes", SF_FIELD_AMOUNT, offsetof(SfMachine, l3_bytes)},
    {"memory_bytes", SF_FIELD_AMOUNT, offsetof(SfMachine, memory_bytes)},
    {"governor", SF_FIELD_STRING, offsetof(SfMachine, governor)},
    {"quota_cpus", SF_FIELD_NUMBER, offsetof(SfMachine, quota_cpus)},
    {"kernel", SF_FIELD_STRING, offsetof(SfMachine, kernel)},
    {"compiler", SF_FIELD_STRING, offsetof(SfMachine, compiler)},
    {"id", SF_FIELD_STRING, offsetof(SfMachine, id)},
    {0},
};

static void put_distortions(SfJsonWriter *writer, const GArray *distortions)
{
    sf_json_begin_array(writer, "distortions", SF_JSON_LINES);
    for (guint i = 0; i < distortions->len; i++) {
        const SfDistortion *distortion = &g_array_index(distortions, SfDistortion, i);
        sf_json_begin_object(writer, NULL, SF_JSON_INLINE);
        sf_json_put_string(writer, "code", distortion->code);
        sf_json_put_string(writer, "message", distortion->message);
        sf_json_put_string(writer, "remedy", distortion->remedy);
        sf_json_end_object(writer);
    }
    sf_json_end_array(writer);
}

static bool read_distortion(const json_t *object, void *machine, GError **error)
{
    const char *code;
    const char *message;
    const char *remedy;
    if (!sf_json_need_string(object, "code", &code, error) ||
        !sf_json_need_string(object, "message", &message, error) ||
        !sf_json_need_string(object, "remedy", &remedy, error))
        return false;
    sf_machine_add_distortion(machine, code, message, remedy);
    return true;
}

void sf_json_put_machine(SfJsonWriter *writer, const SfMachine *machine)
{
    if (!machine) {
        sf_json_put_null(writer, "machine");
        return;
    }
    sf_json_begin_object(writer, "machine", SF_JSON_LINES);
    sf_json_put_fields(writer, FIELDS, machine);
    if (machine->distortions)
        put_distortions(writer, machine->distortions);
    sf_json_put_latencies(writer, machine->latencies);
    sf_json_end_object(writer);
}

bool sf_json_get_machine(const json_t *document, SfMachine **machine, GError **error)
{
    json_t *object = NULL;
    if (!sf_json_get_object(document, "machine", &object, error))
        return false;
    if (!object)
        return true;
    *machine = sf_machine_new();
    if (json_is_array(json_object_get(object, "distortions")))
        sf_machine_reset_distortions(*machine);
    if (sf_json_get_fields(object, FIELDS, *machine, error) &&
        sf_json_read_each(object, "distortions", read_distortion, *machine, error) &&
        sf_json_get_latencies(object, &(*machine)->latencies, error))
        return true;
    g_prefix_error(error, "machine.");
    return false;
}
