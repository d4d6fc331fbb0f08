/* The result file, as docs/results.md describes it. */
#pragma once

#include "base/drain.h"
#include "base/error.h"
#include "data/result.h"

#define SF_RESULT_FORMAT "scalefit-result"

enum {
    SF_RESULT_VERSION = 1
};

char *sf_result_to_text(const SfResult *result);
/* Likewise, but returns only the end of the text: the rest has gone to `drain`. */
char *sf_result_drain_text(const SfResult *result, SfDrain drain);

/* Reads the measurements and leaves analysis to the caller. Errors begin with `name`. */
SfResult *sf_result_from_json(const json_t *document, const char *name, GError **error);

/* The same from the text, in a fraction of the memory. */
SfResult *sf_result_from_text(const char *text, size_t length, const char *name, GError **error);

/* Whether the text is one JSON document that calls itself a result, of any version. */
bool sf_is_result_text(const char *text, size_t length, bool *interrupted);
