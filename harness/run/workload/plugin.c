#include "run/workload/plugin.h"

#include "run/workload/compiler.h"

#include <errno.h>
#include <unistd.h>

SfPlugin *sf_plugin_prepare(const char *path, GError **error)
{
    if (access(path, R_OK)) {
        (void)sf_fail(error, "%s: %s", path, g_strerror(errno));
        return NULL;
    }
    g_autofree char *folder = g_get_current_dir();
    g_autofree char *library =
        g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(folder, path, NULL);
    int compiled = sf_is_source(path) ? sf_compile(library, error) : -1;
    if (sf_is_source(path) && compiled < 0) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    SfPlugin *plugin = g_new(SfPlugin, 1);
    plugin->name = g_strdup(path);
    plugin->compiled = compiled;
    plugin->library =
        compiled < 0 ? g_steal_pointer(&library) : g_strdup_printf("/proc/self/fd/%d", compiled);
    return plugin;
}

void sf_plugin_free(SfPlugin *plugin)
{
    if (!plugin)
        return;
    if (plugin->compiled >= 0)
        close(plugin->compiled);
    g_free(plugin->name);
    g_free(plugin->library);
    g_free(plugin);
}
