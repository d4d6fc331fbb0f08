/* Fits the laws to a curve, and chooses the simplest that the data support. */
#pragma once

#include "model/misfit.h"

typedef struct {
    SfMisfit misfit;       /* of the USL, or for weak scaling of Gustafson's law */
    bool poor;             /* that law does not describe the curve, so no parameter is given */
    bool unidentified;     /* the sizes are too far past N = 1 to tell its parameters apart */
    bool stable;           /* Amdahl's law is borne out, rather than merely not ruled out */
    double amdahl_scatter; /* its typical miss, in logs */
} SfFitQuality;

/* Where the fitted Amdahl curve levels off, as a speed-up over the measured baseline. */
double sf_amdahl_limit(const SfCurve *curve, const SfFit *fit);

/* Sets those fields of `fit` that can be known, and leaves the rest. */
SfFitQuality sf_fit_curve(const SfCurve *curve, const SfShape *shape, SfLoss loss, SfFit *fit);
