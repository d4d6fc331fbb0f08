#include "bare/family.h"

#include "bare/basics.h"
#include "bare/message.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Fields of /proc/PID/stat, counted as in proc(5). */
enum {
    PARENT_FIELD = 4,
    REAPED_USER_FIELD = 16,
    REAPED_SYSTEM_FIELD = 17,
};

bool sf_has_children(void)
{
    siginfo_t info;
    return waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT | __WALL) == 0;
}

static SfRelative read_entry(pid_t pid)
{
    char path[32];
    char text[512];
    (void)snprintf(path, sizeof path, "/proc/%d/stat", pid);
    sf_read_small_file(path, text, sizeof text);
    SfRelative entry = {.pid = pid};
    /* "pid (name) state parent ...", and the name may hold anything. */
    char *at = strrchr(text, ')');
    if (!at || strlen(at) < strlen(") S"))
        return entry;
    at += strlen(") S");
    for (int field = PARENT_FIELD; field <= REAPED_SYSTEM_FIELD; field++) {
        long long value = strtoll(at, &at, 10);
        if (field == PARENT_FIELD)
            entry.parent = (pid_t)value;
        if (field >= REAPED_USER_FIELD)
            entry.reaped_cpu_s += (double)value / (double)sysconf(_SC_CLK_TCK);
    }
    return entry;
}

static void list_processes(SfMessage *list)
{
    DIR *folder = opendir("/proc");
    if (!folder)
        return;
    for (const struct dirent *name; (name = readdir(folder));) {
        pid_t pid = (pid_t)strtol(name->d_name, NULL, 10);
        SfRelative entry = pid > 0 ? read_entry(pid) : (SfRelative){0};
        if (entry.parent > 0)
            sf_put(list, &entry, sizeof entry);
    }
    closedir(folder);
}

void sf_visit_descendants(void (*visit)(const SfRelative *relative, void *context), void *context)
{
    SfMessage list = {0};
    list_processes(&list);
    SfRelative *all = (SfRelative *)(void *)list.data;
    size_t count = list.size / sizeof *all;
    /* Those that are found move to the front, where they wait their turn as parents. */
    size_t found = 0;
    for (size_t next = 0; next <= found; next++) {
        pid_t parent = next ? all[next - 1].pid : getpid();
        for (size_t i = found; i < count; i++) {
            if (all[i].parent != parent)
                continue;
            SfRelative child = all[i];
            all[i] = all[found];
            all[found++] = child;
            visit(&child, context);
        }
    }
    sf_message_clear(&list);
}
