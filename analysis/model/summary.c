#include "model/summary.h"

#include "model/balance.h"
#include "model/laws.h"
#include "model/rate.h"
#include "model/states.h"
#include "model/statistics.h"

SfEstimate sf_point_throughput(const SfPoint *point, double confidence)
{
    return sf_rate_estimate(sf_rate(point, NULL), confidence);
}

SfEstimate sf_paired_ratio(const SfPoint *point, const SfPoint *base, double confidence)
{
    return sf_rate_estimate(sf_rate_ratio(point, base, NULL), confidence);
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
            double unseen = sf_unseen_error(series, point, ratio.value * base->n / point->n);
            point->throughput = sf_rate_estimate(sf_rate_widened(rate, unseen), SF_CONFIDENCE);
            set_speedup(point, sf_rate_estimate(sf_rate_widened(ratio, unseen), SF_CONFIDENCE),
                        point->n / base->n, series->weak);
        } else if (rate.value > 0) {
            base = point;
            base_rate = rate;
            set_speedup(point, (SfEstimate){1, 1, 1}, 1, series->weak);
        } else {
            set_speedup(point, SF_UNKNOWN, 1, series->weak);
        }
    }
}
