/*
 * The plug-in replaces operator new, and NEW's is several times slower. The only caller is
 * std::string, so the replacement must also bind inside the C++ library.
 */
#include <scalefit/workload.h>

#include <cstdlib>
#include <new>
#include <string>

#ifndef NEW
#define NEW 0
#endif

void *operator new(std::size_t bytes)
{
    uint64_t checksum = bytes;
    for (int steps = NEW ? 300 : 1; steps; steps--) {
        checksum *= SCALEFIT_SPIN_FACTOR;
        __asm__ volatile("" : "+r"(checksum));
    }
    if (void *block = std::malloc(bytes ? bytes : 1))
        return block;
    throw std::bad_alloc();
}

void operator delete(void *block) noexcept
{
    std::free(block);
}

void operator delete(void *block, std::size_t) noexcept
{
    std::free(block);
}

static void run(struct scalefit_worker *w, uint64_t ops)
{
    while (ops--) {
        std::string text;
        text.reserve(100);
        *static_cast<volatile size_t *>(w->local) = text.capacity();
    }
}

SCALEFIT_WORKLOAD(.name = "own-new", .local_size = sizeof(size_t), .run = run);
