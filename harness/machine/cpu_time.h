/* The time that CPUs have spent since boot. */
#pragma once

/* Summed over some CPUs. */
typedef struct {
    double busy_s; /* but for work of low priority, which gives way */
    double stolen_s;
} SfLoad;

/* From the text of /proc/stat. */
SfLoad sf_load_parse(const char *stat, const int *cpus, int count);
