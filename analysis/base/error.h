/* Errors: one line that names the cause, with a code that decides the exit status. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define SF_ERROR (g_quark_from_static_string("scalefit"))

typedef enum {
    SF_ERROR_INPUT,       /* bad usage, input or output */
    SF_ERROR_WORKLOAD,    /* a workload crashed, or could not start */
    SF_ERROR_WRONG,       /* a workload gave a wrong result, so its figures mean nothing */
    SF_ERROR_HANG,        /* a workload ran out of time */
    SF_ERROR_INTERRUPTED, /* a signal asked the program to stop */
} SfErrorCode;

/* Both set `error` and are false, for `return sf_fail(...)`. Macros, so that analysers see it. */
#define sf_fail_as(error, code, ...) (g_set_error(error, SF_ERROR, code, __VA_ARGS__), false)
#define sf_fail(error, ...) sf_fail_as(error, SF_ERROR_INPUT, __VA_ARGS__)
