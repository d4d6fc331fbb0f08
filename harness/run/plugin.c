#include "run/plugin.h"

#include "base/embedded.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

extern const SfEmbedded sf_plugin_headers[];

typedef struct {
    const char *suffix;
    const char *compiler_variable;
    const char *compiler;
    const char *flags_variable;
} Language;

static const Language LANGUAGES[] = {
    {".c", "CC", "cc", "CFLAGS"},
    {".cc", "CXX", "c++", "CXXFLAGS"},
    {".cpp", "CXX", "c++", "CXXFLAGS"},
    {".cxx", "CXX", "c++", "CXXFLAGS"},
};

/* The headers come from the program itself, so they match it wherever it is installed. */
static bool write_headers(const char *folder, GError **error)
{
    g_autofree char *inner = g_build_filename(folder, "scalefit", NULL);
    g_mkdir(inner, 0700);
    for (const SfEmbedded *header = sf_plugin_headers; header->name; header++) {
        g_autofree char *path = g_build_filename(inner, header->name, NULL);
        if (!g_file_set_contents_full(path, header->text, -1, G_FILE_SET_CONTENTS_NONE, 0600,
                                      error))
            return false;
    }
    return true;
}

/* Splits the variable into words as a shell would, but expands nothing. */
static bool add_words(GStrvBuilder *command, const char *variable, const char *preset,
                      GError **error)
{
    g_autofree char *text = g_strdup(g_getenv(variable));
    const char *line = text && *g_strstrip(text) ? text : preset;
    g_auto(GStrv) words = NULL;
    if (!line)
        return true;
    if (!g_shell_parse_argv(line, NULL, &words, error)) {
        g_prefix_error(error, "$%s: ", variable);
        return false;
    }
    g_strv_builder_addv(command, (const char **)words);
    return true;
}

static bool run_compiler(const Language *language, const char *source, const char *folder,
                         const char *library, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (!add_words(builder, language->compiler_variable, language->compiler, error))
        return false;
    g_strv_builder_add_many(builder, "-O2", "-fPIC", "-shared", "-pthread", "-I", folder, "-o",
                            library, source, NULL);
    /* The user's flags come last, where they override ours and where libraries belong. */
    if (!add_words(builder, language->flags_variable, NULL, error) ||
        !add_words(builder, "LDFLAGS", NULL, error))
        return false;
    g_strv_builder_add(builder, "-lm");
    g_auto(GStrv) command = g_strv_builder_end(builder);
    int status = 0;
    if (!g_spawn_sync(NULL, command, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL, NULL,
                      NULL, NULL, NULL, &status, error))
        return false;
    return status == 0 || sf_fail(error, "%s could not compile it", command[0]);
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *place)
{
    return g_remove(path);
}

/* Returns an open descriptor of the library, or -1. */
static int compile(const Language *language, const char *source, GError **error)
{
    g_autofree char *folder = g_dir_make_tmp("scalefit-XXXXXX", error);
    if (!folder)
        return -1;
    g_autofree char *library = g_build_filename(folder, "plugin.so", NULL);
    int file = -1;
    if (write_headers(folder, error) && run_compiler(language, source, folder, library, error)) {
        file = open(library, O_RDONLY | O_CLOEXEC);
        if (file < 0)
            (void)sf_fail(error, "the compiler made no library");
    }
    nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    return file;
}

SfPlugin *sf_plugin_prepare(const char *path, GError **error)
{
    if (access(path, R_OK)) {
        (void)sf_fail(error, "%s: %s", path, g_strerror(errno));
        return NULL;
    }
    g_autofree char *folder = g_get_current_dir();
    g_autofree char *library =
        g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(folder, path, NULL);
    int compiled = -1;
    for (size_t i = 0; i < G_N_ELEMENTS(LANGUAGES); i++) {
        if (!g_str_has_suffix(path, LANGUAGES[i].suffix))
            continue;
        compiled = compile(&LANGUAGES[i], library, error);
        if (compiled < 0) {
            g_prefix_error(error, "%s: ", path);
            return NULL;
        }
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
