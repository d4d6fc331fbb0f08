/* The figures that a format has handed over, before they become series. */
#pragma once

#include "import/collector.h"

typedef struct {
    double n; /* above 0 */
    SfWork work;
    guint series;
    guint failure; /* 1 + its index in the collector's `failures`, or 0 */
} SfRecord;

/* By series, then n; records that tie keep their order. */
void sf_sort_records(SfRecord *records, size_t count);
