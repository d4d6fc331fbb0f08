/* A pass is a claim that the change was tested. This is what it can and cannot claim. */
#pragma once

#include "data/result.h"

/* In both, `sides` holds each scenario's BASE and then its NEW, as SfSeries. */

/* Adds an inconclusive check for whatever could not be tested and rules out a pass. */
void sf_doubt_untested(SfComparison *comparison, const GPtrArray *sides);

/* Appends whole sentences on how rare an event would have shown, and on what was not tested. */
void sf_append_scope(GString *out, const GPtrArray *sides);
