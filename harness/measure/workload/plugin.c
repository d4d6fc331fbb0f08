#include "measure/workload/plugin.h"

#include "measure/workload/compiler.h"

#include <errno.h>
#include <unistd.h>

static bool prepare(SfPlugin *plugin, GError **error)
{
    if (access(plugin->name, R_OK))
        return sf_fail(error, "%s", g_strerror(errno));
    g_autoptr(SfSupervisor) supervisor = sf_supervisor_new(error);
    if (!supervisor)
        return false;
    SfLibrary *library = &plugin->library;
    g_autofree char *folder = g_get_current_dir();
    library->path = g_path_is_absolute(plugin->name) ? g_strdup(plugin->name)
                                                     : g_build_filename(folder, plugin->name, NULL);
    if (sf_is_source(plugin->name)) {
        library->file = sf_compile(supervisor, library->path, error);
        if (library->file < 0)
            return false;
    }
    return sf_library_resolve(library, supervisor, error);
}

SfPlugin *sf_plugin_prepare(const char *path, GError **error)
{
    g_autoptr(SfPlugin) plugin = g_new(SfPlugin, 1);
    *plugin = (SfPlugin){.name = g_strdup(path), .library.file = -1};
    if (prepare(plugin, error))
        return g_steal_pointer(&plugin);
    g_prefix_error(error, "%s: ", path);
    return NULL;
}

void sf_plugin_free(SfPlugin *plugin)
{
    if (plugin->library.file >= 0)
        close(plugin->library.file);
    g_free(plugin->library.path);
    g_strfreev(plugin->library.needed);
    g_free(plugin->name);
    g_free(plugin);
}
