/* Opens and closes one file. Workers share its reference counts and the descriptor table. */
#include <scalefit/workload.h>

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static void run(struct scalefit_worker *w, uint64_t ops)
{
    (void)w;
    while (ops--) {
        int file = open("/dev/null", O_RDONLY | O_CLOEXEC);
        if (file < 0)
            abort();
        close(file);
    }
}

SCALEFIT_WORKLOAD(.name = "open-close", .run = run);
