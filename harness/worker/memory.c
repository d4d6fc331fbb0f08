#include "worker/memory.h"

#include "bare/basics.h"
#include "bare/clock.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    ARENA_BYTES = 4 << 20,
    MOVABLE_BYTES = 2 << 20,
    MOVABLE_SHARED_BYTES = 64 << 10,
    MOVABLE_LOCAL_BYTES = 1024,
    SMALL_PAGE = 4096,
};

static size_t round_up(size_t size, size_t unit)
{
    return (size + unit - 1) / unit * unit;
}

int sf_arena_new(void)
{
    int arena = memfd_create("scalefit-arena", MFD_CLOEXEC);
    if (arena >= 0 && ftruncate(arena, ARENA_BYTES) == 0)
        return arena;
    if (arena >= 0)
        close(arena);
    return -1;
}

/* A huge page, of whatever size, lies on one NUMA node. A gap keeps it within one worker's part. */
static void fence_locals(const SfMemory *memory, int count, size_t page)
{
    for (int i = 0; i < count; i++)
        mprotect((char *)sf_memory_local(memory, i) - page, page, PROT_NONE);
}

bool sf_memory_init(SfMemory *memory, size_t shared_size, size_t local_size, int count, int arena,
                    uint32_t seed, SfFault *fault)
{
    size_t page = (size_t)getpagesize();
    /* Large locals get whole pages, so that each lies on its own worker's NUMA node. */
    bool large = local_size > MOVABLE_LOCAL_BYTES;
    size_t gap = large ? page : 0;
    *memory =
        (SfMemory){.shared_offset = (size_t)seed % (SMALL_PAGE / SF_APART) * SF_APART,
                   .local_stride = round_up(SF_MAX(local_size, 1), large ? page : SF_APART) + gap,
                   .arena = arena};
    memory->local_offset = round_up(memory->shared_offset + SF_MAX(shared_size, 1), page) + gap;
    memory->size = round_up(memory->local_offset + memory->local_stride * count, page);
    memory->start =
        mmap(NULL, memory->size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory->start == MAP_FAILED)
        return sf_fault(fault, SF_FAULT_INPUT, "cannot get %zu MiB of memory: %s",
                        memory->size >> 20, strerror(errno));
    if (large)
        fence_locals(memory, count, page);
    else if (arena >= 0 && shared_size <= MOVABLE_SHARED_BYTES && memory->size <= MOVABLE_BYTES)
        memory->saved = sf_pages_new(memory->size);
    return true;
}

void sf_memory_clear(SfMemory *memory)
{
    if (!memory->abandoned)
        munmap(memory->start, memory->size);
    sf_pages_free(memory->saved, memory->size);
}

void *sf_memory_shared(const SfMemory *memory)
{
    return memory->start + memory->shared_offset;
}

void *sf_memory_local(const SfMemory *memory, int index)
{
    return memory->start + memory->local_offset + memory->local_stride * index;
}

void sf_memory_abandon(SfMemory *memory)
{
    memory->abandoned = true;
    sf_pages_free(memory->saved, memory->size);
    memory->saved = NULL;
}

bool sf_memory_enter(SfMemory *memory, uint32_t seed, SfFault *fault)
{
    if (!memory->saved)
        return true;
    size_t page = (size_t)getpagesize();
    size_t offset = seed % ((ARENA_BYTES - MOVABLE_BYTES) / page) * page;
    if (mmap(memory->start, memory->size, PROT_READ | PROT_WRITE,
             MAP_SHARED | MAP_FIXED | MAP_POPULATE, memory->arena, (off_t)offset) == MAP_FAILED)
        return sf_fault(fault, SF_FAULT_INPUT, "cannot map shared memory: %s", strerror(errno));
    memcpy(memory->start, memory->saved, memory->size);
    return true;
}

void sf_memory_leave(SfMemory *memory)
{
    if (memory->saved)
        memcpy(memory->saved, memory->start, memory->size);
}
