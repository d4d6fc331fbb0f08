/* A value with its 95% interval. */
#pragma once

#include <math.h>

/* NaN is unknown and infinity is unbounded; JSON has null for both. */
typedef struct {
    double value;
    double low;
    double high;
} SfEstimate;

#define SF_UNKNOWN ((SfEstimate){NAN, NAN, NAN})
