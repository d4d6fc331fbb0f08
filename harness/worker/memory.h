/*
 * A team's memory. The speed of a contended cache line depends on its physical address, by as much
 * as 10%. So small state borrows other pages of an arena for each window, at the same virtual
 * address: the workload sees no change, and processes that share the arena can use the same pages.
 */
#pragma once

#include "worker/fault.h"

#include <stddef.h>
#include <stdint.h>

typedef struct {
    char *start;
    size_t size;
    size_t shared_offset;
    size_t local_offset;
    size_t local_stride;
    int arena;
    bool abandoned;
    char *saved; /* the contents between windows; NULL if it never moves */
} SfMemory;

/*
 * Returns the descriptor of a new arena, for one process to use at a time. Under a small file size
 * limit it is -1: addresses then vary only from process to process, which intervals allow for.
 */
int sf_arena_new(void);

/*
 * Zeroed memory for `count` workers. `seed` decides where it starts within a page. Without an arena
 * (-1), or if it is large, it never moves, and each page lies where it is first touched.
 */
bool sf_memory_init(SfMemory *memory, size_t shared_size, size_t local_size, int count, int arena,
                    uint32_t seed, SfFault *fault);
void sf_memory_clear(SfMemory *memory);

void *sf_memory_shared(const SfMemory *memory);
void *sf_memory_local(const SfMemory *memory, int index);

/* While it is in use: from now on it stays where it is, even when cleared, for helpers that use it.
 */
void sf_memory_abandon(SfMemory *memory);

/* The memory may be used only between these two. Equal seeds give equal pages of the arena. */
bool sf_memory_enter(SfMemory *memory, uint32_t seed, SfFault *fault);
void sf_memory_leave(SfMemory *memory);
