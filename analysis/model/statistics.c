#include "model/statistics.h"

#include <glib.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdatomic.h>

enum {
    REMEMBERED_DF = 256
};

/* More degrees of freedom change nothing that matters, and GSL's series stop converging. */
static const double MOST_DF = 1e4;

static _Atomic(const char *) first_fault;
static _Thread_local unsigned faults;

/* GSL's own handler aborts. A result that underflows is as near to the truth as a double can be. */
static void note_fault(const char *reason, G_GNUC_UNUSED const char *file, G_GNUC_UNUSED int line,
                       int code)
{
    if (code == GSL_EUNDRFLW)
        return;
    faults++;
    atomic_compare_exchange_strong(&first_fault, &(const char *){NULL}, reason);
}

__attribute__((constructor)) static void catch_faults(void)
{
    gsl_set_error_handler(note_fault);
}

const char *sf_take_statistics_fault(void)
{
    return atomic_exchange(&first_fault, NULL);
}

/* After a fault GSL returns a guess, and some of its series give up with NaN and no fault. */
static double unless_faulty(double value, unsigned faults_before)
{
    if (isnan(value) && faults == faults_before)
        note_fault("a distribution could not be evaluated", NULL, 0, GSL_EFAILED);
    return faults == faults_before ? value : NAN;
}

static double t_quantile(double confidence, int df)
{
    unsigned before = faults;
    return unless_faulty(gsl_cdf_tdist_Qinv((1 - confidence) / 2, df), before);
}

/* A quantile costs microseconds, and nearly all of those asked for are the same few. */
static double whole_t(double confidence, int df)
{
    static _Thread_local double remembered[REMEMBERED_DF];
    if (confidence != SF_CONFIDENCE || df >= REMEMBERED_DF)
        return t_quantile(confidence, df);
    if (remembered[df] == 0)
        remembered[df] = t_quantile(confidence, df);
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
    unsigned before = faults;
    return unless_faulty(gsl_cdf_fdist_Q(f, fmin(df_above, MOST_DF), fmin(df_below, MOST_DF)),
                         before);
}

double sf_median(double *values, size_t count)
{
    return gsl_stats_median(values, 1, count);
}

double sf_step_deviation(const double *values, size_t count, size_t lag)
{
    g_autofree double *steps = g_new(double, count - lag);
    for (size_t i = lag; i < count; i++)
        steps[i - lag] = fabs(values[i] - values[i - lag]);
    return sf_median(steps, count - lag) / (M_SQRT2 * gsl_cdf_ugaussian_Pinv(0.75));
}

void sf_sort(double *values, size_t count)
{
    gsl_sort(values, 1, count);
}
