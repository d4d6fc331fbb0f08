/* Whether a law describes a curve. Always judged on relative errors, whichever loss is fitted. */
#pragma once

#include "model/shape.h"
#include "model/solver.h"

/* A law that comes this close at every size is good enough, however precise the data. */
#define SF_FIT_TOLERANCE 0.05

typedef struct {
    double rss;
    double worst;      /* the largest residual, in logs */
    double worst_n;    /* the size that has it */
    bool beyond_noise; /* the residuals exceed the samples' own errors; false if they have none */
    bool poor;         /* the law misses by enough to matter, and not by chance */
} SfMisfit;

SfMisfit sf_misfit(const SfCurve *curve, const SfFamily *family);

/* Whether the curve has a shape that the USL, with misfit `usl`, cannot take. */
bool sf_shape_breaks_usl(const SfCurve *curve, const SfShape *shape, const SfMisfit *usl);
