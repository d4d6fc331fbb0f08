#include "measure/workload/loader.h"

#include "bare/message.h"
#include "measure/command/output.h"
#include "worker/protocol.h"

#include <fcntl.h>
#include <link.h>
#include <string.h>
#include <unistd.h>

#define TRACE "LD_TRACE_LOADED_OBJECTS"

static const char WORKER[] = "scalefit-worker";
/* In the loader's list these separate names, or start a variable. */
static const char SPECIAL[] = " :$";
static const double LISTING_TIMEOUT_S = 60;

struct SfLoading {
    GPtrArray *names; /* for the loader, in order */
    GArray *files;    /* int, owned: the worker's descriptors from SF_WORKER_FIRST_LIBRARY on */
};

SfLoading *sf_loading_new(void)
{
    SfLoading *loading = g_new(SfLoading, 1);
    *loading =
        (SfLoading){g_ptr_array_new_with_free_func(g_free), g_array_new(FALSE, FALSE, sizeof(int))};
    return loading;
}

void sf_loading_free(SfLoading *loading)
{
    for (guint i = 0; i < loading->files->len; i++)
        close(g_array_index(loading->files, int, i));
    g_array_unref(loading->files);
    g_ptr_array_unref(loading->names);
    g_free(loading);
}

static char *name_through(SfLoading *loading, int file, const char *inside)
{
    g_array_append_val(loading->files, file);
    return g_strdup_printf("/proc/self/fd/%u%s%s",
                           SF_WORKER_FIRST_LIBRARY + loading->files->len - 1, inside ? "/" : "",
                           inside ? inside : "");
}

/* A path that the list cannot hold goes by descriptor: its folder's if possible, for $ORIGIN. */
static char *name_path(SfLoading *loading, const char *path)
{
    if (!strpbrk(path, SPECIAL))
        return g_strdup(path);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    return strpbrk(name, SPECIAL) ? name_through(loading, open(path, O_PATH | O_CLOEXEC), NULL)
                                  : name_through(loading, open(folder, O_PATH | O_CLOEXEC), name);
}

const char *sf_loading_add(SfLoading *loading, const SfLibrary *library)
{
    char *name = library->file < 0
                     ? name_path(loading, library->path)
                     : name_through(loading, fcntl(library->file, F_DUPFD_CLOEXEC, 0), NULL);
    g_ptr_array_add(loading->names, name);
    for (char **path = library->needed; path && *path; path++)
        g_ptr_array_add(loading->names, name_path(loading, *path));
    return name;
}

/* The first object is this program. */
static int find_interpreter(struct dl_phdr_info *program, G_GNUC_UNUSED size_t size, void *path)
{
    for (int i = 0; i < program->dlpi_phnum; i++)
        if (program->dlpi_phdr[i].p_type == PT_INTERP)
            *(const char **)path =
                (const char *)(program->dlpi_addr + program->dlpi_phdr[i].p_vaddr);
    return 1;
}

/* The tests of a cross-build run under an emulator, which must then run the loader too. */
static GStrvBuilder *begin_command(void)
{
    GStrvBuilder *command = g_strv_builder_new();
    g_auto(GStrv) emulator = g_strsplit(SF_EMULATOR, " ", -1);
    const char *interpreter = "";
    dl_iterate_phdr(find_interpreter, &interpreter);
    g_autofree char *loader = g_strconcat(SF_EMULATED_ROOT, interpreter, NULL);
    g_strv_builder_addv(command, (const char **)emulator);
    g_strv_builder_add(command, loader);
    return command;
}

/* It lies beside scalefit where that was built, and in a folder of its own once installed. */
static char *find_worker(GError **error)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", error);
    if (!program)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(program);
    g_autofree char *beside = g_build_filename(folder, WORKER, NULL);
    g_autofree char *installed = g_build_filename(folder, SF_INSTALLED_WORKER_FOLDER, WORKER, NULL);
    if (access(beside, R_OK) == 0)
        return g_steal_pointer(&beside);
    if (access(installed, R_OK) == 0)
        return g_steal_pointer(&installed);
    (void)sf_fail(error,
                  "the program that runs workloads is missing; copy %s to %s along with scalefit",
                  WORKER, folder);
    return NULL;
}

static bool add_worker(GStrvBuilder *command, const SfLoading *loading, GError **error)
{
    g_autofree char *worker = find_worker(error);
    if (!worker)
        return false;
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < loading->names->len; i++)
        g_string_append_printf(list, "%s%s", i ? ":" : "", (char *)loading->names->pdata[i]);
    if (list->len)
        g_strv_builder_add_many(command, "--preload", list->str, NULL);
    g_strv_builder_add(command, worker);
    return true;
}

