/* What the residuals of a fitted law show of the noise. */
#pragma once

#include "model/solver.h"

enum {
    SF_GROWTHS = 3 /* the noise's variance may go as 1, N or N^2 */
};

typedef struct {
    double weight;   /* how likely the residuals make it; all add up to 1 */
    double variance; /* at N = 1 */
} SfGrowth;

typedef struct {
    SfRow row;
    double freedom; /* 1 less the sample's leverage */
} SfPart;

/* A solution whose first term is positive, and what is known of the noise around it. */
typedef struct {
    SfProblem problem;
    SfSolution solution;
    int terms;        /* how many were fitted */
    double scatter_t; /* the multiplier for noise judged from residuals; NaN if there are none */
    double error_t;   /* the multiplier for the samples' own errors; NaN if they have none */
    const SfCurve *curve;
    bool within_noise; /* the errors are complete, and account for the residuals */
    /* From sf_study_residuals. */
    SfPart *parts;            /* one a sample */
    SfTerms matrix[SF_TERMS]; /* of the normal equations */
    SfGrowth growths[SF_GROWTHS];
} SfFitted;

/* Works out what all the intervals share. */
void sf_study_residuals(SfFitted *fitted);
void sf_fitted_clear(SfFitted *fitted);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SfFitted, sf_fitted_clear)

/* The fitted terms, as a mask for sf_solve_symmetric. */
static inline unsigned sf_fitted_terms(const SfFitted *fitted)
{
    return (1U << fitted->terms) - 1;
}
