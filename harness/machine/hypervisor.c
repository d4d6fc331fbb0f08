#include "machine/hypervisor.h"

#include "machine/limits.h"

#include <glib.h>

#define DMI "sys/class/dmi/id/"
#define DEVICE_TREE "sys/firmware/devicetree/base/"

/* The first file that matches its pattern decides. */
static const struct {
    const char *file;
    const char *pattern;
    const char *name;
} SIGNS[] = {
    {"sys/hypervisor/type", "^xen", "Xen"},
    {DEVICE_TREE "hypervisor/compatible", "xen", "Xen"},
    {DEVICE_TREE "hypervisor/compatible", "kvm", "KVM"},
    {DEVICE_TREE "hypervisor/compatible", "vmware", "VMware"},
    /* A cloud's bare-metal machines have the same vendor as its guests. */
    {DMI "product_name", "\\.metal\\b", NULL},
    {DMI "product_name", "^KVM", "KVM"},
    {DMI "product_name", "^Google Compute Engine", "Google Compute Engine"},
    {DMI "product_name", "^Virtual Machine$", "Hyper-V"},
    {DMI "product_name", "^VirtualBox", "VirtualBox"},
    {DMI "product_name", "^Apple Virtualization", "Apple Virtualization"},
    {DMI "product_name", "^(OpenStack|KubeVirt|Alibaba Cloud ECS)", "KVM"},
    {DMI "sys_vendor", "^Amazon EC2", "Amazon EC2"},
    {DMI "sys_vendor", "^(QEMU|KubeVirt)", "QEMU"},
    {DMI "sys_vendor", "^VMware", "VMware"},
    {DMI "sys_vendor", "^Xen", "Xen"},
    {DMI "sys_vendor", "^Parallels", "Parallels"},
    {DMI "sys_vendor", "^Cloud Hypervisor", "Cloud Hypervisor"},
    {DMI "bios_vendor", "^BHYVE", "bhyve"},
    /* QEMU's virt board, Firecracker, crosvm and kvmtool all call themselves this. */
    {DEVICE_TREE "compatible", "^linux,dummy-virt", "unknown"},
    {DEVICE_TREE "hypervisor/compatible", ".", "unknown"},
    {"sys/hypervisor/type", ".", "unknown"},
    {DMI "product_name", "Virtual Machine", "unknown"},
};

const char *sf_find_hypervisor(const char *root)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNS); i++) {
        g_autofree char *text = sf_system_text(root, SIGNS[i].file);
        if (g_regex_match_simple(SIGNS[i].pattern, text, G_REGEX_RAW | G_REGEX_CASELESS, 0))
            return SIGNS[i].name;
    }
    return NULL;
}
