/* From a spec to what a worker must be told: which code to run, and with which values. */
#pragma once

#include "measure/workload/link.h"
#include "measure/workload/spec.h"

#include <scalefit/workload.h>

/* Every text belongs to `texts` or to the spec. */
typedef struct {
    SfSpec *spec;
    GStringChunk *texts;

    const char *name; /* the lock's, if the user named only a lock */
    const char *version;
    const char *unit;
    uint32_t flags;
    GArray *params; /* struct scalefit_param, followed by one of zeros */
    struct scalefit_value *values;
    const char *source; /* a built-in name, or a library as the worker knows it */

    /* All are NULL or false if it takes no lock. */
    const char *lock_name;
    const char *lock_source;
    SfPlugin *lock_plugin; /* NULL too for a built-in lock */
    bool has_readers;
} SfCode;

/* Prepares the plug-ins, adds them to the link's loading, and has a worker describe them. */
SfCode *sf_code_new(const char *spec, SfLink *link, double timeout_s, GError **error);
void sf_code_free(SfCode *code);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SfCode, sf_code_free)

static inline const struct scalefit_param *sf_code_params(const SfCode *code)
{
    return (const struct scalefit_param *)(void *)code->params->data;
}

/* Puts the end of SF_REQUEST_LOAD, from the names on. */
void sf_code_put(const SfCode *code, SfMessage *message);
