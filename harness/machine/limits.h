/* What holds the CPUs back. `root` is the folder that holds proc/ and sys/: "/" outside tests. */
#pragma once

/* This process's tightest cgroup (v1 or v2) CPU quota, in CPUs; NaN if there is none. */
double sf_cpu_quota(const char *root);

/* The cpufreq governor of the CPU with this OS number, for g_free; NULL if there is none. */
char *sf_governor(const char *root, int cpu);
