#include "run/exec/launch.h"

#include "base/format.h"
#include "machine/topology.h"
#include "run/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <sched.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

/* Between SIGTERM and SIGKILL, for a launcher to end its ranks on other machines. */
static const double GRACE_S = 1.5;

enum {
    SHELL_CANNOT_EXECUTE = 126,
    SHELL_NOT_FOUND = 127,
};

typedef struct {
    cpu_set_t sets[SF_MOST_CPUS / CPU_SETSIZE];
} Mask;

typedef enum {
    ENDED,
    WANTS_TERMINAL,
    LATE,
    DISMISSED,
} Ending;

typedef struct {
    const SfLaunch *launch;
    pid_t pid;
    int status;
    struct rusage usage;
} Run;

SfLauncher sf_launcher_open(int lifeline)
{
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    sigset_t signals;
    sigfillset(&signals);
    sigprocmask(SIG_SETMASK, &signals, NULL);
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    return (SfLauncher){lifeline, signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK),
                        open("/dev/null", O_RDWR | O_CLOEXEC)};
}

static bool confine(const SfLaunch *launch, GError **error)
{
    Mask mask = {0};
    for (int i = 0; i < launch->cpu_count; i++)
        CPU_SET_S(launch->cpus[i], sizeof mask, mask.sets);
    if (!launch->cpu_count)
        return true;
    Mask granted = {0};
    /* The kernel drops, without a word, CPUs that have gone offline or left the cpuset. */
    return (sched_setaffinity(0, sizeof mask, mask.sets) == 0 &&
            sched_getaffinity(0, sizeof granted, granted.sets) == 0 &&
            CPU_EQUAL_S(sizeof mask, mask.sets, granted.sets)) ||
           sf_fail(error, "cannot confine it to its CPUs: not all of them are available");
}

/* Returns an errno. The command gets a process group of its own, and signals as a shell gives. */
static int spawn(const SfLauncher *launcher, Run *run)
{
    const SfLaunch *launch = run->launch;
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, launcher->null, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, launch->out ? launch->out->inlet : launcher->null,
                                     STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, launch->err->inlet, STDERR_FILENO);

    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK |
                                              POSIX_SPAWN_SETSIGDEF);
    int cause = posix_spawnp(&run->pid, launch->argv[0], &files, &attributes, launch->argv,
                             launch->environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return cause;
}

/* Reaps orphans too, so that a long run does not pile them up. */
static bool reap(Run *run, Ending *ending)
{
    int status = 0;
    struct rusage usage;
    for (pid_t pid; (pid = wait4(-1, &status, WNOHANG | WUNTRACED, &usage)) > 0;) {
        bool stopped = WIFSTOPPED(status);
        if (pid != run->pid ||
            (stopped && WSTOPSIG(status) != SIGTTIN && WSTOPSIG(status) != SIGTTOU))
            continue;
        run->status = status;
        run->usage = usage;
        *ending = stopped ? WANTS_TERMINAL : ENDED;
        return true;
    }
    return false;
}

/* Reads the output meanwhile. It does not wait for the pipes, which a background child may hold. */
static Ending await_end(int lifeline, int children, Run *run, double deadline_s)
{
    SfOutput *out = run->launch->out;
    SfOutput *err = run->launch->err;
    struct pollfd watched[] = {{children, POLLIN, 0},
                               {lifeline, POLLIN, 0},
                               {out ? out->outlet : -1, POLLIN, 0},
                               {err->outlet, POLLIN, 0}};
    for (double left_s; (left_s = deadline_s - sf_now_s()) > 0;) {
        poll(watched, G_N_ELEMENTS(watched), (int)ceil(fmin(left_s, 60) * 1000));
        struct signalfd_siginfo signal;
        Ending ending;
        if (watched[0].revents && read(children, &signal, sizeof signal) > 0 && reap(run, &ending))
            return ending;
        if (watched[1].revents)
            return DISMISSED;
        if (watched[2].revents)
            sf_output_read(out);
        if (watched[3].revents)
            sf_output_read(err);
    }
    return LATE;
}

