/* What code that may use only libc would otherwise take from GLib. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define SF_MIN(a, b) ((a) < (b) ? (a) : (b))
#define SF_MAX(a, b) ((a) > (b) ? (a) : (b))
#define SF_CLAMP(value, low, high) SF_MIN(SF_MAX(value, low), high)
#define SF_UNUSED __attribute__((unused))

/*
 * Zeroed memory that starts on a page. It comes straight from the kernel, since in a worker the
 * heap and its allocator are part of what is measured. Without memory, the process ends with a
 * message.
 */
void *sf_pages_new(size_t size);
/* `pages` may be NULL. */
void sf_pages_free(void *pages, size_t size);

/* Reads a small file, such as one of /proc, into `text`. That is empty if it cannot be read. */
void sf_read_small_file(const char *path, char *text, size_t size);
