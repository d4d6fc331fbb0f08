/* Everything worked out about a series, and the three steps that put it into words. */
#pragma once

#include "model/fit.h"
#include "model/states.h"

typedef struct {
    const SfSeries *series;
    const SfCurve *curve;
    SfShape shape; /* set if the curve has samples */
    SfFitQuality quality;
    const GArray *steps; /* SfStep */
    SfStateContrast contrast;
} SfEvidence;

/* Findings about how the figures were obtained. */
void sf_report_conditions(const SfEvidence *evidence, SfAnalysis *analysis);
/* Findings about the curve, which has samples and is not tainted. */
void sf_report_scaling(const SfEvidence *evidence, SfAnalysis *analysis);
/* The caller frees the sentence. */
char *sf_conclude(const SfEvidence *evidence, const SfAnalysis *analysis);
