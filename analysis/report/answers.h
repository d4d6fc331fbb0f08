/* What analysis found, as sentences and tables for any kind of report. The caller frees each. */
#pragma once

#include "data/result.h"
#include "report/grid.h"

/* Each of these gives NULL where there is nothing to say. */

/* The model, with the words that lead into sf_fit_grid. */
char *sf_describe_model(const SfFit *fit);
SfGrid *sf_fit_grid(const SfFit *fit);
char *sf_describe_lack_of_fit(const SfSeries *series);
/* The serial and parallel seconds. */
char *sf_describe_seconds(const SfFit *fit);

SfGrid *sf_regime_grid(const SfAnalysis *analysis);
SfGrid *sf_prediction_grid(const SfSeries *series);

/* A sentence for each sizing answer; never NULL. */
GStrv sf_describe_sizing(const SfSeries *series);
