/* A curve that ends level. */
#pragma once

#include "model/noise.h"

/* Amdahl's law cut off at a level, as by a saturated resource: three parameters, like the USL. */
typedef struct {
    const SfSample *start; /* of the level; NULL if the curve does not end in one */
    double rss;
} SfKnee;

/* The sample from which every value lies in one narrow band; NULL if they are too few. */
const SfSample *sf_find_plateau(const SfNoise *noise);

SfKnee sf_fit_knee(const SfNoise *noise);

/* The log of the odds that the knee, and not a law with `rival_rss`, gave the curve. */
double sf_knee_log_odds(const SfCurve *curve, SfKnee knee, double rival_rss);
