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
    {0},
};

void sf_json_put_machine(SfJsonWriter *writer, const SfMachine *machine)
{
    if (!machine) {
        sf_json_put_null(writer, "machine");
        return;
    }
    sf_json_begin_object(writer, "machine", SF_JSON_LINES);
    sf_json_put_fields(writer, FIELDS, machine);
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
    if (sf_json_get_fields(object, FIELDS, *machine, error))
        return true;
    g_prefix_error(error, "machine.");
    return false;
}
