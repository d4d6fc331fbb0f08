#include "model/insight.h"

#include "base/format.h"
#include "model/statistics.h"

/* A shortfall from linear below this is not worth explaining. */
static const double NOTABLE_SHORTFALL = 0.03;

static void close_block(SfBlockMean *mean)
{
    if (mean->block_weight > 0) {
        double value = mean->block_sum / mean->block_weight;
        mean->blocks++;
        mean->sum += value;
        mean->squares += sf_square(value);
    }
    mean->block_sum = mean->block_weight = 0;
}

void sf_block_mean_add(SfBlockMean *mean, int32_t block, double value, double weight)
{
    if (block != mean->block)
        close_block(mean);
    mean->block = block;
    mean->block_sum += value * weight;
    mean->block_weight += weight;
}

SfEstimate sf_block_mean(SfBlockMean mean, double confidence)
{
    close_block(&mean);
    if (mean.blocks == 0)
        return SF_UNKNOWN;
    double value = mean.sum / mean.blocks;
    double variance = fmax(mean.squares - value * mean.sum, 0) / (mean.blocks - 1);
    double margin = sf_student_t(confidence, mean.blocks - 1) * sqrt(variance / mean.blocks);
    return (SfEstimate){value, value - margin, value + margin};
}

static void report_starvation(const SfPoint *point, SfAnalysis *analysis)
{
    sf_analysis_add_finding(
        analysis, "starvation",
        "At N = %s a worker starves: in a typical window the idlest gets %s of an equal share.",
        sf_size(point->n).text, sf_percent(point->insight->fairness.least_share.value).text);
}

static void report_cause(const SfPoint *point, SfAnalysis *analysis)
{
    static const char *const accounts[SF_CAUSES] = {
        "the serial phase, which the other workers wait out",
        "waiting for the lock and handing it over",
        "waiting for slower workers",
        "time off the CPU, asleep or queued for one",
        "the same work running slower, usually from cache-line traffic, bandwidth or a shared core",
    };
    const SfEstimate *parts = point->insight->explanation.shortfall;
    double shortfall = 1 - point->efficiency.value;
    if (!(shortfall > NOTABLE_SHORTFALL && point->efficiency.high < 1))
        return;
    int largest = 0;
    for (int cause = 1; cause < SF_CAUSES; cause++)
        largest = parts[cause].value > parts[largest].value ? cause : largest;
    double part = parts[largest].value / shortfall;
    if (part > 0)
        sf_analysis_add_finding(analysis, "explained",
                                "N = %s falls %s short of linear, and %s of that is %s.",
                                sf_size(point->n).text, sf_percent(shortfall).text,
                                part > 0.995 ? "all" : sf_percent(part).text, accounts[largest]);
}

void sf_series_inspect(SfSeries *series)
{
    const SfPoint *starved = NULL;
    const SfPoint *explained = NULL;
    const SfPoint *obscured = NULL;
    for (guint i = 0; i < series->points->len; i++) {
        SfPoint *point = sf_point_at(series, i);
        g_clear_pointer(&point->insight, sf_insight_free);
        if (!point->trials->len || !sf_trial_at(point, 0)->workers)
            continue;
        SfInsight *insight = point->insight = sf_insight_new();
        insight->fairness = sf_point_fairness(point, SF_CONFIDENCE);
        insight->latency = sf_point_latency(point, SF_CONFIDENCE);
        sf_explain_point(series, point, &insight->explanation);
        if (insight->fairness.starved && !starved)
            starved = point;
        if (insight->explanation.phases)
            explained = point;
        else if (point->profiles && insight->latency.samples == 0)
            obscured = point;
    }
    if (starved)
        report_starvation(starved, series->analysis);
    if (obscured)
        sf_analysis_add_finding(series->analysis, "unexplained",
                                "Other work disturbed every window that timed N = %s.",
                                sf_size(obscured->n).text);
    if (explained)
        report_cause(explained, series->analysis);
}
