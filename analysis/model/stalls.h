/* Whether a workload keeps bringing all its workers to a halt. */
#pragma once

#include "data/result.h"

typedef struct {
    double n;      /* the size at which stalls take most; 0 if they matter at none */
    double mean_s; /* of one stall there */
} SfStalls;

SfStalls sf_series_stalls(const SfSeries *series);
