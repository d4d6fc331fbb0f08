#include "model/statistics.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum {
    REMEMBERED_DF = 256
};

/* More degrees of freedom change nothing that matters, and GSL's series stop converging. */
static const double MOST_DF = 1e4;

/* A quantile costs microseconds, and nearly all of those asked for are the same few. */
static double whole_t(double confidence, int df)
{
    static _Thread_local double remembered[REMEMBERED_DF];
    if (confidence != SF_CONFIDENCE || df >= REMEMBERED_DF)
        return gsl_cdf_tdist_Qinv((1 - confidence) / 2, df);
    if (remembered[df] == 0)
        remembered[df] = gsl_cdf_tdist_Qinv((1 - confidence) / 2, df);
    return remembered[df];
}

double sf_student_t(double confidence, double df)
{
    if (!(df >= 1))
        return NAN;
    df = fmin(df, MOST_DF);
    double below = floor(df);
    double t = whole_t(confidence, (int)below);
    if (df == below)
        return t;
    /* The log of t is nearly linear in 1/df, and errs on the wide side. */
    double part = (df - below) * (below + 1) / df;
    return t * pow(whole_t(confidence, (int)below + 1) / t, part);
}

double sf_f_tail(double f, double df_above, double df_below)
{
    if (!isfinite(f))
        return f > 0 ? 0 : 1;
    return gsl_cdf_fdist_Q(f, fmin(df_above, MOST_DF), fmin(df_below, MOST_DF));
}

double sf_median(double *values, size_t count)
{
    return gsl_stats_median(values, 1, count);
}

void sf_sort(double *values, size_t count)
{
    gsl_sort(values, 1, count);
}
