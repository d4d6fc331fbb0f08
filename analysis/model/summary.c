#include "model/summary.h"

#include "model/balance.h"
#include "model/control.h"
#include "model/laws.h"
#include "model/rate.h"
#include "model/statistics.h"

SfEstimate sf_point_estimate(const SfSeries *series, const SfPoint *point, SfRate rate)
{
    return sf_rate_estimate(sf_rate_lasting(rate, series->state_bound && point->n > 1),
                            SF_CONFIDENCE);
}

static SfRate speedup_of(const SfPoint *point, SfRate rate, const SfPoint *base, SfRate base_rate)
{
    if (!sf_point_is_paired(point))
        return sf_rate_quotient(rate, base_rate);
    SfRate ratio = sf_rate_ratio(point, base, NULL);
    /* Each size may have clean windows though too few rounds are clean at both. */
    return ratio.tainted && !rate.tainted && !base_rate.tainted ? sf_rate_quotient(rate, base_rate)
                                                                : ratio;
}

double sf_series_precision(const SfSeries *series)
{
    if (!series->points->len)
        return INFINITY;
    const SfPoint *base = sf_point_at(series, 0);
    SfRate base_rate = sf_rate(base, NULL);
    double worst = 0;
    for (guint i = series->points->len > 1; i < series->points->len; i++) {
        const SfPoint *point = sf_point_at(series, i);
        SfRate rate =
            point == base ? base_rate : speedup_of(point, sf_rate(point, NULL), base, base_rate);
        SfEstimate figure = sf_point_estimate(series, point, rate);
        double half = (figure.high - figure.low) / 2 / figure.value;
        worst = isnan(half) ? INFINITY : fmax(worst, half);
    }
    return worst;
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
        point->throughput = sf_point_estimate(series, point, rate);
        point->imbalance = sf_point_balance(point).ratio;
        if (base) {
            set_speedup(point,
                        sf_point_estimate(series, point, speedup_of(point, rate, base, base_rate)),
                        point->n / base->n, series->weak);
            sf_allow_for_control(series, base, point);
        } else if (rate.value > 0) {
            base = point;
            base_rate = rate;
            set_speedup(point, (SfEstimate){1, 1, 1}, 1, series->weak);
        } else {
            set_speedup(point, SF_UNKNOWN, 1, series->weak);
        }
    }
}
