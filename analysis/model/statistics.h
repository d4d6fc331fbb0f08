/* Distributions and order statistics. The only part of the model that calls GSL. */
#pragma once

#include <stddef.h>

#define SF_CONFIDENCE 0.95

/* The half-width of a two-sided interval in standard errors; NaN below one degree of freedom. */
double sf_student_t(double confidence, double df);

/* The chance that a ratio of variances exceeds `f`. */
double sf_f_tail(double f, double df_above, double df_below);

/*
 * Where GSL fails, the functions above give NaN. This returns the reason for the first failure of
 * any GSL call since it was last asked, or NULL.
 */
const char *sf_take_statistics_fault(void);

/* Reorders `values`. */
double sf_median(double *values, size_t count);
void sf_sort(double *values, size_t count);

/*
 * The standard deviation of a value about its local level, from the median step between values
 * `lag` apart, of which there must be one. Neither jumps nor strays inflate it.
 */
double sf_step_deviation(const double *values, size_t count, size_t lag);

static inline double sf_square(double x)
{
    return x * x;
}
