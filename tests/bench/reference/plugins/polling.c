/* A polling loop: some work, then a sleep of 20 us, which the kernel's timer slack lengthens. */
#include <scalefit/workload.h>

#include <time.h>

static void run(struct scalefit_worker *w, uint64_t ops)
{
    uint64_t *value = w->local;
    while (ops--) {
        *value = w->spin(*value | 1, 30000);
        nanosleep(&(struct timespec){.tv_nsec = 20000}, NULL);
    }
}

SCALEFIT_WORKLOAD(.name = "polling", .local_size = sizeof(uint64_t), .run = run);
