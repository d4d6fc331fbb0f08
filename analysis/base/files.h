/* Reading and writing whole files. Every error names the path and the cause. */
#pragma once

#include "base/error.h"

#include <stddef.h>

/* "-" is standard input. A NUL follows the bytes. More than `limit_bytes` is refused. */
GBytes *sf_read_input(const char *path, size_t limit_bytes, GError **error);

/* Finds what would stop sf_write_output, as far as can be known, and changes nothing. */
bool sf_check_output(const char *path, GError **error);

/* The same for sf_write_new_output, whose folder need not exist yet. */
bool sf_check_output_folder(const char *folder, GError **error);

/*
 * Replaces the file that `path` leads to in one step, so that an older one is never damaged.
 * Devices, FIFOs and open descriptors (/dev/stdout: flush it first) are written through. A pipe
 * that its reader has closed is no failure.
 */
bool sf_write_output(const char *path, const char *text, size_t length, GError **error);

/* The same, for text that must not be lost: sets `*unread` if the pipe was closed. */
bool sf_hand_over_output(const char *path, const char *text, size_t length, bool *unread,
                         GError **error);

/* The path with its links followed, if sf_write_output would put a file there; otherwise NULL. */
char *sf_output_file(const char *path);

/*
 * Makes `folder`, and saves under the first of STEM.EXTENSION, STEM-2.EXTENSION... that nobody has.
 * The dot may be given or left out. Returns the path.
 */
char *sf_write_new_output(const char *folder, const char *stem, const char *extension,
                          const char *text, size_t length, GError **error);
