#include "measure/workload/link.h"

#include "base/format.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

void sf_link_clear(SfLink *link)
{
    sf_link_end(link);
    sf_loading_free(link->loading);
    sf_message_clear(&link->message);
}

bool sf_link_start(SfLink *link, GError **error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends))
        return sf_fail(error, "cannot start a process: %s", g_strerror(errno));
    link->socket = ends[0];
    link->supervisor = sf_host_lend_supervisor(link->host, error);
    bool started = link->supervisor && sf_loading_start(link->loading, link->supervisor, ends[1],
                                                        link->host->arena, error);
    close(ends[1]);
    if (!link->supervisor)
        close(link->socket);
    else if (!started)
        sf_link_end(link);
    return started;
}

void sf_link_end(SfLink *link)
{
    if (!link->supervisor)
        return;
    sf_host_take_back(link->host, g_steal_pointer(&link->supervisor));
    close(link->socket);
}

SfMessage *sf_link_begin(SfLink *link, SfRequest request)
{
    sf_message_reset(&link->message);
    sf_put(&link->message, &request, sizeof request);
    return &link->message;
}

static bool at_once(G_GNUC_UNUSED void *context)
{
    return true;
}

static void explain_silence(SfWait wait, int status, double timeout_s, GError **error)
{
    if (wait == SF_WAIT_LATE)
        (void)sf_fail_as(error, SF_ERROR_HANG,
                         "it hung: no answer in %s, from a deadlock or an operation that needs a "
                         "longer --timeout",
                         sf_duration(timeout_s).text);
    else if (wait == SF_WAIT_ENDED && WIFSIGNALED(status))
        (void)sf_fail_as(error, SF_ERROR_WORKLOAD, "it crashed with SIG%s (%s)",
                         sigabbrev_np(WTERMSIG(status)), g_strsignal(WTERMSIG(status)));
    else if (wait == SF_WAIT_ENDED && WIFSTOPPED(status))
        (void)sf_fail_as(error, SF_ERROR_WORKLOAD, "it stopped to use the terminal");
    else if (wait == SF_WAIT_ENDED)
        (void)sf_fail_as(error, SF_ERROR_WORKLOAD, "it ended its process, with exit status %d",
                         WEXITSTATUS(status));
}

static bool check_fault(SfMessage *answer, GError **error)
{
    static const SfErrorCode codes[] = {[SF_FAULT_INPUT] = SF_ERROR_INPUT,
                                        [SF_FAULT_SETUP] = SF_ERROR_WORKLOAD,
                                        [SF_FAULT_WRONG] = SF_ERROR_WRONG};
    const SfFault *fault = sf_take(answer, sizeof *fault);
    return !fault->kind || sf_fail_as(error, codes[fault->kind], "%s", fault->text);
}

bool sf_link_ask(SfLink *link, double timeout_s, GError **error)
{
    sf_send(link->socket, &link->message);
    SfEnding ending = {0};
    SfWait wait = sf_supervisor_wait(link->supervisor, &(SfWatch){link->socket, at_once, NULL}, 1,
                                     timeout_s, &ending, error);
    if (wait == SF_WAIT_READY && sf_receive(link->socket, &link->message))
        return check_fault(&link->message, error);
    /* Its socket closes a moment before its status is known. */
    if (wait == SF_WAIT_READY)
        wait = sf_supervisor_wait(link->supervisor, NULL, 0, timeout_s, &ending, error);
    explain_silence(wait, ending.status, timeout_s, error);
    sf_link_end(link);
    return false;
}
