/* Whether a law describes a curve. Always judged on relative errors, whichever loss is fitted. */
#pragma once

#include "model/solver.h"

/* A law that comes this close at every size is good enough, however precise the data. */
#define SF_FIT_TOLERANCE 0.05

/* A simpler law that comes this close at every size is chosen, however precise the data. */
#define SF_CLOSE_ENOUGH 0.01

typedef struct {
    double rss;
    double scatter;   /* the residuals' standard deviation */
    double typical;   /* their root mean square, which is less */
    const char *test; /* the one that decided, as in SfLackOfFit */
    double p_value;
    bool worst_is_low; /* the measurement lies below the law */
    double worst;      /* the largest residual, in logs */
    double worst_n;    /* the size that has it */
    bool beyond_noise; /* the residuals exceed the samples' own errors; false if they have none */
    bool poor;         /* the law misses by enough to matter, and not by chance */
} SfMisfit;

SfMisfit sf_misfit(const SfCurve *curve, const SfFamily *family);

/* Of any law with `terms` parameters, from each sample's residual in logs. */
SfMisfit sf_judge_residuals(const SfCurve *curve, const double *residuals, int terms);

/* `poor` may also be for the curve's shape. */
SfLackOfFit sf_lack_of_fit(const SfMisfit *misfit, bool poor);

/* The multiplier for noise that is judged from the residuals; NaN if there are none. */
double sf_scatter_t(const SfCurve *curve, int terms, const SfMisfit *misfit);
