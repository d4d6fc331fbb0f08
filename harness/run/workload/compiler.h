/* Compiling a plug-in in a private folder. Neither outlasts scalefit, even after a kill -9. */
#pragma once

#include "base/error.h"

/* Whether the name is that of a C or C++ file. */
bool sf_is_source(const char *path);

/*
 * Returns an open descriptor of the library, whose file is gone; or -1. The compiler's messages go
 * to standard error. A signal ends it with SF_ERROR_INTERRUPTED.
 */
int sf_compile(const char *path, GError **error);
