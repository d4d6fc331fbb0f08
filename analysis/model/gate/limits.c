#include "model/gate/limits.h"

#include "model/gate/verdict.h"
#include "model/insight.h"
#include "model/phrase.h"

typedef struct {
    SfComparison *comparison;
    const char *who;
} Judge;

int sf_limit_count(const SfLimits *limits)
{
    int count =
        (limits->least_fairness > 0) + (limits->least_share > 0) + (limits->wait_threshold > 0);
    for (int i = 0; i < SF_PERCENTILES; i++)
        count += limits->most_wait_ns[i] > 0;
    return count;
}

static void record(Judge judge, const char *what, SfVerdict verdict, const char *figure,
                   const char *limit)
{
    g_autofree char *name = g_strdup_printf("%s, %s", judge.who, what);
    const char *relation = verdict == SF_PASS         ? "keeps"
                           : verdict == SF_REGRESSION ? "breaks"
                                                      : "may break";
    sf_comparison_add_check(judge.comparison, verdict, name, "%s %s the limit of %s%s", figure,
                            relation, limit,
                            verdict == SF_INCONCLUSIVE ? "; a longer --budget may settle it" : "");
}

static void check_floor(Judge judge, const char *what, SfEstimate figure, double least,
                        SfShort (*format)(double))
{
    if (least > 0)
        record(judge, what, sf_verdict_at_least(figure, least),
               sf_phrase_estimate(figure, format).text, format(least).text);
}

static void check_ceiling(Judge judge, const char *what, SfEstimate figure, double most,
                          SfShort (*format)(double))
{
    SfEstimate negated = {-figure.value, -figure.high, -figure.low};
    if (most > 0)
        record(judge, what, sf_verdict_at_least(negated, -most),
               sf_phrase_estimate(figure, format).text, format(most).text);
}

static void check_waits(Judge judge, const SfLimits *limits, const SfPoint *point,
                        const SfPoint *base, double confidence)
{
    SfLatency latency = sf_point_latency(point, confidence);
    for (int i = 0; i < SF_PERCENTILES; i++) {
        g_autofree char *what = g_strconcat(sf_percentile_terms[i].label, " wait", NULL);
        check_ceiling(judge, what, latency.percentiles_ns[i], limits->most_wait_ns[i],
                      sf_nanoseconds);
    }
    if (!base)
        return;
    SfEstimate ratio = sf_wait_ratio(point, base, SF_P99, confidence);
    check_ceiling(judge, "change in p99 wait",
                  (SfEstimate){ratio.value - 1, ratio.low - 1, ratio.high - 1},
                  limits->wait_threshold, sf_signed_percent);
}

static bool has_waits(const SfPoint *point)
{
    for (guint i = 0; point->profiles && i < point->profiles->len; i++)
        if (g_array_index(point->profiles, SfProfile, i).waits->len)
            return true;
    return false;
}

void sf_check_limits(SfComparison *comparison, const SfLimits *limits, const SfPoint *point,
                     const SfPoint *base, const char *who, double confidence)
{
    if (!sf_limit_count(limits))
        return;
    Judge judge = {comparison, who};
    if (point->n > 1 && point->trials->len && sf_trial_at(point, 0)->workers) {
        SfFairness fairness = sf_point_fairness(point, confidence);
        g_clear_pointer(&fairness.shares, g_array_unref);
        check_floor(judge, "fairness", fairness.jain, limits->least_fairness, sf_number);
        check_floor(judge, "least share", fairness.least_share, limits->least_share, sf_percent);
    }
    if (has_waits(point))
        check_waits(judge, limits, point, base, confidence);
}

void sf_result_check_limits(SfResult *result, const SfLimits *limits)
{
    int tests = 0;
    for (guint s = 0; s < result->series->len; s++)
        tests += (int)sf_series_at(result, s)->points->len * sf_limit_count(limits);
    SfComparison *comparison = result->comparison = sf_comparison_new();
    for (guint s = 0; s < result->series->len; s++) {
        const SfSeries *series = sf_series_at(result, s);
        sf_add_failures(comparison, series, series->name);
        for (guint i = 0; i < series->points->len; i++) {
            const SfPoint *point = sf_point_at(series, i);
            g_autofree char *who =
                g_strdup_printf("%s at %s", series->name, sf_phrase_size(point->n).text);
            sf_check_limits(comparison, limits, point, NULL, who, sf_gate_confidence(tests, 0));
        }
    }
    sf_comparison_conclude(comparison, NULL, NAN);
}
