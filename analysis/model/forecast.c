#include "model/forecast.h"

#include "model/solver.h"

static const double DRIFT_PER_DOUBLING = 0.35;

struct SfForecast {
    SfTerms terms;
    double base;
    double last_n;
    double scatter;
};

SfForecast *sf_forecast_new(const SfCurve *curve)
{
    if (curve->count < 2)
        return NULL;
    SfProblem problem = {curve->samples, curve->count, SF_LOSS_RELATIVE};
    SfSolution usl = sf_solve(&problem, &SF_USL_FAMILY);
    SfForecast forecast = {usl.terms, curve->samples[0].point->throughput.value,
                           sf_curve_last(curve)->n, sqrt(usl.rss / (double)curve->count)};
    return g_memdup2(&forecast, sizeof forecast);
}

SfEstimate sf_predict(const SfAnalysis *analysis, double n)
{
    const SfForecast *forecast = analysis->forecast;
    if (!forecast)
        return SF_UNKNOWN;
    double value = forecast->base * n / sf_dot(forecast->terms, (SfTerms){{1, n - 1, n * (n - 1)}});
    double factor =
        exp(3 * forecast->scatter + DRIFT_PER_DOUBLING * fmax(log2(n / forecast->last_n), 0));
    return (SfEstimate){value, value / factor, value * factor};
}
