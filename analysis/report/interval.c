#include "report/interval.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

/* How much longer one arm of an interval may be than the other under a single "±". */
static const double MOST_LOPSIDED = 1.3;
/* Keeps 0.1 that has become 0.10000000000000009 from being rounded up to 0.2. */
static const double ROUNDING_SLACK = 1e-6;

SfIntervalText sf_interval_range(SfEstimate estimate, SfFormat format)
{
    SfIntervalText out = {""};
    if (estimate.low == estimate.high)
        return out;
    if (isfinite(estimate.low) && isfinite(estimate.high))
        g_snprintf(out.text, sizeof out.text, "(%s to %s)", format(estimate.low).text,
                   format(estimate.high).text);
    else if (isfinite(estimate.low))
        g_snprintf(out.text, sizeof out.text, "(at least %s)", format(estimate.low).text);
    else if (isfinite(estimate.high))
        g_snprintf(out.text, sizeof out.text, "(at most %s)", format(estimate.high).text);
    else if (!isnan(estimate.low) || !isnan(estimate.high))
        g_strlcpy(out.text, "(unbounded)", sizeof out.text);
    return out;
}

static int decimals_in(SfShort number)
{
    const char *point = strchr(number.text, '.');
    return point ? (int)strspn(point + 1, "0123456789") : 0;
}

/* In units of which `scale` make one, to `decimals` places or two digits, whichever is fewer. */
static SfIntervalText margin(SfEstimate estimate, SfFormat format, double scale, int decimals,
                             const char *suffix)
{
    SfIntervalText out = {""};
    double above = (estimate.high - estimate.value) * scale;
    double below = (estimate.value - estimate.low) * scale;
    double longer = fmax(above, below);
    double shorter = fmin(above, below);
    if (!isfinite(above + below) || longer <= 0 || longer > 1e4)
        return sf_interval_range(estimate, format);

    int two_digits = 1 - (int)floor(log10(longer));
    decimals = CLAMP(two_digits, 0, decimals);
    double step = pow(10, -decimals);
    if (longer > MOST_LOPSIDED * shorter + step)
        return sf_interval_range(estimate, format);
    double steps = fmax(ceil(longer / step - ROUNDING_SLACK), 1);
    g_snprintf(out.text, sizeof out.text, "±%.*f%s", decimals, steps * step, suffix);
    return out;
}

SfIntervalText sf_interval_of_number(SfEstimate estimate)
{
    return margin(estimate, sf_number, 1, decimals_in(sf_number(estimate.value)), "");
}

SfIntervalText sf_interval_of_percent(SfEstimate estimate)
{
    int decimals = estimate.value == 0 ? 2 : decimals_in(sf_percent(estimate.value));
    return margin(estimate, sf_percent, 100, MAX(decimals, 1), "");
}

SfIntervalText sf_interval_of_metric(SfEstimate estimate)
{
    return margin(estimate, sf_metric, 100 / fabs(estimate.value), 1, "%");
}

SfIntervalText sf_interval_of_duration(SfEstimate estimate)
{
    return margin(estimate, sf_duration, 100 / estimate.value, 1, "%");
}
