/*
 * Where a measurement is saved: the file that -o names, or a new one under results/. If that folder
 * cannot be written, scalefit/results in the user's state directory stands in.
 */
#pragma once

#include "cli/options.h"

typedef struct SfStore SfStore;

/* Fails now, before anything is measured, if saving would, or another run writes the same file. */
SfStore *sf_store_open(const SfArgs *args, const char *stem, GError **error);
void sf_store_free(SfStore *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SfStore, sf_store_free)

/*
 * Keeps an unfinished document in case the program is killed: as FILE.partial beside the file that
 * -o names, so that an older result stays until the new one is whole.
 */
void sf_store_checkpoint(SfStore *store, const char *text);

/*
 * Says where it went. If -o is a pipe that was closed, it goes where it would without -o. If saving
 * fails, the error names a copy in the temporary folder. Unless the run is `finished`, an earlier
 * result stays and this one is kept as the checkpoint is.
 */
bool sf_store_save(SfStore *store, const char *text, bool finished, GError **error);
