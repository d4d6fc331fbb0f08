#include "machine/limits.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>
#include <unistd.h>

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

/* A cgroup controller, and how to read its limit in one group's folder; NaN if none is set. */
typedef struct {
    const char *name;
    double (*limit)(const char *folder, bool v2);
} Controller;

static bool lists(const char *controllers, Controller controller)
{
    g_auto(GStrv) names = g_strsplit(controllers, ",", -1);
    return g_strv_contains((const char *const *)names, controller.name);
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

/* v2 has "max" for none, and v1 a number beyond any machine. */
static double folder_memory_bytes(const char *folder, bool v2)
{
    g_autofree char *text = sf_system_text(folder, v2 ? "memory.max" : "memory.limit_in_bytes");
    double bytes = g_ascii_strtod(text, NULL);
    return bytes > 0 ? bytes : NAN;
}

/* The least limit from `mount` down to the group at the path `below` it. */
static double least_below(Controller controller, const char *mount, const char *below, bool v2)
{
    g_autoptr(GString) folder = g_string_new(mount);
    double least = controller.limit(folder->str, v2);
    g_auto(GStrv) steps = g_strsplit(below, "/", -1);
    for (char **step = steps; *step; step++) {
        /* The process is outside its cgroup namespace, so the mount shows none of its groups. */
        if (strcmp(*step, "..") == 0)
            return NAN;
        g_string_append_printf(folder, "/%s", *step);
        least = fmin(least, controller.limit(folder->str, v2));
    }
    return least;
}

/* From /proc/self/cgroup, whose lines are ID:CONTROLLERS:PATH; v2 lists no controllers. */
static char *own_group(Controller controller, const char *root, bool v2)
{
    g_auto(GStrv) lines = read_lines(root, "proc/self/cgroup");
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, ":", 3);
        if (g_strv_length(fields) == 3 && (v2 ? !*fields[1] : lists(fields[1], controller)))
            return g_strconcat(fields[2], "/", NULL);
    }
    return NULL;
}

/* A line of mountinfo is: ID PARENT DEVICE SUBTREE MOUNT-POINT ... - TYPE SOURCE OPTIONS. */
static double mount_limit(Controller controller, const char *root, const char *line)
{
    const char *tail = strstr(line, " - cgroup");
    if (!tail)
        return NAN;
    bool v2 = g_str_has_prefix(tail, " - cgroup2 ");
    g_auto(GStrv) fields = g_strsplit(line, " ", -1);
    if (g_strv_length(fields) < 5 || !(v2 || lists(strrchr(tail, ' ') + 1, controller)))
        return NAN;

    /* A container mounts only its own subtree. Spaces in these paths are octal escapes. */
    g_autofree char *subtree = g_strcompress(fields[3]);
    g_autofree char *prefix = g_strconcat(strcmp(subtree, "/") == 0 ? "" : subtree, "/", NULL);
    g_autofree char *group = own_group(controller, root, v2);
    if (!group || !g_str_has_prefix(group, prefix))
        return NAN;
    g_autofree char *mount_point = g_strcompress(fields[4]);
    g_autofree char *mount = g_build_filename(root, mount_point, NULL);
    return least_below(controller, mount, group + strlen(prefix), v2);
}

static double least_limit(Controller controller, const char *root)
{
    double least = NAN;
    g_auto(GStrv) mounts = read_lines(root, "proc/self/mountinfo");
    for (char **mount = mounts; *mount; mount++)
        least = fmin(least, mount_limit(controller, root, *mount));
    return least;
}

double sf_cpu_quota(const char *root)
{
    return least_limit((Controller){"cpu", folder_quota}, root);
}

double sf_usable_memory_bytes(const char *root)
{
    return fmin((double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE),
                least_limit((Controller){"memory", folder_memory_bytes}, root));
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
