/* What a law gives for parameters that the user supplies: nothing here is measured or fitted. */
#pragma once

#include <glib.h>

typedef enum {
    SF_LAW_AMDAHL,
    SF_LAW_GUSTAFSON,
    SF_LAW_USL,
    SF_LAW_IMPLIED, /* Amdahl's, solved for the serial fraction */
} SfLawKind;

/* By kind, and then NULL. */
extern const char *const sf_law_names[];

typedef struct {
    double n;
    double speedup;
    double efficiency;
    double serial_fraction; /* NaN at n = 1 */
} SfLawPoint;

typedef struct {
    SfLawKind kind;
    double alpha; /* or the serial fraction; NaN if several speed-ups each imply their own */
    double beta;
    GArray *points; /* SfLawPoint, in the order asked */
} SfLaw;

double sf_law_speedup(const SfLaw *law, double n);

/* Adds the point that the law gives at `n`. */
void sf_law_evaluate(SfLaw *law, double n);

/* Adds the point that a speed-up at `n` implies. */
void sf_law_imply(SfLaw *law, double n, double speedup);

/* Each is not finite where the law has none. The ceiling is that of contention alone. */
double sf_law_ceiling(const SfLaw *law);
double sf_law_peak_n(const SfLaw *law);
