#include "run/workload/process.h"

#include "base/format.h"
#include "run/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SLICE_MS = 100,
    SUCCESS = -1,
};

struct SfProcess {
    pid_t pid; /* 0 once it has ended */
    int socket;
    size_t request_size;
};

typedef struct {
    int code; /* SUCCESS, or the SfErrorCode of the message that follows */
    guint length;
} Header;

static bool send_all(int socket, const void *data, size_t size)
{
    return !size || send(socket, data, size, MSG_NOSIGNAL) == (ssize_t)size;
}

static bool receive_all(int socket, void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t got = recv(socket, (char *)data + done, size - done, 0);
        if (got == 0 || (got < 0 && errno != EINTR))
            return false;
        done += got > 0 ? (size_t)got : 0;
    }
    return true;
}

G_NORETURN static void serve_parent(SfServe serve, void *context, size_t request_size, int socket)
{
    dup2(STDERR_FILENO, STDOUT_FILENO);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    void *request = g_malloc(request_size);
    while (receive_all(socket, request, request_size)) {
        g_autoptr(GByteArray) reply = g_byte_array_new();
        g_autoptr(GError) error = NULL;
        Header header = {.code = SUCCESS};
        if (!serve(context, request, reply, &error)) {
            header.code = error->domain == SF_ERROR ? error->code : SF_ERROR_INPUT;
            g_byte_array_set_size(reply, 0);
            g_byte_array_append(reply, (guint8 *)error->message, (guint)strlen(error->message) + 1);
        }
        (void)fflush(stdout);
        header.length = reply->len;
        g_byte_array_prepend(reply, (guint8 *)&header, sizeof header);
        if (!send_all(socket, reply->data, reply->len))
            break;
    }
    kill(0, SIGKILL);
    _exit(0);
}

SfProcess *sf_process_start(SfServe serve, void *context, size_t request_size, GError **error)
{
    int sockets[2] = {-1, -1};
    pid_t parent = getpid();
    pid_t pid = -1;
    (void)fflush(stdout);
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) == 0)
        pid = fork();
    if (pid == 0) {
        sf_interrupt_detach_child(parent);
        close(sockets[0]);
        serve_parent(serve, context, request_size, sockets[1]);
    }
    int cause = errno;
    close(sockets[1]);
    if (pid < 0) {
        close(sockets[0]);
        (void)sf_fail(error, "cannot start a process: %s", g_strerror(cause));
        return NULL;
    }
    setpgid(pid, pid);
    SfProcess *process = g_new(SfProcess, 1);
    *process = (SfProcess){pid, sockets[0], request_size};
    return process;
}

/* Returns the wait status. A child that is already dying keeps its own. */
static int end(SfProcess *process)
{
    int status = 0;
    kill(-process->pid, SIGKILL);
    kill(process->pid, SIGKILL);
    waitpid(process->pid, &status, 0);
    process->pid = 0;
    return status;
}

static bool fail_for_death(SfProcess *process, GError **error)
{
    int status = end(process);
    if (WIFEXITED(status))
        return sf_fail_as(error, SF_ERROR_WORKLOAD, "it ended its process, with exit status %d",
                          WEXITSTATUS(status));
    return sf_fail_as(error, SF_ERROR_WORKLOAD, "it crashed with SIG%s (%s)",
                      sigabbrev_np(WTERMSIG(status)), g_strsignal(WTERMSIG(status)));
}

/* Without reaping it, since its process group is still to be killed. */
static bool has_died(const SfProcess *process)
{
    siginfo_t info = {0};
    return waitid(P_PID, process->pid, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid;
}

/* Counts slices rather than reading a clock, so that Ctrl-Z does not look like a hang. */
static bool await_reply(SfProcess *process, double timeout_s, GError **error)
{
    struct pollfd watched = {.fd = process->socket, .events = POLLIN};
    for (int64_t waited_ms = 0; (double)waited_ms < timeout_s * 1000;) {
        int ready = poll(&watched, 1, SLICE_MS);
        if (ready > 0)
            return true;
        if (ready < 0)
            continue;
        waited_ms += SLICE_MS;
        if (has_died(process))
            return fail_for_death(process, error);
        if (sf_interrupt_signal()) {
            end(process);
            return sf_fail_as(error, SF_ERROR_INTERRUPTED, "interrupted");
        }
    }
    end(process);
    return sf_fail_as(error, SF_ERROR_HANG,
                      "it hung: no answer in %s, from a deadlock or an operation that needs a "
                      "longer --timeout",
                      sf_duration(timeout_s).text);
}

GBytes *sf_process_ask(SfProcess *process, const void *request, double timeout_s, GError **error)
{
    Header header = {0};
    bool sent = send_all(process->socket, request, process->request_size);
    if (sent && !await_reply(process, timeout_s, error))
        return NULL;
    bool announced = sent && receive_all(process->socket, &header, sizeof header);
    g_autofree char *reply = announced ? g_malloc(header.length) : NULL;
    if (!announced || !receive_all(process->socket, reply, header.length))
        fail_for_death(process, error);
    else if (header.code != SUCCESS)
        (void)sf_fail_as(error, header.code, "%s", reply);
    else
        return g_bytes_new_take(g_steal_pointer(&reply), header.length);
    return NULL;
}

bool sf_process_alive(const SfProcess *process)
{
    return process && process->pid;
}

void sf_process_free(SfProcess *process)
{
    if (!process)
        return;
    if (process->pid)
        end(process);
    close(process->socket);
    g_free(process);
}
