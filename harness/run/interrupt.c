#include "run/interrupt.h"

#include <signal.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <unistd.h>

static const int ENDINGS[] = {SIGINT, SIGTERM, SIGHUP};
static volatile sig_atomic_t noted;

static void note(int number)
{
    noted = number;
}

static void handle(int number, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigaction(number, &action, NULL);
}

void sf_interrupt_catch(void)
{
    for (size_t i = 0; i < sizeof ENDINGS / sizeof *ENDINGS; i++) {
        struct sigaction before;
        /* A script's background jobs start with SIGINT ignored; only nohup means it. */
        if (ENDINGS[i] != SIGHUP ||
            (sigaction(SIGHUP, NULL, &before) == 0 && before.sa_handler != SIG_IGN))
            handle(ENDINGS[i], note);
    }
}

int sf_interrupt_signal(void)
{
    return noted;
}

static void kill_group(int number)
{
    (void)number;
    kill(0, SIGKILL);
}

void sf_interrupt_detach_child(int parent)
{
    setpgid(0, 0);
    handle(SIGINT, SIG_DFL);
    handle(SIGTERM, SIG_DFL);
    handle(SIGTTOU, SIG_IGN);
    handle(SIGHUP, kill_group);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    prctl(PR_SET_PDEATHSIG, SIGHUP);
    if (getppid() != parent)
        _exit(1);
}
