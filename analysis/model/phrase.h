/* Pieces of sentences that findings and conclusions share. */
#pragma once

#include "base/format.h"
#include "data/estimate.h"

/* Returned by value, like SfShort. */
typedef struct {
    char text[128];
} SfPhrase;

/* "5.0% (4.8% to 5.3%)", "21.8 (at least 12.0)", or just the value if it has no interval. */
SfPhrase sf_phrase_estimate(SfEstimate estimate, SfShort (*format)(double));

/* "N = 8". */
SfPhrase sf_phrase_size(double n);
