/* How evenly the workers of one size shared the work. */
#pragma once

#include "data/result.h"

typedef struct {
    double ratio; /* the busiest worker's operations over the idlest's; NaN if unknown */
    size_t busiest;
    size_t idlest;
    bool consistent; /* the gap recurs from trial to trial, beyond chance */
} SfBalance;

SfBalance sf_point_balance(const SfPoint *point);