/* `first` are the descriptors that come before the libraries'. */
static bool start(const SfLoading *loading, SfSupervisor *supervisor, GStrvBuilder *command,
                  char *const *environment, const int *first, GError **error)
{
    int files[SF_MOST_FILES];
    int count = SF_WORKER_FIRST_LIBRARY + (int)loading->files->len;
    if (count > SF_MOST_FILES)
        return sf_fail(error, "too many of its libraries have a space or a colon in their paths");
    for (int i = 0; i < count; i++)
        files[i] = i < SF_WORKER_FIRST_LIBRARY
                       ? first[i]
                       : g_array_index(loading->files, int, i - SF_WORKER_FIRST_LIBRARY);
    g_auto(GStrv) argv = g_strv_builder_end(command);
    sf_supervisor_start(supervisor, &(SfLaunch){.argv = argv,
                                                .environment = environment,
                                                .files = files,
                                                .file_count = count,
                                                .shares_terminal = true});
    return true;
}

bool sf_loading_start(const SfLoading *loading, SfSupervisor *supervisor, int socket, int arena,
                      GError **error)
{
    g_autoptr(GStrvBuilder) command = begin_command();
    const int first[] = {-1, STDERR_FILENO, STDERR_FILENO, socket, arena};
    return add_worker(command, loading, error) &&
           start(loading, supervisor, command, NULL, first, error);
}

static char *find_group(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

/* Returns what the loader printed, unless that is a complaint. */
static char *ask_loader(const SfLoading *loading, SfSupervisor *supervisor, GStrvBuilder *command,
                        char *const *environment, GError **error)
{
    g_autoptr(SfOutput) output = sf_output_new(NULL, error);
    if (!output || !start(loading, supervisor, command, environment,
                          (const int[]){-1, output->inlet, output->inlet, -1, -1}, error))
        return NULL;
    SfWatch watch = sf_output_watch(output);
    SfEnding ending = {.status = -1};
    if (sf_supervisor_wait(supervisor, &watch, 1, LISTING_TIMEOUT_S, &ending, error) ==
        SF_WAIT_FAILED)
        return NULL;
    sf_output_finish(output);
    const char *text = output->text->str;
    g_autofree char *symbol = find_group("undefined symbol: (\\S+)", text);
    g_autofree char *cause = find_group("shared libraries: (?:/.*?: )?(.+)", text);
    if (symbol)
        (void)sf_fail(error,
                      "cannot load it: undefined symbol: %s; link it to the library that has it",
                      symbol);
    else if (ending.status)
        (void)sf_fail(error, "cannot load it: %s", cause ? cause : "it is not a shared library");
    return symbol || ending.status ? NULL : g_strdup(text);
}

/* The loader lists them in the order in which it searches them: "\tNAME => PATH (ADDRESS)". */
static GStrv list_before_libc(const char *listing)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    g_auto(GStrv) lines = g_strsplit(listing, "\n", -1);
    for (char **line = lines; *line && !g_str_has_prefix(*line, "\tlibc.so"); line++) {
        g_autofree char *path = find_group("^\\t(?:.*? => )?(.*/.*) \\(0x[0-9a-f]+\\)$", *line);
        if (path)
            g_strv_builder_add(paths, path);
    }
    return g_strv_builder_end(paths);
}

static bool find_needed(SfLibrary *library, SfSupervisor *supervisor, GError **error)
{
    g_autoptr(SfLoading) loading = sf_loading_new();
    g_autoptr(GStrvBuilder) command = begin_command();
    g_strv_builder_add_many(command, "--list",
                            library->file < 0 ? library->path : sf_loading_add(loading, library),
                            NULL);
    g_autofree char *listing = ask_loader(loading, supervisor, command, NULL, error);
    library->needed = listing ? list_before_libc(listing) : NULL;
    return listing != NULL;
}

/* As `ldd -r` does. Otherwise a missing function would show only when it is first called. */
static bool check_symbols(const SfLibrary *library, SfSupervisor *supervisor, GError **error)
{
    g_autoptr(SfLoading) loading = sf_loading_new();
    sf_loading_add(loading, library);
    g_autoptr(GStrvBuilder) command = begin_command();
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "LD_WARN", "1", TRUE);
    environment = g_environ_setenv(environment, "LD_BIND_NOW", "1", TRUE);
    /* An emulator's own loader must not see this one. */
    environment = *SF_EMULATOR ? g_environ_setenv(environment, "QEMU_SET_ENV", TRACE "=1", TRUE)
                               : g_environ_setenv(environment, TRACE, "1", TRUE);
    g_autofree char *listing = add_worker(command, loading, error)
                                   ? ask_loader(loading, supervisor, command, environment, error)
                                   : NULL;
    return listing != NULL;
}

bool sf_library_resolve(SfLibrary *library, SfSupervisor *supervisor, GError **error)
{
    return find_needed(library, supervisor, error) && check_symbols(library, supervisor, error);
}
