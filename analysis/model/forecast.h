/* Throughput at sizes that were not measured. */
#pragma once

#include "model/evidence.h"

/*
 * The throughput expected at any size above 0, with its 95% band, whether or not a law fits. All
 * three are finite and positive, unless the analysis has no forecast: then they are NaN.
 */
SfEstimate sf_predict(const SfAnalysis *analysis, double n);

/* NULL for fewer than two samples. */
SfForecast *sf_forecast_new(const SfEvidence *evidence, const SfFit *fit);
