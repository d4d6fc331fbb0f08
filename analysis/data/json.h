/* What every reader and writer of JSON shares. */
#pragma once

#include "base/error.h"
#include "data/estimate.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* Accepts a byte order mark and refuses duplicate keys. Errors read "name:line: cause". */
json_t *sf_json_parse(const char *text, size_t length, const char *name, GError **error);

/* Indented, with a final newline. Numbers read back exactly, in any locale. */
char *sf_json_text(const json_t *value);

/* These never return NULL, as jansson's own do for NaN and for invalid UTF-8. */
json_t *sf_json_number(double value);          /* null unless finite; an integer if whole */
json_t *sf_json_estimate(SfEstimate estimate); /* null if no part of it is finite */
json_t *sf_json_string(const char *text);      /* null for NULL */

bool sf_json_estimate_is_null(SfEstimate estimate);

/* Fails with "place: expected `wanted`, found ...". A NULL `found` is a missing key. */
bool sf_json_mismatch(const char *place, const char *wanted, const json_t *found, GError **error);

/*
 * A key that is missing or null leaves the output as it was. Errors begin with the key, so that
 * the caller can prefix the rest of the path. Strings, arrays and objects are borrowed.
 */
bool sf_json_get_number(const json_t *object, const char *key, double *value, GError **error);
bool sf_json_get_int(const json_t *object, const char *key, int *value, GError **error);
bool sf_json_get_bool(const json_t *object, const char *key, bool *value, GError **error);
bool sf_json_get_string(const json_t *object, const char *key, const char **value, GError **error);
bool sf_json_get_array(const json_t *object, const char *key, json_t **value, GError **error);
bool sf_json_get_object(const json_t *object, const char *key, json_t **value, GError **error);

typedef bool (*SfJsonItemReader)(const json_t *item, void *target, GError **error);

/* Calls `read` on each object of the array under `key`, if any. Errors gain "key[index].". */
bool sf_json_read_each(const json_t *object, const char *key, SfJsonItemReader read, void *target,
                       GError **error);
