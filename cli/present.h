/* Showing an analysed result: as text or JSON, and in the files that were asked for. */
#pragma once

#include "cli/command.h"
#include "cli/store.h"
#include "data/result.h"
#include "report/style.h"

/* --csv, --markdown and --html. "-" is standard output, in place of the text. */
extern const SfOption sf_present_options[];

/* The paths that those options and --junit name. The strings stay those of `args`. */
GPtrArray *sf_export_files(const SfArgs *args);

/* Finds what would stop sf_present, as far as can be known: call it before measuring. */
bool sf_check_present(const SfArgs *args, GError **error);

/* A file that cannot be written is an error, but stops neither the others nor the printing.
 * A result without points replaces no file. */
bool sf_present(const SfResult *result, const SfArgs *args, GError **error);

/* What a terminal shows of a result, before its verdict if it has one. */
typedef char *(*SfTextOf)(const SfResult *result, SfStyle style);

/*
 * Masks the analysed result's secrets, saves it unless `store` is NULL, presents it, and passes on
 * the sweep's `failure`, if any. Returns the status of its verdict. A run that was interrupted, or
 * that failed without a verdict, replaces no earlier file.
 */
SfExit sf_deliver(SfResult *result, SfTextOf text_of, const SfArgs *args, SfStore *store,
                  const GError *failure, GError **error);
