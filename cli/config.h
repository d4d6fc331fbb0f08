/*
 * Config files: a JSON object whose keys are a command's options, with a list of entries (such as
 * "workloads") that may each set some options for themselves.
 */
#pragma once

#include "cli/options.h"

#include <jansson.h>

typedef struct {
    const SfOption *const *options;       /* the keys of the whole file */
    const char *list;                     /* the key of the entries */
    const SfOption *const *entry_options; /* the keys of an entry; text alone sets the first */
} SfConfigForm;

typedef struct {
    SfArgs *args;       /* the command line, then the file */
    GPtrArray *entries; /* SfArgs: the command line, then the entry, then the file */
    GPtrArray *layers;
} SfConfig;

/* Reads the file that --config names. Without one, there are no entries. */
SfConfig *sf_config_load(const SfArgs *args, const SfConfigForm *form, GError **error);
/* The same for a document that is already parsed, from the file `origin`; or for NULL. */
SfConfig *sf_config_new(const SfArgs *args, const SfConfigForm *form, json_t *document,
                        const char *origin, GError **error);
void sf_config_free(SfConfig *config);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SfConfig, sf_config_free)

/* The spec with the paths of its plug-ins taken from the folder of the config file `origin`. */
char *sf_config_locate(const char *origin, const char *spec, GError **error);
