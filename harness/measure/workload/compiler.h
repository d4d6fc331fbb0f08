/* Compiling a plug-in, in a supervisor's private folder. */
#pragma once

#include "process/supervisor.h"

/* Whether the name is that of a C or C++ file. */
bool sf_is_source(const char *path);

/*
 * Returns an open descriptor of the library, which is in memory; or -1. The compiler's messages go
 * to standard error. A signal ends it with SF_ERROR_INTERRUPTED.
 */
int sf_compile(SfSupervisor *supervisor, const char *path, GError **error);
