#include "fixtures.h"

#include "machine/hypervisor.h"

static void dmi_tells_a_guest_from_bare_metal(void **state)
{
    const char *const cases[][3] = {
        {"Amazon EC2\n", "c7g.xlarge\n", "Amazon EC2"},
        {"Amazon EC2\n", "c7g.metal\n", "none"},
        {"Amazon EC2\n", "r8g.metal-24xl\n", "none"},
        {"Microsoft Corporation\n", "Virtual Machine\n", "Hyper-V"},
        {"Microsoft Corporation\n", "Surface Pro X\n", "none"},
        {"Google\n", "Google Compute Engine\n", "Google Compute Engine"},
        {"QEMU\n", "KVM Virtual Machine\n", "KVM"},
        {"QEMU\n", "QEMU Virtual Machine\n", "QEMU"},
        {"GIGABYTE\n", "R272-P30\n", "none"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        put(*state, "sys/class/dmi/id/sys_vendor", cases[i][0]);
        put(*state, "sys/class/dmi/id/product_name", cases[i][1]);
        const char *name = sf_find_hypervisor(*state);
        assert_string_equal(name ? name : "none", cases[i][2]);
    }
}

static void without_dmi_the_device_tree_or_the_kernel_tells(void **state)
{
    assert_null(sf_find_hypervisor(*state));
    put(*state, "sys/firmware/devicetree/base/compatible", "raspberrypi,4-model-b");
    assert_null(sf_find_hypervisor(*state));
    put(*state, "sys/firmware/devicetree/base/compatible", "linux,dummy-virt");
    assert_string_equal(sf_find_hypervisor(*state), "unknown");
    put(*state, "sys/firmware/devicetree/base/hypervisor/compatible", "linux,kvm");
    assert_string_equal(sf_find_hypervisor(*state), "KVM");
    put(*state, "sys/hypervisor/type", "xen\n");
    assert_string_equal(sf_find_hypervisor(*state), "Xen");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(dmi_tells_a_guest_from_bare_metal),
        test_in_folder(without_dmi_the_device_tree_or_the_kernel_tells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
