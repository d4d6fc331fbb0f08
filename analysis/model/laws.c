#include "model/laws.h"

double sf_amdahl_speedup(double serial, double n)
{
    return sf_usl_speedup(serial, 0, n);
}

double sf_gustafson_speedup(double serial, double n)
{
    return n - serial * (n - 1);
}

double sf_usl_speedup(double alpha, double beta, double n)
{
    return n / (1 + alpha * (n - 1) + beta * n * (n - 1));
}

double sf_usl_peak(double alpha, double beta)
{
    if (alpha + beta >= 1)
        return 1;
    return sqrt((1 - alpha) / beta);
}

double sf_implied_serial(double speedup, double n)
{
    return n == 1 ? NAN : (n / speedup - 1) / (n - 1);
}

double sf_gustafson_serial(double speedup, double n)
{
    return n == 1 ? NAN : (n - speedup) / (n - 1);
}

double sf_fit_throughput(const SfFit *fit, double n)
{
    switch (fit->model) {
    case SF_MODEL_LINEAR: /* Amdahl's curve, whose serial fraction is then too small to matter */
    case SF_MODEL_AMDAHL:
        return fit->amdahl_gamma.value * sf_amdahl_speedup(fit->amdahl_serial.value, n);
    case SF_MODEL_USL:
        return fit->gamma.value * sf_usl_speedup(fit->alpha.value, fit->beta.value, n);
    case SF_MODEL_GUSTAFSON:
        return fit->gustafson_throughput *
               sf_gustafson_speedup(fit->gustafson_serial.value, n / fit->gustafson_n);
    default:
        return NAN;
    }
}
