/* Showing an analysed result: as text or JSON, and in the files that were asked for. */
#pragma once

#include "cli/options.h"
#include "data/result.h"

/* --csv, --markdown and --html. "-" is standard output, in place of the text. */
extern const SfOption sf_present_options[];

/* Finds what would stop sf_present, as far as can be known: call it before measuring. */
bool sf_check_present(const SfArgs *args, GError **error);

/* A file that cannot be written is an error, but stops neither the others nor the printing.
 * A result without points replaces no file. */
bool sf_present(const SfResult *result, const SfArgs *args, GError **error);
