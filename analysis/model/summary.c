#include "model/summary.h"

#include "model/balance.h"
#include "model/laws.h"
#include "model/rate.h"
#include "model/statistics.h"

SfEstimate sf_point_throughput(const SfPoint *point, double confidence)
{
    return sf_rate_estimate(sf_rate(point, NULL), confidence);
}

SfEstimate sf_paired_ratio(const SfPoint *point, const SfPoint *base, double confidence)
{
    return sf_rate_estimate(sf_rate_ratio(point, base, NULL), confidence);
}

/*
 * A host has states too close for the probe to tell apart, and holds one for longer than a run.
 * Between them, what sharing costs moved by about this much; see docs/benchmarks.md.
 */
static const double UNSEEN_STATES = 0.03;

SfRate sf_allow_for_states(SfRate rate, const SfSeries *series, double efficiency)
{
    if (series->state_bound && efficiency < 1)
        rate.error = hypot(rate.error, UNSEEN_STATES * (1 - efficiency));
    return rate;
}

static void set_speedup(SfPoint *point, SfEstimate speedup, double n, bool weak)
{
    double (*serial)(double, double) = weak ? sf_gustafson_serial : sf_implied_serial;
    point->speedup = speedup;
    point->efficiency = (SfEstimate){speedup.value / n, speedup.low / n, speedup.high / n};
    point->serial_fraction =
        (SfEstimate){serial(speedup.value, n), serial(speedup.high, n), serial(speedup.low, n)};
}

void sf_series_summarise(SfSeries *series)
{
    const SfPoint *base = NULL;
    SfRate base_rate = {0};
    for (guint i = 0; i < series->points->len; i++) {
        SfPoint *point = sf_point_at(series, i);
        SfRate rate = sf_rate(point, NULL);
        point->throughput = sf_rate_estimate(rate, SF_CONFIDENCE);
        point->imbalance = sf_point_balance(point).ratio;
        if (base) {
            SfRate ratio = sf_point_is_paired(point) ? sf_rate_ratio(point, base, NULL)
                                                     : sf_rate_quotient(rate, base_rate);
            /* Each size may have clean windows though too few rounds are clean at both. */
            if (ratio.tainted && !rate.tainted && !base_rate.tainted)
                ratio = sf_rate_quotient(rate, base_rate);
            double efficiency = ratio.value * base->n / point->n;
            point->throughput =
                sf_rate_estimate(sf_allow_for_states(rate, series, efficiency), SF_CONFIDENCE);
            ratio = sf_allow_for_states(ratio, series, efficiency);
            set_speedup(point, sf_rate_estimate(ratio, SF_CONFIDENCE), point->n / base->n,
                        series->weak);
        } else if (rate.value > 0) {
            base = point;
            base_rate = rate;
            set_speedup(point, (SfEstimate){1, 1, 1}, 1, series->weak);
        } else {
            set_speedup(point, SF_UNKNOWN, 1, series->weak);
        }
    }
}
