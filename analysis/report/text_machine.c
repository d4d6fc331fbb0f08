#include "base/format.h"
#include "report/text.h"
#include "report/text_parts.h"

G_GNUC_PRINTF(2, 3) static void add_fact(GString *line, const char *format, ...)
{
    if (line->len > 0)
        g_string_append(line, ", ");
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(line, format, arguments);
    va_end(arguments);
}

static void add_count(GString *line, int count, int least, const char *noun)
{
    if (count >= least)
        add_fact(line, "%d %s%s", count, noun, count == 1 ? "" : "s");
}

/* The number of CPUs in a list such as "0-3,8". */
static double count_listed(const char *list)
{
    g_auto(GStrv) ranges = g_strsplit(list, ",", -1);
    double count = 0;
    for (char **range = ranges; *range; range++) {
        char *end;
        double first = g_ascii_strtod(*range, &end);
        count += 1 + (*end == '-' ? g_ascii_strtod(end + 1, NULL) - first : 0);
    }
    return count;
}

void sf_append_machine(GString *out, SfStyle style, const SfMachine *machine)
{
    g_autoptr(GString) line = g_string_new(NULL);
    const char *name = machine->brand ? machine->brand : machine->architecture;
    if (name)
        add_fact(line, "%s", name);
    add_count(line, machine->packages, 2, "package");
    add_count(line, machine->numa_nodes, 2, "NUMA node");
    add_count(line, machine->cores, 1, "core");
    if (machine->core_kinds > 1)
        g_string_append_printf(line, " of %d kinds", machine->core_kinds);
    if (machine->cpus != machine->cores)
        add_count(line, machine->cpus, 1, "CPU");
    if (machine->l3_bytes > 0 && machine->l3_groups > 1)
        add_fact(line, "%d × %s L3", machine->l3_groups, sf_bytes(machine->l3_bytes).text);
    else if (machine->l3_bytes > 0)
        add_fact(line, "%s L3", sf_bytes(machine->l3_bytes).text);
    if (machine->hypervisor)
        add_fact(line, "%s guest", machine->hypervisor);
    if (machine->governor)
        add_fact(line, "%s governor", machine->governor);
    if (machine->allowed_cpus && count_listed(machine->allowed_cpus) < machine->cpus)
        add_fact(line, "confined to CPU %s", machine->allowed_cpus);
    if (machine->quota_cpus > 0)
        add_fact(line, "CPU quota %s", sf_size(machine->quota_cpus).text);
    sf_append_wrapped(out, style, SF_INK_PLAIN, "", line->len ? line->str : "Unknown machine");
}

char *sf_text_machine(const SfMachine *machine, SfStyle style)
{
    GString *out = g_string_new(NULL);
    sf_append_machine(out, style, machine);
    return g_string_free(out, FALSE);
}
