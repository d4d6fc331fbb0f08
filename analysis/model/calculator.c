#include "model/calculator.h"

#include "model/laws.h"

const char *const sf_law_names[] = {"amdahl", "gustafson", "usl", "implied", NULL};

double sf_law_speedup(const SfLaw *law, double n)
{
    return law->kind == SF_LAW_GUSTAFSON ? sf_gustafson_speedup(law->alpha, n)
                                         : sf_usl_speedup(law->alpha, law->beta, n);
}

static void add_point(SfLaw *law, double n, double speedup, double serial)
{
    SfLawPoint point = {n, speedup, speedup / n, n == 1 ? (double)NAN : serial};
    g_array_append_val(law->points, point);
}

void sf_law_evaluate(SfLaw *law, double n)
{
    /* What sf_implied_serial comes to, without its rounding errors. */
    add_point(law, n, sf_law_speedup(law, n), law->alpha + law->beta * n);
}

void sf_law_imply(SfLaw *law, double n, double speedup)
{
    double serial = sf_implied_serial(speedup, n);
    law->alpha = law->points->len ? (double)NAN : serial;
    add_point(law, n, speedup, serial);
}

double sf_law_ceiling(const SfLaw *law)
{
    if (law->kind == SF_LAW_GUSTAFSON || !(law->alpha > 0))
        return NAN;
    return 1 / fmin(law->alpha, 1);
}

double sf_law_peak_n(const SfLaw *law)
{
    return law->kind == SF_LAW_USL ? sf_usl_peak(law->alpha, law->beta) : (double)NAN;
}
