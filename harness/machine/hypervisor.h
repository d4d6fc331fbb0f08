/* Finding a hypervisor where there is no CPUID to ask, as on Arm. `root` is as in limits.h. */
#pragma once

/* Its name, or NULL if the firmware and the kernel show none. */
const char *sf_find_hypervisor(const char *root);
