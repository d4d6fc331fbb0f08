#include "machine/limits.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

char *sf_system_text(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? g_strstrip(text) : g_strdup("");
}

static GStrv read_lines(const char *folder, const char *name)
{
    g_autofree char *text = sf_system_text(folder, name);
    return g_strsplit(text, "\n", -1);
}

static bool lists_cpu(const char *controllers)
{
    g_auto(GStrv) names = g_strsplit(controllers, ",", -1);
    return g_strv_contains((const char *const *)names, "cpu");
}

/* v2 has "QUOTA PERIOD" or "max PERIOD" in one file; v1 has a file for each, and -1 for none. */
static double folder_quota(const char *folder, bool v2)
{
    g_autofree char *quota = sf_system_text(folder, v2 ? "cpu.max" : "cpu.cfs_quota_us");
    g_autofree char *v1_period = v2 ? NULL : sf_system_text(folder, "cpu.cfs_period_us");
    char *rest = NULL;
    double quota_us = g_ascii_strtod(quota, &rest);
    double period_us = g_ascii_strtod(v2 ? rest : v1_period, NULL);
    return quota_us > 0 && period_us > 0 ? quota_us / period_us : NAN;
}

/* The least quota from `mount` down to the group at the path `below` it. */
static double least_quota(const char *mount, const char *below, bool v2)
{
    g_autoptr(GString) folder = g_string_new(mount);
    double least = folder_quota(folder->str, v2);
    g_auto(GStrv) steps = g_strsplit(below, "/", -1);
    for (char **step = steps; *step; step++) {
        /* The process is outside its cgroup namespace, so the mount shows none of its groups. */
        if (strcmp(*step, "..") == 0)
            return NAN;
        g_string_append_printf(folder, "/%s", *step);
        least = fmin(least, folder_quota(folder->str, v2));
    }
    return least;
}

/* From /proc/self/cgroup, whose lines are ID:CONTROLLERS:PATH; v2 lists no controllers. */
static char *own_group(const char *root, bool v2)
{
    g_auto(GStrv) lines = read_lines(root, "proc/self/cgroup");
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, ":", 3);
        if (g_strv_length(fields) == 3 && (v2 ? !*fields[1] : lists_cpu(fields[1])))
            return g_strconcat(fields[2], "/", NULL);
    }
    return NULL;
}

/* A line of mountinfo is: ID PARENT DEVICE SUBTREE MOUNT-POINT ... - TYPE SOURCE OPTIONS. */
static double mount_quota(const char *root, const char *line)
{
    const char *tail = strstr(line, " - cgroup");
    if (!tail)
        return NAN;
    bool v2 = g_str_has_prefix(tail, " - cgroup2 ");
    g_auto(GStrv) fields = g_strsplit(line, " ", -1);
    if (g_strv_length(fields) < 5 || !(v2 || lists_cpu(strrchr(tail, ' ') + 1)))
        return NAN;

    /* A container mounts only its own subtree. Spaces in these paths are octal escapes. */
    g_autofree char *subtree = g_strcompress(fields[3]);
    g_autofree char *prefix = g_strconcat(strcmp(subtree, "/") == 0 ? "" : subtree, "/", NULL);
    g_autofree char *group = own_group(root, v2);
    if (!group || !g_str_has_prefix(group, prefix))
        return NAN;
    g_autofree char *mount_point = g_strcompress(fields[4]);
    g_autofree char *mount = g_build_filename(root, mount_point, NULL);
    return least_quota(mount, group + strlen(prefix), v2);
}

double sf_cpu_quota(const char *root)
{
    double least = NAN;
    g_auto(GStrv) mounts = read_lines(root, "proc/self/mountinfo");
    for (char **mount = mounts; *mount; mount++)
        least = fmin(least, mount_quota(root, *mount));
    return least;
}

char *sf_governor(const char *root, int cpu)
{
    g_autofree char *name =
        g_strdup_printf("sys/devices/system/cpu/cpu%d/cpufreq/scaling_governor", cpu);
    g_autofree char *governor = sf_system_text(root, name);
    return *governor ? g_steal_pointer(&governor) : NULL;
}

bool sf_governor_follows_load(const char *governors)
{
    return governors && strcmp(governors, "performance") != 0 &&
           strcmp(governors, "userspace") != 0;
}

/* systemd asks that the ID itself never leave the machine, but only a keyed hash of it. */
char *sf_machine_id(const char *root)
{
    g_autofree char *secret = sf_system_text(root, "etc/machine-id");
    if (!*secret)
        return NULL;
    g_autofree char *hash = g_compute_hmac_for_string(G_CHECKSUM_SHA256, (const guchar *)secret,
                                                      strlen(secret), "scalefit", -1);
    return g_strndup(hash, 16);
}
