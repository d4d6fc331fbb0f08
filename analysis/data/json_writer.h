/* Writes JSON as it goes, for documents too large to build as a tree first. */
#pragma once

#include "data/json.h"

typedef enum {
    SF_JSON_LINES,  /* a member a line */
    SF_JSON_INLINE, /* on one line, with everything inside it */
} SfJsonLayout;

typedef struct {
    GString *text;
    int depth;
    int inline_depth; /* of the outermost inline container that is open, or 0 */
    bool empty;       /* the innermost open container has no member yet */
} SfJsonWriter;

SfJsonWriter sf_json_writer(void);
/* Ends the writer and returns its text. */
char *sf_json_finish(SfJsonWriter *writer);

/* Throughout, `key` is NULL in an array and for the document itself. */
void sf_json_begin_object(SfJsonWriter *writer, const char *key, SfJsonLayout layout);
void sf_json_end_object(SfJsonWriter *writer);
void sf_json_begin_array(SfJsonWriter *writer, const char *key, SfJsonLayout layout);
void sf_json_end_array(SfJsonWriter *writer);

/* Each writes null for what is NULL, unknown or unbounded. */
void sf_json_put_null(SfJsonWriter *writer, const char *key);
void sf_json_put_bool(SfJsonWriter *writer, const char *key, bool value);
void sf_json_put_number(SfJsonWriter *writer, const char *key, double value);
void sf_json_put_string(SfJsonWriter *writer, const char *key, const char *text);
void sf_json_put_estimate(SfJsonWriter *writer, const char *key, SfEstimate estimate);
void sf_json_put_tree(SfJsonWriter *writer, const char *key, const json_t *value);

/* A finite number, in digits that read back as the same double in any locale. */
void sf_append_exact_number(GString *out, double value);
