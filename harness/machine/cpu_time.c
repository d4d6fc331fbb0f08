#include "machine/cpu_time.h"

#include "machine/topology.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef enum {
    USER,
    NICE,
    SYSTEM,
    IDLE,
    IO_WAIT,
    IRQ,
    SOFT_IRQ,
    STEAL,
    COLUMNS
} Column;

SfLoad sf_load_parse(const char *stat, const int *cpus, int count)
{
    bool wanted[SF_MOST_CPUS] = {false};
    for (int i = 0; i < count; i++)
        wanted[cpus[i]] = true;
    double tick_s = 1 / (double)sysconf(_SC_CLK_TCK);
    SfLoad load = {0};
    for (const char *line = stat; (line = strstr(line, "\ncpu"));) {
        char *next = NULL;
        unsigned long cpu = strtoul(line + strlen("\ncpu"), &next, 10);
        double ticks[COLUMNS];
        for (int i = 0; i < COLUMNS; i++)
            ticks[i] = (double)strtoull(next, &next, 10);
        if (cpu < SF_MOST_CPUS && wanted[cpu]) {
            load.busy_s += (ticks[USER] + ticks[SYSTEM]) * tick_s;
            load.stolen_s += ticks[STEAL] * tick_s;
        }
        line = next;
    }
    return load;
}
