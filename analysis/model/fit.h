/* Fits the laws to a curve, and chooses the simplest that the data support. */
#pragma once

#include "model/misfit.h"
#include "model/shape.h"

/* How far past the largest size, as a factor, a fitted peak is still worth naming. */
#define SF_PEAK_REACH 2

typedef struct {
    SfMisfit misfit;       /* of the USL, or for weak scaling of Gustafson's law */
    bool poor;             /* that law does not describe the curve, so no parameter is given */
    bool unidentified;     /* the sizes are too far past N = 1 to tell its parameters apart */
    bool stable;           /* Amdahl's law is borne out, rather than merely not ruled out */
    double amdahl_scatter; /* its typical miss, in logs */
    bool hints_at_peak; /* Amdahl's law is named, yet the USL comes closer, with a peak at hand */
    const SfSample *plateau; /* where the curve levels off; NULL if that is the top of a peak */
} SfFitQuality;

/* Where the fitted Amdahl curve levels off, as a speed-up; never below one that was measured. */
double sf_amdahl_limit(const SfCurve *curve, const SfFit *fit);

/* Sets those fields of `fit` that can be known, and leaves the rest. */
SfFitQuality sf_fit_curve(const SfCurve *curve, const SfShape *shape, SfLoss loss, SfFit *fit);
