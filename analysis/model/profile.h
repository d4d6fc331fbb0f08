/* Intervals for the parameters of a fitted law. */
#pragma once

#include "model/residuals.h"

typedef enum {
    SF_PARAMETER_SERIAL, /* of Amdahl's law */
    SF_PARAMETER_ALPHA,
    SF_PARAMETER_BETA,
    SF_PARAMETER_FALL, /* beta / (1 - alpha), which is 1 / peak^2; at most 1 */
} SfParameter;

/* The ends are NaN if nothing is known of the noise. */
SfEstimate sf_profile(const SfFitted *fitted, SfParameter parameter);

/* The fitted speed-up at N = 1. */
SfEstimate sf_profile_gamma(const SfFitted *fitted);

/* A linear combination of the terms. */
SfEstimate sf_profile_mix(const SfFitted *fitted, SfTerms mix);
