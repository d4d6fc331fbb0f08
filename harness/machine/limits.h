/* What holds a process back. `root` is the folder that holds proc/ and sys/: "/" outside tests. */
#pragma once

#include <stdbool.h>

/* This process's tightest cgroup (v1 or v2) CPU quota, in CPUs; NaN if there is none. */
double sf_cpu_quota(const char *root);

/* The installed memory, or the tightest cgroup limit if that is less. */
double sf_usable_memory_bytes(const char *root);

/* The cpufreq governor of the CPU with this OS number, for g_free; NULL if there is none. */
char *sf_governor(const char *root, int cpu);

/* Of SfMachine's `governor`, which may be NULL. */
bool sf_governor_follows_load(const char *governors);

/* For SfMachine's `id`; NULL if the system has none. */
char *sf_machine_id(const char *root);

/* A small file without the spaces around it, for g_free; empty if it cannot be read. */
char *sf_system_text(const char *folder, const char *name);
