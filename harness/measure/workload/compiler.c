#include "measure/workload/compiler.h"

#include "base/embedded.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <math.h>
#include <sys/mman.h>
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

static GStrv make_command(const Language *language, const char *source, const char *folder,
                          const char *library, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (!add_words(builder, language->compiler_variable, language->compiler, error))
        return NULL;
    /* The last two make its own functions and thread-local data as cheap as in a program. */
    g_strv_builder_add_many(builder, "-O2", "-fPIC", "-shared", "-pthread",
                            "-fno-semantic-interposition", "-ftls-model=initial-exec", NULL);
    g_strv_builder_add_many(builder, "-I", folder, "-o", library, source, NULL);
    /* The user's flags come last, where they override ours and where libraries belong. */
    if (!add_words(builder, language->flags_variable, NULL, error) ||
        !add_words(builder, "LDFLAGS", NULL, error))
        return NULL;
    g_strv_builder_add(builder, "-lm");
    return g_strv_builder_end(builder);
}

static bool run_compiler(SfSupervisor *supervisor, GStrv command, const char *folder,
                         GError **error)
{
    /* The compiler's own temporary files must go with the folder. */
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "TMPDIR", folder, TRUE);
    sf_supervisor_start(supervisor, &(SfLaunch){.argv = command,
                                                .environment = environment,
                                                .files = (const int[]){-1, -1, STDERR_FILENO},
                                                .file_count = 3,
                                                .shares_terminal = true});
    SfEnding ending;
    return sf_supervisor_wait(supervisor, NULL, 0, INFINITY, &ending, error) == SF_WAIT_ENDED &&
           (ending.status == 0 || sf_fail(error, "%s could not compile it", command[0]));
}

/* There it outlasts the folder, and can be loaded even if that is mounted noexec. */
static int copy_to_memory(const char *library, GError **error)
{
    g_autofree char *bytes = NULL;
    gsize size = 0;
    if (!g_file_get_contents(library, &bytes, &size, NULL)) {
        (void)sf_fail(error, "the compiler made no library");
        return -1;
    }
    int file = memfd_create("scalefit-plugin", MFD_CLOEXEC);
    if (file >= 0 && write(file, bytes, size) == (ssize_t)size)
        return file;
    (void)sf_fail(error, "cannot keep the compiled library in memory: %s", g_strerror(errno));
    close(file);
    return -1;
}

static const Language *find_language(const char *path)
{
    for (size_t i = 0; i < G_N_ELEMENTS(LANGUAGES); i++)
        if (g_str_has_suffix(path, LANGUAGES[i].suffix))
            return &LANGUAGES[i];
    return NULL;
}

bool sf_is_source(const char *path)
{
    return find_language(path) != NULL;
}

int sf_compile(SfSupervisor *supervisor, const char *path, GError **error)
{
    const Language *language = find_language(path);
    g_assert(language);
    g_autofree char *folder = sf_supervisor_make_folder(supervisor, error);
    if (!folder || !write_headers(folder, error))
        return -1;
    g_autofree char *library = g_build_filename(folder, "plugin.so", NULL);
    g_auto(GStrv) command = make_command(language, path, folder, library, error);
    return command && run_compiler(supervisor, command, folder, error)
               ? copy_to_memory(library, error)
               : -1;
}
