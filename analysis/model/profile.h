/* Intervals for the parameters of a fitted law. */
#pragma once

#include "model/solver.h"

typedef enum {
    SF_PARAMETER_SERIAL, /* of Amdahl's law */
    SF_PARAMETER_ALPHA,
    SF_PARAMETER_BETA,
    SF_PARAMETER_FALL, /* beta / (1 - alpha), which is 1 / peak^2; at most 1 */
} SfParameter;

/* A solution whose first term is positive, and what is known of the noise around it. */
typedef struct {
    SfProblem problem;
    SfSolution solution;
    int terms;         /* how many were fitted */
    double scatter_t;  /* the multiplier for noise judged from residuals; NaN if there are none */
    double error_t;    /* the multiplier for the samples' own errors; NaN if they have none */
    bool paired;       /* each sample's error includes the first's */
    bool within_noise; /* the errors are complete, and account for the residuals */
} SfFitted;

/* The ends are NaN if nothing is known of the noise. */
SfEstimate sf_profile(const SfFitted *fitted, SfParameter parameter);

/* The fitted speed-up at N = 1. */
SfEstimate sf_profile_gamma(const SfFitted *fitted);

/* A linear combination of the terms. */
SfEstimate sf_profile_mix(const SfFitted *fitted, SfTerms mix);
