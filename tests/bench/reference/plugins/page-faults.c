/* Maps 256 KiB, touches it and unmaps it. Workers share the address space and its locks. */
#include <scalefit/workload.h>

#include <stdlib.h>
#include <sys/mman.h>

enum {
    BYTES = 256 << 10,
    STRIDE_BYTES = 4096
};

static void run(struct scalefit_worker *w, uint64_t ops)
{
    (void)w;
    while (ops--) {
        char *memory =
            mmap(NULL, BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (memory == MAP_FAILED)
            abort();
        for (int i = 0; i < BYTES; i += STRIDE_BYTES)
            memory[i] = 1;
        munmap(memory, BYTES);
    }
}

SCALEFIT_WORKLOAD(.name = "page-faults", .run = run);
