#include "machine/identity.h"

#ifdef SF_HAVE_CPUID

#include <libcpuid.h>
#include <string.h>

static const uint32_t HYPERVISOR_LEAF = 0x40000000;

/* From the signature, since libcpuid's own call for this differs from release to release. */
static const char *hypervisor_name(void)
{
    static const struct {
        const char *signature;
        const char *name;
    } known[] = {
        {"KVMKVMKVM", "KVM"}, {"Linux KVM", "KVM"}, {"Microsoft Hv", "Hyper-V"},
        {"VMware", "VMware"}, {"XenVMM", "Xen"},    {"VBox", "VirtualBox"},
        {"TCG", "QEMU"},      {"bhyve", "bhyve"},   {"ACRN", "ACRN"},
    };
    uint32_t registers[4] = {0};
    cpu_exec_cpuid(HYPERVISOR_LEAF, registers);
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        if (memcmp(&registers[1], known[i].signature, strlen(known[i].signature)) == 0)
            return known[i].name;
    return "unknown";
}

static void replace_unless_blank(char **field, char *text)
{
    if (!*g_strstrip(text))
        return;
    g_free(*field);
    *field = g_strescape(text, "\"");
}

bool sf_identify_cpu(SfMachine *machine, const char *dump_path)
{
    struct cpu_raw_data_t raw = {0};
    struct cpu_id_t id;
    cpuid_set_warn_function(NULL);
    /* Not cpuid_get_all_raw_data, which leaves the caller pinned to the last CPU. */
    int status = dump_path ? cpuid_deserialize_raw_data(&raw, dump_path) : cpuid_get_raw_data(&raw);
    if (status < 0 || cpu_identify(&raw, &id) < 0)
        return false;

    replace_unless_blank(&machine->vendor, id.vendor_str);
    replace_unless_blank(&machine->brand, id.brand_str);
#ifdef SF_CPUID_HAS_X86_MEMBER
    machine->family = id.x86.ext_family;
    machine->model = id.x86.ext_model;
#else
    machine->family = id.ext_family;
    machine->model = id.ext_model;
#endif
    g_clear_pointer(&machine->hypervisor, g_free);
    if (id.flags[CPU_FEATURE_HYPERVISOR])
        machine->hypervisor = g_strdup(dump_path ? "unknown" : hypervisor_name());
    return true;
}

#else

bool sf_identify_cpu(G_GNUC_UNUSED SfMachine *machine, G_GNUC_UNUSED const char *dump_path)
{
    return false;
}

#endif
