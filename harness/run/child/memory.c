#include "run/child/memory.h"

#include "base/format.h"
#include "run/clock.h"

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

struct SfMemory {
    char *start;
    size_t size;
    size_t shared_offset;
    size_t local_offset;
    size_t local_stride;
    int arena;
    bool abandoned;
    char *saved; /* the contents between windows; NULL if it never moves */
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

SfMemory *sf_memory_new(size_t shared_size, size_t local_size, int count, int arena, uint32_t lot,
                        GError **error)
{
    size_t page = (size_t)getpagesize();
    /* Large locals get whole pages, so that each lies on its own worker's NUMA node. */
    size_t unit = local_size > MOVABLE_LOCAL_BYTES ? page : SF_APART;
    SfMemory plan = {.shared_offset = (size_t)lot % (SMALL_PAGE / SF_APART) * SF_APART,
                     .local_stride = round_up(MAX(local_size, 1), unit),
                     .arena = arena};
    plan.local_offset = round_up(plan.shared_offset + MAX(shared_size, 1), page);
    plan.size = round_up(plan.local_offset + plan.local_stride * count, page);
    plan.start = mmap(NULL, plan.size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (plan.start == MAP_FAILED) {
        (void)sf_fail(error, "cannot get %s of memory: %s", sf_bytes((double)plan.size).text,
                      g_strerror(errno));
        return NULL;
    }
    if (arena >= 0 && shared_size <= MOVABLE_SHARED_BYTES && local_size <= MOVABLE_LOCAL_BYTES &&
        plan.size <= MOVABLE_BYTES)
        plan.saved = g_malloc0(plan.size);
    return g_memdup2(&plan, sizeof plan);
}

void sf_memory_free(SfMemory *memory)
{
    if (!memory->abandoned)
        munmap(memory->start, memory->size);
    g_free(memory->saved);
    g_free(memory);
}

void *sf_memory_shared(const SfMemory *memory)
{
    return memory->start + memory->shared_offset;
}

void *sf_memory_local(const SfMemory *memory, int index)
{
    return memory->start + memory->local_offset + memory->local_stride * index;
}

size_t sf_memory_size(const SfMemory *memory)
{
    return memory->size;
}

void sf_memory_abandon(SfMemory *memory)
{
    memory->abandoned = true;
    g_clear_pointer(&memory->saved, g_free);
}

bool sf_memory_enter(SfMemory *memory, uint32_t lot, GError **error)
{
    if (!memory->saved)
        return true;
    size_t page = (size_t)getpagesize();
    size_t offset = lot % ((ARENA_BYTES - MOVABLE_BYTES) / page) * page;
    if (mmap(memory->start, memory->size, PROT_READ | PROT_WRITE,
             MAP_SHARED | MAP_FIXED | MAP_POPULATE, memory->arena, (off_t)offset) == MAP_FAILED)
        return sf_fail(error, "cannot map shared memory: %s", g_strerror(errno));
    memcpy(memory->start, memory->saved, memory->size);
    return true;
}

void sf_memory_leave(SfMemory *memory)
{
    if (memory->saved)
        memcpy(memory->saved, memory->start, memory->size);
}
