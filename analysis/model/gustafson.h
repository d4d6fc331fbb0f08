/* Gustafson's law, for work that grows with N. */
#pragma once

#include "model/fit.h"

/* Sets those fields of `fit` that can be known, and leaves the rest. */
SfFitQuality sf_fit_gustafson(const SfCurve *curve, const SfShape *shape, SfFit *fit);
