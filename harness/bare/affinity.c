#include "bare/affinity.h"

SfAffinity sf_affinity_get(void)
{
    SfAffinity affinity = {0};
    sched_getaffinity(0, sizeof affinity, affinity.sets);
    return affinity;
}

void sf_affinity_restore(const SfAffinity *affinity)
{
    sched_setaffinity(0, sizeof *affinity, affinity->sets);
}

bool sf_affinity_confine(const int *cpus, int count)
{
    SfAffinity wanted = {0};
    for (int i = 0; i < count; i++)
        CPU_SET_S(cpus[i], sizeof wanted, wanted.sets);
    if (sched_setaffinity(0, sizeof wanted, wanted.sets))
        return false;
    SfAffinity granted = sf_affinity_get();
    return CPU_EQUAL_S(sizeof wanted, wanted.sets, granted.sets);
}
