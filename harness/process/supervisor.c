#include "process/supervisor.h"

#include "bare/clock.h"
#include "bare/message.h"
#include "process/interrupt.h"
#include "process/keeper.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* A signal that comes just before a wait is noticed within this. */
static const double SLICE_S = 0.1;

struct SfSupervisor {
    pid_t keeper;
    int socket;
    int null;
    bool has_children;
    SfMessage message;
};

SfSupervisor *sf_supervisor_new(GError **error)
{
    int ends[2] = {-1, -1};
    pid_t pid = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) ? -1 : fork();
    if (pid == 0)
        sf_keep(ends[1]);
    if (pid < 0) {
        (void)sf_fail(error, "cannot start a process: %s", g_strerror(errno));
        close(ends[0]);
    }
    close(ends[1]);
    if (pid < 0)
        return NULL;
    SfSupervisor *supervisor = g_new(SfSupervisor, 1);
    *supervisor = (SfSupervisor){
        .keeper = pid, .socket = ends[0], .null = open("/dev/null", O_RDWR | O_CLOEXEC)};
    return supervisor;
}

void sf_supervisor_free(SfSupervisor *supervisor)
{
    shutdown(supervisor->socket, SHUT_RDWR);
    close(supervisor->socket);
    close(supervisor->null);
    waitpid(supervisor->keeper, NULL, 0);
    sf_message_clear(&supervisor->message);
    g_free(supervisor);
}

static SfMessage *begin_order(SfSupervisor *supervisor, SfKeeperOrder order)
{
    sf_message_reset(&supervisor->message);
    sf_put(&supervisor->message, &order, sizeof order);
    return &supervisor->message;
}

/* NULL if it failed. The report's text can be taken from the message next. */
static const SfKeeperReport *receive_report(SfSupervisor *supervisor, GError **error)
{
    if (!sf_receive(supervisor->socket, &supervisor->message)) {
        supervisor->has_children = false;
        (void)sf_fail_as(error, SF_ERROR_WORKLOAD, "the process that ran it was killed");
        return NULL;
    }
    const SfKeeperReport *report = sf_take(&supervisor->message, sizeof *report);
    supervisor->has_children = report->has_children;
    if (report->failed)
        (void)sf_fail(error, "%s", sf_take_text(&supervisor->message));
    return report->failed ? NULL : report;
}

char *sf_supervisor_make_folder(SfSupervisor *supervisor, GError **error)
{
    sf_send(supervisor->socket, begin_order(supervisor, (SfKeeperOrder){.kind = SF_ORDER_FOLDER}));
    return receive_report(supervisor, error) ? g_strdup(sf_take_text(&supervisor->message)) : NULL;
}

void sf_supervisor_start(SfSupervisor *supervisor, const SfLaunch *launch)
{
    SfMessage *message =
        begin_order(supervisor, (SfKeeperOrder){.kind = SF_ORDER_START,
                                                .cpu_count = launch->cpu_count,
                                                .shares_terminal = launch->shares_terminal,
                                                .gently = launch->gently});
    sf_put(message, launch->cpus, launch->cpu_count * sizeof(int));
    sf_put_texts(message, launch->argv);
    sf_put_texts(message, launch->environment ? launch->environment : environ);
    g_assert(launch->file_count <= SF_MOST_FILES);
    message->file_count = launch->file_count;
    for (int i = 0; i < launch->file_count; i++)
        message->files[i] = launch->files[i] < 0 ? supervisor->null : launch->files[i];
    supervisor->has_children = true;
    sf_send(supervisor->socket, message);
}

SfWait sf_supervisor_wait(SfSupervisor *supervisor, const SfWatch *watches, int count,
                          double timeout_s, SfEnding *ending, GError **error)
{
    struct pollfd files[SF_MOST_WATCHES + 1] = {{supervisor->socket, POLLIN, 0}};
    for (int i = 0; i < count; i++)
        files[i + 1] = (struct pollfd){watches[i].file, POLLIN, 0};
    for (double left_s = timeout_s; left_s > 0;) {
        double start_s = sf_now_s();
        int ready = poll(files, count + 1, (int)ceil(fmin(left_s, SLICE_S) * 1e3));
        for (int i = 0; ready > 0 && i < count; i++)
            if (files[i + 1].revents && watches[i].on_ready(watches[i].context))
                return SF_WAIT_READY;
        if (ready > 0 && files[0].revents) {
            const SfKeeperReport *report = receive_report(supervisor, error);
            if (!report)
                return SF_WAIT_FAILED;
            *ending = report->ending;
            return SF_WAIT_ENDED;
        }
        if (sf_interrupt_signal()) {
            (void)sf_fail_as(error, SF_ERROR_INTERRUPTED, "interrupted");
            return SF_WAIT_FAILED;
        }
        left_s -= fmin(sf_now_s() - start_s, 2 * SLICE_S);
    }
    return SF_WAIT_LATE;
}

void sf_supervisor_end_all(SfSupervisor *supervisor)
{
    if (!supervisor->has_children)
        return;
    sf_send(supervisor->socket, begin_order(supervisor, (SfKeeperOrder){.kind = SF_ORDER_END}));
    /* The program may have ended by itself meanwhile. */
    while (sf_receive(supervisor->socket, &supervisor->message)) {
        const SfKeeperReport *report = sf_take(&supervisor->message, sizeof *report);
        if (report->kind == SF_ORDER_END)
            break;
    }
    supervisor->has_children = false;
}
