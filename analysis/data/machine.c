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
    g_free(machine->id);
    g_clear_pointer(&machine->distortions, g_array_unref);
    sf_latencies_free(machine->latencies);
    g_free(machine);
}

static void clear_distortion(void *item)
{
    SfDistortion *distortion = item;
    g_free(distortion->code);
    g_free(distortion->message);
    g_free(distortion->remedy);
}

void sf_machine_reset_distortions(SfMachine *machine)
{
    g_clear_pointer(&machine->distortions, g_array_unref);
    machine->distortions = g_array_new(FALSE, FALSE, sizeof(SfDistortion));
    g_array_set_clear_func(machine->distortions, clear_distortion);
}

void sf_machine_add_distortion(SfMachine *machine, const char *code, const char *message,
                               const char *remedy)
{
    SfDistortion distortion = {g_strdup(code), g_strdup(message), g_strdup(remedy)};
    g_array_append_val(machine->distortions, distortion);
}
