/* Plain members of a struct, described once for both writing and reading. */
#pragma once

#include "data/json_writer.h"

#include <stddef.h>

typedef enum {
    SF_FIELD_STRING, /* char *, owned */
    SF_FIELD_BOOL,
    SF_FIELD_OBJECT, /* json_t *, owned */
    SF_FIELD_NUMBER, /* double, never negative; NaN is unknown */
    SF_FIELD_AMOUNT, /* double, never negative; 0 is unknown */
    SF_FIELD_COUNT,  /* int, never negative; 0 is unknown */
} SfFieldType;

/* A table of these ends with a NULL key. */
typedef struct {
    const char *key;
    SfFieldType type;
    size_t offset;
} SfField;

void sf_json_put_fields(SfJsonWriter *writer, const SfField *fields, const void *record);

/* A key that is missing or null leaves its member as it was. */
bool sf_json_get_fields(const json_t *object, const SfField *fields, void *record, GError **error);

/* These two fail if the key is missing or null. */
bool sf_json_need_positive(const json_t *object, const char *key, double *value, GError **error);
bool sf_json_need_string(const json_t *object, const char *key, const char **value, GError **error);
