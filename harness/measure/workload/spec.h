/* A workload as a user names it: NAME[:key=value,...]. */
#pragma once

#include "base/error.h"

typedef struct {
    char *name;       /* built in, or the path of a plug-in */
    GPtrArray *keys;  /* char *, without repeats */
    GPtrArray *texts; /* char *: the value of each key */
} SfSpec;

/* Checks only the syntax. The path of a plug-in may itself hold a colon. */
SfSpec *sf_spec_parse(const char *text, GError **error);
void sf_spec_free(SfSpec *spec);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SfSpec, sf_spec_free)

/* The value of `key`, or NULL. */
const char *sf_spec_get(const SfSpec *spec, const char *key);

/* Built-in names have neither a dot nor a slash. */
bool sf_is_plugin_path(const char *name);

/* The spec as it would be typed. */
char *sf_spec_text(const SfSpec *spec);

/* `text` with those of `presets` ("key=value,..." or NULL) that it does not set itself. */
char *sf_spec_with_presets(const char *text, const char *presets, GError **error);
