#include "process/keeper.h"

#include "bare/affinity.h"
#include "bare/clock.h"
#include "bare/family.h"
#include "bare/message.h"

#include <fcntl.h>
#include <ftw.h>
#include <glib/gstdio.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

/* Between SIGTERM and SIGKILL, for a launcher to end its ranks on other machines. */
static const double GRACE_S = 1.5;

typedef struct {
    int socket;
    int children; /* becomes readable when a child ends or stops */
    SfMessage message;
    char *folder;

    pid_t pid; /* of the program; 0 once it has been reaped */
    bool gently;
    int64_t start_ns;
} Keeper;

static void report(Keeper *keeper, SfKeeperReport what, const char *text)
{
    what.has_children = sf_has_children();
    sf_message_reset(&keeper->message);
    sf_put(&keeper->message, &what, sizeof what);
    sf_put_text(&keeper->message, text);
    sf_send(keeper->socket, &keeper->message);
}

/* The strings stay those of the message. */
static char **take_texts(SfMessage *message)
{
    GPtrArray *texts = g_ptr_array_new();
    do
        g_ptr_array_add(texts, (char *)sf_take_text(message));
    while (texts->pdata[texts->len - 1]);
    return (char **)g_ptr_array_free(texts, FALSE);
}

/* A process group of its own, out of reach of Ctrl-C, and signals as a shell would leave them. */
static void set_attributes(posix_spawnattr_t *attributes, bool shares_terminal)
{
    posix_spawnattr_init(attributes);
    sigset_t signals;
    sigemptyset(&signals);
    if (shares_terminal)
        sigaddset(&signals, SIGTTOU);
    posix_spawnattr_setsigmask(attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(attributes, &signals);
    posix_spawnattr_setflags(attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK |
                                             POSIX_SPAWN_SETSIGDEF);
}

/* Returns an errno. Descriptors arrive in ascending order, so none is overwritten before its turn.
 */
static int spawn(Keeper *keeper, const SfKeeperOrder *order, char **argv, char **environment)
{
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    for (int i = 0; i < keeper->message.file_count; i++)
        posix_spawn_file_actions_adddup2(&files, keeper->message.files[i], i);
    posix_spawnattr_t attributes;
    set_attributes(&attributes, order->shares_terminal);
    keeper->gently = order->gently;
    keeper->start_ns = sf_now_ns();
    pid_t pid = 0;
    int cause = posix_spawnp(&pid, argv[0], &files, &attributes, argv, environment);
    keeper->pid = cause ? 0 : pid;
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return cause;
}

/* The program inherits its CPUs, so the move is not timed. */
static void start(Keeper *keeper, const SfKeeperOrder *order)
{
    SfMessage *message = &keeper->message;
    const int *cpus = sf_take(message, order->cpu_count * sizeof(int));
    g_autofree char **argv = take_texts(message);
    g_autofree char **environment = take_texts(message);
    SfAffinity all = sf_affinity_get();
    bool confined = !cpus || sf_affinity_confine(cpus, order->cpu_count);
    int cause = confined ? spawn(keeper, order, argv, environment) : 0;
    if (cpus)
        sf_affinity_restore(&all);
    for (int i = 0; i < message->file_count; i++)
        close(message->files[i]);
    if (confined && !cause)
        return;
    g_autofree char *text =
        confined ? g_strdup_printf("cannot run '%s': %s", argv[0], g_strerror(cause))
                 : g_strdup("cannot confine it to its CPUs: not all of them are available");
    report(keeper, (SfKeeperReport){.kind = SF_ORDER_START, .failed = true}, text);
}

static double seconds_of(struct timeval time)
{
    return (double)((int64_t)time.tv_sec * 1000000 + time.tv_usec) / 1e6;
}

/* Reaps orphans too, so that a long run does not pile them up. */
static void reap(Keeper *keeper)
{
    struct signalfd_siginfo signal;
    if (read(keeper->children, &signal, sizeof signal) < 0)
        return;
    int status = 0;
    struct rusage usage;
    for (pid_t pid; (pid = wait4(-1, &status, WNOHANG | WUNTRACED, &usage)) > 0;) {
        bool stopped = WIFSTOPPED(status);
        if (pid != keeper->pid ||
            (stopped && WSTOPSIG(status) != SIGTTIN && WSTOPSIG(status) != SIGTTOU))
            continue;
        SfEnding ending = {status, (double)(sf_now_ns() - keeper->start_ns) / 1e9,
                           seconds_of(usage.ru_utime), seconds_of(usage.ru_stime)};
        keeper->pid = stopped ? pid : 0;
        report(keeper, (SfKeeperReport){.kind = SF_ORDER_START, .ending = ending}, NULL);
    }
}

static void ask_to_end(Keeper *keeper)
{
    kill(-keeper->pid, SIGTERM);
    kill(-keeper->pid, SIGCONT);
    double deadline_s = sf_now_s() + GRACE_S;
    for (double left_s; keeper->pid && (left_s = deadline_s - sf_now_s()) > 0;) {
        poll(&(struct pollfd){.fd = keeper->children, .events = POLLIN}, 1,
             (int)(left_s * 1e3) + 1);
        reap(keeper);
    }
}

/* Only children, whose numbers cannot have passed to a stranger. Another user's cannot be killed.
 */
static void kill_child(const SfRelative *relative, void *killed)
{
    if (relative->parent == getpid() && kill(relative->pid, SIGKILL) == 0)
        g_array_append_val((GArray *)killed, relative->pid);
}

static bool kill_children(void)
{
    g_autoptr(GArray) killed = g_array_new(FALSE, FALSE, sizeof(pid_t));
    sf_visit_descendants(kill_child, killed);
    for (guint i = 0; i < killed->len; i++)
        waitpid(g_array_index(killed, pid_t, i), NULL, __WALL);
    return killed->len > 0;
}

static void end_all(Keeper *keeper)
{
    if (keeper->pid && keeper->gently)
        ask_to_end(keeper);
    if (keeper->pid) {
        kill(-keeper->pid, SIGKILL);
        if (kill(keeper->pid, SIGKILL) == 0)
            waitpid(keeper->pid, NULL, 0);
        keeper->pid = 0;
    }
    /* Each death makes children of the next generation. Usually there is none to begin with. */
    pid_t reaped;
    do
        reaped = waitpid(-1, NULL, WNOHANG | __WALL);
    while (reaped > 0 || (reaped == 0 && kill_children()));
}

static void make_folder(Keeper *keeper)
{
    g_autoptr(GError) error = NULL;
    keeper->folder = g_dir_make_tmp("scalefit-XXXXXX", &error);
    report(keeper, (SfKeeperReport){.kind = SF_ORDER_FOLDER, .failed = !keeper->folder},
           keeper->folder ? keeper->folder : error->message);
}

static bool obey(Keeper *keeper)
{
    if (!sf_receive(keeper->socket, &keeper->message))
        return false;
    const SfKeeperOrder *order = sf_take(&keeper->message, sizeof *order);
    if (order->kind == SF_ORDER_START) {
        start(keeper, order);
    } else if (order->kind == SF_ORDER_FOLDER) {
        make_folder(keeper);
    } else {
        end_all(keeper);
        report(keeper, (SfKeeperReport){.kind = SF_ORDER_END}, NULL);
    }
    return true;
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *place)
{
    return g_remove(path);
}

/*
 * Holds nothing of scalefit's open: not its output, for which a reader waits, nor the socket of
 * another keeper. What scalefit inherited stays, since a command may name it, as in /dev/fd/63.
 */
static void drop_files(int socket)
{
    int null = open("/dev/null", O_RDWR | O_CLOEXEC);
    for (int file = STDIN_FILENO; file <= STDERR_FILENO; file++)
        dup2(null, file);
    g_autoptr(GDir) files = g_dir_open("/proc/self/fd", 0, NULL);
    g_autoptr(GArray) own = g_array_new(FALSE, FALSE, sizeof(int));
    for (const char *name; files && (name = g_dir_read_name(files));) {
        int file = (int)strtol(name, NULL, 10);
        if (file != socket && fcntl(file, F_GETFD) & FD_CLOEXEC)
            g_array_append_val(own, file);
    }
    g_clear_pointer(&files, g_dir_close);
    for (guint i = 0; i < own->len; i++)
        close(g_array_index(own, int, i));
}

/* Out of reach of what is sent to scalefit by its group or its name, and deaf to the rest. */
static int stand_apart(void)
{
    setpgid(0, 0);
    prctl(PR_SET_NAME, "sf-keeper");
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    sigset_t signals;
    sigfillset(&signals);
    sigprocmask(SIG_SETMASK, &signals, NULL);
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    return signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK);
}

void sf_keep(int socket)
{
    drop_files(socket);
    Keeper keeper = {.socket = socket, .children = stand_apart()};
    struct pollfd watched[] = {{keeper.children, POLLIN, 0}, {socket, POLLIN, 0}};
    do {
        poll(watched, G_N_ELEMENTS(watched), -1);
        if (watched[0].revents)
            reap(&keeper);
    } while (!watched[1].revents || obey(&keeper));
    end_all(&keeper);
    if (keeper.folder)
        nftw(keeper.folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    _exit(0);
}
