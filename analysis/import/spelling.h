/* A heading as words that can be looked up. */
#pragma once

#include <glib.h>

/* In lower case, split at punctuation, digits and camelCase; "/" is "per". */
GStrv sf_split_words(const char *heading);
