/*
 * Least squares for N/X = a + b(N-1) + cN(N-1), where X is a sample's speed-up: the USL, with
 * gamma = 1/a, alpha = b/a and beta = c/a.
 */
#pragma once

#include "model/analyse.h"
#include "model/curve.h"

enum {
    SF_TERMS = 3
};

/* (a, b, c), or anything else with one number a term. */
typedef struct {
    double at[SF_TERMS];
} SfTerms;

/*
 * The curves whose terms are a sum of these rays with weights of zero or more. That one form gives
 * the bounds, the simpler laws, and the USL with alpha, beta or the peak held fixed.
 */
typedef struct {
    int count;
    SfTerms rays[SF_TERMS];
} SfFamily;

extern const SfFamily SF_LINEAR_FAMILY, SF_AMDAHL_FAMILY, SF_USL_FAMILY;

typedef struct {
    const SfSample *samples;
    size_t count;
    SfLoss loss;
    bool precise; /* converge to the last digits, as for parameters that are reported */
    int lean;     /* relative residuals are multiplied by N to this power, over the last size's */
} SfProblem;

typedef struct {
    SfTerms terms;
    double rss; /* infinite if no curve of the family is positive at every size */
} SfSolution;

/* One sample's part in the problem, near a given curve. */
typedef struct {
    double residual;    /* measured less fitted */
    SfTerms slope;      /* of the residual, in each term */
    double sensitivity; /* of the residual to the log of the speed-up */
} SfRow;

SfSolution sf_solve(const SfProblem *problem, const SfFamily *family);
/* Its first guess alone, which is close wherever the law fits. */
SfSolution sf_solve_roughly(const SfProblem *problem, const SfFamily *family);
SfRow sf_problem_row(const SfProblem *problem, size_t index, SfTerms terms);

/* Solves `matrix` x = `vector` in place in the terms whose bits are in `mask`; false if singular.
 */
bool sf_solve_symmetric(const SfTerms matrix[SF_TERMS], unsigned mask, SfTerms *vector);

static inline double sf_dot(SfTerms a, SfTerms b)
{
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static inline double sf_terms_speedup(SfTerms terms, double n)
{
    return n / sf_dot(terms, (SfTerms){{1, n - 1, n * (n - 1)}});
}

/* Adds `weight` times `vector` to `sum`. */
static inline void sf_add_scaled(SfTerms *sum, double weight, SfTerms vector)
{
    for (int k = 0; k < SF_TERMS; k++)
        sum->at[k] += weight * vector.at[k];
}
