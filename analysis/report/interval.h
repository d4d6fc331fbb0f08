/* 95% intervals as people read them. Each is empty text if the estimate has no interval. */
#pragma once

#include "base/format.h"
#include "data/estimate.h"

typedef struct {
    char text[2 * sizeof(SfShort) + sizeof "( to )"];
} SfIntervalText;

typedef SfShort (*SfFormat)(double value);

/* "(4.8% to 5.2%)", "(at least 12.0)", "(at most 3.00)". */
SfIntervalText sf_interval_range(SfEstimate estimate, SfFormat format);

/*
 * For tables: short, and never narrower than the interval. A lopsided one is shown as a range.
 */
SfIntervalText sf_interval_of_number(SfEstimate estimate);   /* "±0.01", after sf_number */
SfIntervalText sf_interval_of_percent(SfEstimate estimate);  /* "±0.5" points, after sf_percent */
SfIntervalText sf_interval_of_metric(SfEstimate estimate);   /* "±0.5%" of it, after sf_metric */
SfIntervalText sf_interval_of_duration(SfEstimate estimate); /* likewise, after sf_duration */
