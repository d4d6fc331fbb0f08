#include "measure/precision.h"

#include "model/summary.h"

bool sf_is_precise(const SfExperiment *experiment, void *precision)
{
    return sf_series_precision(experiment->arms[0].series) <= *(const double *)precision;
}
