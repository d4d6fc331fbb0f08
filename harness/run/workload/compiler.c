#include "run/workload/compiler.h"

#include "base/embedded.h"
#include "run/exec/launch.h"
#include "run/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib/gstdio.h>
#include <poll.h>
#include <signal.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SLICE_MS = 100
};

typedef struct {
    bool built;
    char text[PATH_MAX]; /* the library's path, or why there is none */
} Report;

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
    g_strv_builder_add_many(builder, "-O2", "-fPIC", "-shared", "-pthread", "-I", folder, "-o",
                            library, source, NULL);
    /* The user's flags come last, where they override ours and where libraries belong. */
    if (!add_words(builder, language->flags_variable, NULL, error) ||
        !add_words(builder, "LDFLAGS", NULL, error))
        return NULL;
    g_strv_builder_add(builder, "-lm");
    return g_strv_builder_end(builder);
}

/* All but SIGTTOU, which would stop a compiler that writes from outside the terminal's group. */
static void unblock_signals(G_GNUC_UNUSED void *context)
{
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGTTOU);
    sigprocmask(SIG_SETMASK, &blocked, NULL);
}

static bool run_compiler(const SfLauncher *launcher, GStrv command, const char *folder,
                         GError **error)
{
    /* The compiler's own temporary files must go with the folder. */
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "TMPDIR", folder, TRUE);
    GPid pid = 0;
    if (!g_spawn_async(NULL, command, environment,
                       G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_DO_NOT_REAP_CHILD,
                       unblock_signals, NULL, &pid, error))
        return false;
    struct pollfd watched[] = {{launcher->children, POLLIN, 0}, {launcher->lifeline, POLLIN, 0}};
    int status = 0;
    while (waitpid(pid, &status, WNOHANG) == 0) {
        poll(watched, G_N_ELEMENTS(watched), -1);
        struct signalfd_siginfo signal;
        if (watched[1].revents || read(launcher->children, &signal, sizeof signal) < 0) {
            kill(pid, SIGKILL);
            sf_end_descendants();
            return sf_fail(error, "interrupted");
        }
    }
    return status == 0 || sf_fail(error, "%s could not compile it", command[0]);
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *place)
{
    return g_remove(path);
}

/* Sends a Report, and clears up once scalefit has hung up or died. */
G_NORETURN static void supervise(const Language *language, const char *source, int socket)
{
    SfLauncher launcher = sf_launcher_open(socket);
    setpgid(0, 0);
    GError *error = NULL;
    g_autofree char *folder = g_dir_make_tmp("scalefit-XXXXXX", &error);
    g_autofree char *library = g_build_filename(folder, "plugin.so", NULL);
    g_auto(GStrv) command = folder && write_headers(folder, &error)
                                ? make_command(language, source, folder, library, &error)
                                : NULL;
    Report report = {.built = command && run_compiler(&launcher, command, folder, &error)};
    g_strlcpy(report.text, error ? error->message : library, sizeof report.text);
    send(socket, &report, sizeof report, MSG_NOSIGNAL);
    recv(socket, &report, sizeof report, 0);
    if (folder)
        nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    _exit(0);
}

static bool receive_library(int socket, int *library, GError **error)
{
    struct pollfd watched = {.fd = socket, .events = POLLIN};
    while (poll(&watched, 1, SLICE_MS) <= 0)
        if (sf_interrupt_signal())
            return sf_fail_as(error, SF_ERROR_INTERRUPTED, "interrupted");
    Report report;
    if (recv(socket, &report, sizeof report, 0) != sizeof report)
        return sf_fail(error, "the process that compiled it was killed");
    if (!report.built)
        return sf_fail(error, "%s", report.text);
    *library = open(report.text, O_RDONLY | O_CLOEXEC);
    return *library >= 0 || sf_fail(error, "the compiler made no library");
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

int sf_compile(const char *path, GError **error)
{
    const Language *language = find_language(path);
    g_assert(language);
    int ends[2] = {-1, -1};
    pid_t pid = socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) ? -1 : fork();
    if (pid == 0) {
        close(ends[0]);
        supervise(language, path, ends[1]);
    }
    if (pid < 0)
        (void)sf_fail(error, "cannot start a process: %s", g_strerror(errno));
    close(ends[1]);
    int library = -1;
    if (pid > 0)
        receive_library(ends[0], &library, error);
    close(ends[0]);
    if (pid > 0)
        waitpid(pid, NULL, 0);
    return library;
}
