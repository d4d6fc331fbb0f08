#include "model/phrase.h"

#include <glib.h>
#include <string.h>

SfPhrase sf_phrase_estimate(SfEstimate estimate, SfShort (*format)(double))
{
    SfPhrase phrase;
    SfShort value = format(estimate.value);
    SfShort low = format(estimate.low);
    SfShort high = format(estimate.high);
    if (isnan(estimate.low) || strcmp(low.text, high.text) == 0)
        g_strlcpy(phrase.text, value.text, sizeof phrase.text);
    else if (isinf(estimate.high))
        g_snprintf(phrase.text, sizeof phrase.text, "%s (at least %s)", value.text, low.text);
    else
        g_snprintf(phrase.text, sizeof phrase.text, "%s (%s to %s)", value.text, low.text,
                   high.text);
    return phrase;
}

SfPhrase sf_phrase_size(double n)
{
    SfPhrase phrase;
    g_snprintf(phrase.text, sizeof phrase.text, "N = %s", sf_size(n).text);
    return phrase;
}
