/*
 * What an output may replace: an empty file, or an earlier output of its own kind. An output of an
 * unfinished run replaces only an empty file. Every command writes its files through these.
 */
#pragma once

#include "cli/options.h"
#include "report/kind.h"

/* Finds what would stop sf_output_write, and changes nothing: call it before measuring. */
bool sf_output_check(const char *path, SfKind kind, GError **error);

/* Looks at the file again first, since it may have changed during the run. */
bool sf_output_write(const char *path, SfKind kind, const char *text, GError **error);

/* The same for an unfinished run: says where the text went, if that is beside `path`. */
bool sf_output_write_unfinished(const char *path, SfKind kind, const char *text, GError **error);

/* Whether writing there would replace anything. */
bool sf_output_is_taken(const char *path);

/* Saves under the first of PATH.partial, PATH-2.partial... that nobody has, and returns that. */
char *sf_output_write_partial(const char *path, const char *text, GError **error);

/* Tells the user that `path` was kept, and where the unfinished run went instead. */
void sf_output_note_kept(const char *path, const char *partial);

/* Whether writing one would replace the other. `other` may be NULL. */
bool sf_is_same_file(const char *path, const char *other);

/* Fails if the command reads that file, or names it in a command that it runs. */
bool sf_output_spares_inputs(const SfArgs *args, const char *path, GError **error);
