#include "model/insight.h"
#include "model/statistics.h"

static const double LEVELS[SF_PERCENTILES] = {0.5, 0.99, 0.999};
/* How far a wait can be from the middle of its bar, and what the clock leaves in doubt. */
static const double BAR_ERROR = 1.0 / 32;
static const double CLOCK_ERROR_NS = 5;
/* Added to both sides of a ratio, so that a tick of the clock is no change in a short wait. */
static const double UNSEEN_NS = 25;

typedef struct {
    const SfPoint *point;
    GArray *bars; /* SfWaits of every profile that counts, in ascending ns */
    double samples;
} Pool;

static const SfProfile *counted(const Pool *pool, guint index)
{
    const SfProfile *profile = &g_array_index(pool->point->profiles, SfProfile, index);
    return profile->disturbed ? NULL : profile;
}

static int shorter_first(const void *a, const void *b)
{
    double difference = ((const SfWaits *)a)->ns - ((const SfWaits *)b)->ns;
    return (difference > 0) - (difference < 0);
}

static double count_waits(const GArray *bars)
{
    double count = 0;
    for (guint i = 0; i < bars->len; i++)
        count += g_array_index(bars, SfWaits, i).count;
    return count;
}

/* Infinite above level 1: too few samples bound it. */
static double quantile_ns(const GArray *bars, double level)
{
    double wanted = level * count_waits(bars);
    for (guint i = 0; i < bars->len; i++) {
        wanted -= g_array_index(bars, SfWaits, i).count;
        if (wanted <= 0)
            return g_array_index(bars, SfWaits, i).ns;
    }
    return INFINITY;
}

/*
 * Woodruff's interval: how much the share of waits up to the percentile varies from block to block,
 * read back through the pooled histogram.
 */
static SfEstimate percentile_ns(const Pool *pool, double level, double confidence)
{
    double value = quantile_ns(pool->bars, level);
    SfBlockMean below = {0};
    for (guint i = 0; i < pool->point->profiles->len; i++) {
        const SfProfile *profile = counted(pool, i);
        for (guint bar = 0; profile && bar < profile->waits->len; bar++) {
            const SfWaits *waits = &g_array_index(profile->waits, SfWaits, bar);
            sf_block_mean_add(&below, profile->block, waits->ns <= value, waits->count);
        }
    }
    SfEstimate share = sf_block_mean(below, confidence);
    if (isnan(share.high))
        return (SfEstimate){value, NAN, NAN};
    double independent =
        sf_student_t(confidence, pool->samples) * sqrt(level * (1 - level) / pool->samples);
    double margin = fmax(share.high - share.value, independent);
    return (SfEstimate){
        value,
        fmax(floor(quantile_ns(pool->bars, level - margin) * (1 - BAR_ERROR) - CLOCK_ERROR_NS), 0),
        ceil(quantile_ns(pool->bars, level + margin) * (1 + BAR_ERROR) + CLOCK_ERROR_NS)};
}

SfLatency sf_point_latency(const SfPoint *point, double confidence)
{
    SfLatency latency = {.percentiles_ns = {SF_UNKNOWN, SF_UNKNOWN, SF_UNKNOWN}, .longest_ns = NAN};
    if (!point->profiles)
        return latency;
    g_autoptr(GArray) bars = g_array_new(FALSE, FALSE, sizeof(SfWaits));
    Pool pool = {point, bars, 0};
    for (guint i = 0; i < point->profiles->len; i++) {
        const SfProfile *profile = counted(&pool, i);
        if (!profile || !profile->waits->len)
            continue;
        g_array_append_vals(bars, profile->waits->data, profile->waits->len);
        latency.longest_ns = fmax(latency.longest_ns, profile->longest_wait_ns);
    }
    g_array_sort(bars, shorter_first);
    latency.samples = pool.samples = count_waits(bars);
    for (int i = 0; i < SF_PERCENTILES; i++)
        if (pool.samples * (1 - LEVELS[i]) >= 1)
            latency.percentiles_ns[i] = percentile_ns(&pool, LEVELS[i], confidence);
    return latency;
}

SfEstimate sf_wait_ratio(const SfPoint *point, const SfPoint *base, SfPercentile percentile,
                         double confidence)
{
    SfBlockMean logs = {0};
    for (guint i = 0; base->profiles && i < MIN(point->profiles->len, base->profiles->len); i++) {
        const SfProfile *after = &g_array_index(point->profiles, SfProfile, i);
        const SfProfile *before = &g_array_index(base->profiles, SfProfile, i);
        double ratio = (quantile_ns(after->waits, LEVELS[percentile]) + UNSEEN_NS) /
                       (quantile_ns(before->waits, LEVELS[percentile]) + UNSEEN_NS);
        if (!after->disturbed && !before->disturbed && isfinite(log(ratio)))
            sf_block_mean_add(&logs, after->block, log(ratio), 1);
    }
    SfEstimate mean = sf_block_mean(logs, confidence);
    return (SfEstimate){exp(mean.value), exp(mean.low), exp(mean.high)};
}
