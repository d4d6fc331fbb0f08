/*
 * scalefit-worker: the program in which a workload runs. scalefit starts one for each block,
 * through the dynamic loader, with the plug-in and its libraries loaded ahead of libc.
 */
#include "worker/helpers.h"
#include "worker/protocol.h"
#include "worker/server.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

/* Runs before any library's constructor, which may already start threads and processes. */
static void prepare(void)
{
    sf_helpers_begin();
    prctl(PR_SET_NAME, "scalefit-worker");
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (int file = SF_WORKER_SOCKET; fcntl(file, F_SETFD, FD_CLOEXEC) == 0; file++)
        continue;
}

__attribute__((section(".preinit_array"), used)) static void (*const preparation)(void) = prepare;

int main(void)
{
    int type = 0;
    if (getsockopt(SF_WORKER_SOCKET, SOL_SOCKET, SO_TYPE, &type, &(socklen_t){sizeof type})) {
        (void)fputs("This program is part of scalefit, which starts it. Try 'scalefit run'.\n",
                    stderr);
        return 2;
    }
    sf_serve(SF_WORKER_SOCKET);
    _exit(0);
}
