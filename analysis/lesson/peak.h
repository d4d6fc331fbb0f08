/* The step between the two measurements of a claim about a peak. */
#pragma once

#include "lesson/lesson.h"

/*
 * Takes the claim's law from the fit of its analysed series, and words the forecast. Returns the
 * sizes (int) that would test it, with the baseline: none if there is no peak well below `most_n`.
 */
GArray *sf_claim_forecast_peak(SfClaim *claim, int most_n);
