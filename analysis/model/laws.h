/* The laws of scaling. Speed-ups and sizes are relative to one worker, or to the baseline size. */
#pragma once

#include "data/analysis.h"

/* Fixed work. */
double sf_amdahl_speedup(double serial, double n);
/* Fixed time: the work grows with n. */
double sf_gustafson_speedup(double serial, double n);
double sf_usl_speedup(double alpha, double beta, double n);
/* The size of highest throughput: at least 1, and infinite if throughput never falls. */
double sf_usl_peak(double alpha, double beta);

/* Amdahl's law solved for the serial fraction (Karp-Flatt). Never clamped; NaN at n = 1. */
double sf_implied_serial(double speedup, double n);
/* Likewise for Gustafson's law. */
double sf_gustafson_serial(double speedup, double n);

/* The throughput that the fit's chosen model gives at size `n`; NaN if it has none. */
double sf_fit_throughput(const SfFit *fit, double n);
