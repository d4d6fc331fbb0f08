#include "run/exec/keeper.h"

#include "run/interrupt.h"

#include <errno.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SLICE_MS = 100
};

struct SfKeeper {
    pid_t pid;
    int socket;
};

typedef struct {
    int n;
    double timeout_s;
} Order;

typedef struct {
    SfTrial trial;
    SfMetricUnit unit;
    SfErrorCode code;
    char failure[8192]; /* empty on success */
} Answer;

G_NORETURN static void keep(SfJob job, int socket)
{
    /* Out of reach of what is sent to scalefit by its group or its name. */
    setpgid(0, 0);
    prctl(PR_SET_NAME, "sf-keeper");
    SfLauncher launcher = sf_launcher_open(socket);
    for (Order order; recv(socket, &order, sizeof order, 0) == sizeof order;) {
        Answer answer = {0};
        g_autoptr(GError) error = NULL;
        if (!sf_job_run(&job, &launcher, order.n, order.timeout_s, &answer.trial, &error)) {
            answer.code = error->code;
            g_strlcpy(answer.failure, error->message, sizeof answer.failure);
        }
        answer.unit = job.unit;
        send(socket, &answer, sizeof answer, MSG_NOSIGNAL);
    }
    _exit(0);
}

SfKeeper *sf_keeper_start(const SfJob *job, GError **error)
{
    int ends[2] = {-1, -1};
    pid_t pid = socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) ? -1 : fork();
    if (pid < 0)
        (void)sf_fail(error, "cannot start a process: %s", g_strerror(errno));
    if (pid <= 0)
        close(ends[0]);
    if (pid == 0)
        keep(*job, ends[1]);
    close(ends[1]);
    return pid < 0 ? NULL : g_memdup2(&(SfKeeper){pid, ends[0]}, sizeof(SfKeeper));
}

static void dismiss(const SfKeeper *keeper)
{
    /* Closing would not do: a keeper that was forked later holds this end too. */
    shutdown(keeper->socket, SHUT_RDWR);
}

void sf_keeper_free(SfKeeper *keeper)
{
    dismiss(keeper);
    close(keeper->socket);
    waitpid(keeper->pid, NULL, 0);
    g_free(keeper);
}

bool sf_keeper_run(SfKeeper *keeper, int n, double timeout_s, SfTrial *trial, SfMetricUnit *unit,
                   GError **error)
{
    send(keeper->socket, &(Order){n, timeout_s}, sizeof(Order), MSG_NOSIGNAL);
    struct pollfd watched = {.fd = keeper->socket, .events = POLLIN};
    while (poll(&watched, 1, SLICE_MS) <= 0) {
        if (sf_interrupt_signal()) {
            dismiss(keeper);
            return sf_fail_as(error, SF_ERROR_INTERRUPTED, "interrupted");
        }
    }
    Answer answer;
    if (recv(keeper->socket, &answer, sizeof answer, 0) != sizeof answer)
        return sf_fail_as(error, SF_ERROR_WORKLOAD, "the process that ran it was killed");
    *trial = answer.trial;
    *unit = answer.unit;
    return !*answer.failure || sf_fail_as(error, answer.code, "%s", answer.failure);
}