static void end_group(const SfLauncher *launcher, Run *run)
{
    kill(-run->pid, SIGTERM);
    kill(-run->pid, SIGCONT);
    if (await_end(-1, launcher->children, run, sf_now_s() + GRACE_S) != ENDED)
        kill(-run->pid, SIGKILL);
}

static bool judge(const Run *run, Ending ending, GError **error)
{
    if (ending == DISMISSED)
        return sf_fail_as(error, SF_ERROR_INTERRUPTED, "interrupted");
    if (ending == LATE)
        return sf_fail_as(error, SF_ERROR_HANG,
                          "it timed out after %s: it hung, or needs a longer --timeout",
                          sf_duration(run->launch->timeout_s).text);
    if (ending == WANTS_TERMINAL)
        return sf_fail_as(error, SF_ERROR_WORKLOAD,
                          "it stopped to use the terminal, as for a password");
    if (WIFSIGNALED(run->status))
        return sf_fail_as(error, SF_ERROR_WORKLOAD, "it was killed by signal %d (%s)",
                          WTERMSIG(run->status), g_strsignal(WTERMSIG(run->status)));
    int status = WEXITSTATUS(run->status);
    bool missing =
        run->launch->shell && (status == SHELL_NOT_FOUND || status == SHELL_CANNOT_EXECUTE);
    return !status || sf_fail_as(error, missing ? SF_ERROR_INPUT : SF_ERROR_WORKLOAD,
                                 "it ended with exit status %d", status);
}

static double seconds_of(struct timeval time)
{
    return (double)((int64_t)time.tv_sec * 1000000 + time.tv_usec) / 1e6;
}

bool sf_launch(const SfLauncher *launcher, const SfLaunch *launch, SfCost *cost, GError **error)
{
    /* The command inherits its CPUs, so the move is not timed. Its output is read from any CPU. */
    Mask all = {0};
    sched_getaffinity(0, sizeof all, all.sets);
    Run run = {.launch = launch};
    bool confined = confine(launch, error);
    int64_t start_ns = sf_now_ns();
    int cause = confined ? spawn(launcher, &run) : 0;
    sched_setaffinity(0, sizeof all, all.sets);
    if (!confined)
        return false;
    if (cause)
        return sf_fail(error, "cannot run '%s': %s", launch->argv[0], g_strerror(cause));

    Ending ending =
        await_end(launcher->lifeline, launcher->children, &run, sf_now_s() + launch->timeout_s);
    *cost = (SfCost){(double)(sf_now_ns() - start_ns) / 1e9, seconds_of(run.usage.ru_utime),
                     seconds_of(run.usage.ru_stime)};
    if (ending != ENDED)
        end_group(launcher, &run);
    return judge(&run, ending, error);
}

static pid_t parent_of(const char *process)
{
    g_autofree char *path = g_build_filename("/proc", process, "stat", NULL);
    g_autofree char *text = NULL;
    /* "pid (name) state parent ...", and the name may hold anything. */
    const char *name_end = g_file_get_contents(path, &text, NULL, NULL) ? strrchr(text, ')') : NULL;
    return name_end ? (pid_t)strtol(name_end + strlen(") S"), NULL, 10) : 0;
}

/* Returns whether any child could be killed. One that runs as another user cannot. */
static bool kill_children(void)
{
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    bool killed = false;
    for (const char *name; processes && (name = g_dir_read_name(processes));) {
        pid_t pid = (pid_t)strtol(name, NULL, 10);
        if (pid > 0 && parent_of(name) == getpid() && kill(pid, SIGKILL) == 0) {
            waitpid(pid, NULL, 0);
            killed = true;
        }
    }
    return killed;
}

void sf_end_descendants(void)
{
    /* Each death makes children of the next generation. Usually there is none to begin with. */
    pid_t reaped;
    do
        reaped = waitpid(-1, NULL, WNOHANG);
    while (reaped > 0 || (reaped == 0 && kill_children()));
}
