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

/* The same in a fraction of the memory, but NULL with no reason for anything but a sound result. */
SfResult *sf_result_from_sound_text(const char *text);
