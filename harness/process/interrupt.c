#include "process/interrupt.h"

#include <signal.h>
#include <stddef.h>

static const int ENDINGS[] = {SIGINT, SIGTERM, SIGHUP};
static volatile sig_atomic_t noted;
static volatile sig_atomic_t resumptions;

static void note(int number)
{
    if (number == SIGCONT)
        resumptions++;
    else
        noted = number;
}

static void handle(int number, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigaction(number, &action, NULL);
}

void sf_interrupt_catch(void)
{
    handle(SIGCONT, note);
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

int sf_resumptions(void)
{
    return resumptions;
}
