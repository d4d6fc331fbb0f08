/* Work, then usleep(1). In an ordinary program that sleep takes about 55 us. */
#include <scalefit/workload.h>

#include <unistd.h>

static void run(struct scalefit_worker *w, uint64_t ops)
{
    uint64_t *value = w->local;
    while (ops--) {
        *value = w->spin(*value | 1, 10000);
        usleep(1);
    }
}

SCALEFIT_WORKLOAD(.name = "short-sleep", .local_size = sizeof(uint64_t), .run = run);
