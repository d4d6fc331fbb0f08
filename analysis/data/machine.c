#include "data/machine.h"

#include <math.h>

SfMachine *sf_machine_new(void)
{
    SfMachine *machine = g_new0(SfMachine, 1);
    machine->quota_cpus = NAN;
    return machine;
}

void sf_machine_free(SfMachine *machine)
{
    if (!machine)
        return;
    g_free(machine->vendor);
    g_free(machine->brand);
    g_free(machine->architecture);
    g_free(machine->hypervisor);
    g_free(machine->allowed_cpus);
    g_free(machine->governor);
    g_free(machine->kernel);
    g_free(machine->compiler);
    g_free(machine);
}
