/* Shapes that stand out from a curve's noise. None of them needs a law to fit. */
#pragma once

#include "model/plateau.h"

/* Each pointer is into the curve, and NULL if the shape is absent. */
typedef struct {
    const SfSample *best;        /* never NULL */
    bool retrograde;             /* the last size is slower than the best */
    bool falls_from_start;       /* the first size is the best, and some other is surely slower */
    const SfSample *slowest;     /* set if it is slower than the baseline */
    const SfSample *superlinear; /* the most efficient size, if it beats the baseline */
    bool far_superlinear;        /* by more than any misjudged noise could explain */
    const SfSample *cliff;       /* the last size before a fall too steep for the USL */
    const SfSample *plateau;     /* from here to the last size, throughput is level */
    SfKnee knee;
    const SfSample *rising_from; /* its serial fraction is below that of the last size */
    bool stepped;                /* set by the caller, which knows the boundaries */
    double scatter;              /* as in SfNoise */
} SfShape;

/* The curve has at least one sample. */
SfShape sf_shape_of(const SfNoise *noise);
