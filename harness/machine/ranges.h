/* Lists of whole numbers as users type them: "1,2,4", "0-3,8", "1..max", "2xmax". */
#pragma once

#include "base/error.h"

typedef struct {
    int first;
    int last;
} SfRange;

/*
 * Returns SfRange in the order written, each within `least` to SF_MOST_CPUS; or NULL. "max" stands
 * for `max`, and is refused where that is 0.
 */
GArray *sf_ranges_parse(const char *text, int least, int max, GError **error);
