/* Looking up a name that a user typed. */
#pragma once

#include "base/error.h"

/*
 * Returns the index of `name` in the NULL-terminated `valid`. Otherwise returns -1 and an error
 * that calls it an unknown `kind` and offers the nearest valid name.
 */
int sf_name_index(const char *kind, const char *name, const char *const *valid, GError **error);
