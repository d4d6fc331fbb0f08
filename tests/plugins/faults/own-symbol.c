/* The plug-in defines a function that libc has too. NEW's is several times slower. */
#include <scalefit/workload.h>

#include <stdlib.h>

#ifndef NEW
#define NEW 0
#endif

static _Thread_local unsigned state = 1;

__attribute__((noinline)) int rand(void)
{
    for (volatile int i = 0; i < (NEW ? 100 : 1); i++)
        state = state * 1103515245 + 12345;
    return (int)(state >> 1);
}

static void run(struct scalefit_worker *w, uint64_t ops)
{
    while (ops--)
        *(int *)w->local ^= rand(); /* NOLINT(cert-msc30-c,cert-msc50-cpp): the one above */
}

SCALEFIT_WORKLOAD(.name = "own-symbol", .local_size = sizeof(int), .run = run);
