#include "model/phrase.h"
#include "report/answers.h"
#include "report/interval.h"

/* Bands have been checked on real curves up to this factor past the largest size. */
static const double CHECKED_REACH = 4;

static double largest_size(const SfSeries *series)
{
    guint index = series->points->len - 1;
    while (index > 0 && sf_point_at(series, index)->oversubscribed)
        index--;
    return sf_point_at(series, index)->n;
}

static const char *caution(const SfSeries *series, const SfPrediction *prediction)
{
    if (prediction->n >= series->analysis->capacity_n)
        return "past a failure";
    return prediction->n > CHECKED_REACH * largest_size(series) ? "a guess" : prediction->basis;
}

/* A bare throughput may be an hour's. A think time is given in seconds, and so implies them. */
static bool is_per_second(const SfSeries *series)
{
    return series->timed || series->unit || series->given.period_s != 1 ||
           series->analysis->sizing.think_s > 0;
}

static void add_band(SfGrid *grid, SfEstimate band, SfFormat format)
{
    sf_grid_add(grid, SF_INK_PLAIN, isnan(band.value) ? "" : format(band.value).text);
    sf_grid_add(grid, SF_INK_FAINT, sf_interval_range(band, format).text);
}

SfGrid *sf_prediction_grid(const SfSeries *series)
{
    const SfColumn columns[] = {{"N", SF_COLUMN_NUMBER, 0},
                                {"throughput", SF_COLUMN_NUMBER, 0},
                                {NULL, SF_COLUMN_DETAIL, series->timed},
                                {series->timed ? "time" : "response", SF_COLUMN_NUMBER, 0},
                                {NULL, SF_COLUMN_DETAIL, !series->timed},
                                {NULL, SF_COLUMN_TEXT, 0}};
    const GArray *predictions = series->analysis->predictions;
    if (predictions->len == 0 || !series->analysis->forecast)
        return NULL;
    SfGrid *grid = sf_grid_new(columns, G_N_ELEMENTS(columns));
    for (guint i = 0; i < predictions->len; i++) {
        const SfPrediction *prediction = &g_array_index(predictions, SfPrediction, i);
        sf_grid_add(grid, SF_INK_PLAIN, sf_size(prediction->n).text);
        add_band(grid, prediction->throughput, sf_metric);
        add_band(grid, prediction->response_s, is_per_second(series) ? sf_duration : sf_number);
        sf_grid_add(grid, SF_INK_FAINT, caution(series, prediction));
    }
    return grid;
}

static char *describe_response_unit(const SfSeries *series)
{
    return g_strdup(is_per_second(series)
                        ? "Response times take the throughput to be per second."
                        : "Response is N over throughput: in seconds if throughput is per second, "
                          "in hours if per hour.");
}

static SfShort rounded_size(double n)
{
    return n == floor(n) ? sf_size(n) : sf_number(n);
}

static char *describe_target(const SfSeries *series)
{
    const SfSizing *sizing = &series->analysis->sizing;
    g_autofree char *target =
        series->timed && !series->weak
            ? g_strdup_printf("A time of %s", sf_duration(1 / sizing->target).text)
            : g_strdup_printf("A throughput of %s%s%s%s", sf_metric(sizing->target).text,
                              series->unit ? " " : "", series->unit ? series->unit : "",
                              series->unit || series->given.period_s != 1 ? "/s" : "");
    SfPhrase size = sf_phrase_estimate(sizing->target_n, rounded_size);
    double first_n = sf_point_at(series, 0)->n;
    switch (sizing->reach) {
    case SF_REACH_MEASURED:
        if (sizing->target_n.value == first_n)
            return g_strdup_printf("%s is met already at N = %s, the smallest size.", target,
                                   sf_size(first_n).text);
        return g_strdup_printf("%s takes N = %s.", target, size.text);
    case SF_REACH_PREDICTED:
        return g_strdup_printf("%s takes N = %s, if the curve goes on as it has%s.", target,
                               size.text,
                               isinf(sizing->target_n.high) ? "; it may never be reached" : "");
    case SF_REACH_UNLIKELY:
        if (isinf(sizing->target_n.low))
            return g_strdup_printf("%s is not expected at any size up to N = %s.", target,
                                   rounded_size(sizing->horizon_n).text);
        return g_strdup_printf(
            "%s is not expected at any size up to N = %s; only the top of the band "
            "reaches it, at N = %s.",
            target, rounded_size(sizing->horizon_n).text, rounded_size(sizing->target_n.low).text);
    default:
        return g_strdup_printf("%s cannot be reached on this curve, at any size up to N = %s.",
                               target, rounded_size(sizing->horizon_n).text);
    }
}

static char *describe_efficiency(const SfSeries *series)
{
    const SfSizing *sizing = &series->analysis->sizing;
    SfShort least = sf_percent(sizing->least_efficiency);
    SfEstimate n = sizing->efficient_n;
    if (isinf(n.value))
        return g_strdup_printf(
            "Efficiency of %s or more lasts to N = %s at least, with no end in sight.", least.text,
            rounded_size(fmin(n.low, sizing->horizon_n)).text);
    return g_strdup_printf("The largest size with an efficiency of %s or more is N = %s%s.",
                           least.text, sf_phrase_estimate(n, rounded_size).text,
                           n.value > largest_size(series) ? ", if the curve goes on as it has"
                                                          : "");
}

GStrv sf_describe_sizing(const SfSeries *series)
{
    const SfAnalysis *analysis = series->analysis;
    const SfSizing *sizing = &analysis->sizing;
    GPtrArray *sentences = g_ptr_array_new();
    bool asked = analysis->predictions->len > 0 || !isnan(sizing->target) ||
                 !isnan(sizing->least_efficiency);
    if (asked && !analysis->forecast)
        g_ptr_array_add(
            sentences,
            g_strdup("Nothing can be predicted without sound figures at two sizes or more."));
    if (analysis->predictions->len > 0 && analysis->forecast && !series->timed && !series->unit &&
        !series->given.bulk)
        g_ptr_array_add(sentences, describe_response_unit(series));
    if (sizing->reach != SF_REACH_NOT_ASKED)
        g_ptr_array_add(sentences, describe_target(series));
    if (!isnan(sizing->efficient_n.value))
        g_ptr_array_add(sentences, describe_efficiency(series));
    bool untried = analysis->forecast && (sizing->reach == SF_REACH_PREDICTED ||
                                          sizing->efficient_n.value > largest_size(series));
    if (untried && !isnan(analysis->capacity_n))
        g_ptr_array_add(sentences,
                        g_strdup_printf("The job may fail anywhere past N = %s, as it did at %s.",
                                        sf_size(largest_size(series)).text,
                                        sf_size(analysis->capacity_n).text));
    if (sizing->next_reason)
        g_ptr_array_add(sentences,
                        g_strdup_printf("Measure N = %s next, %s.",
                                        rounded_size(sizing->next_n).text, sizing->next_reason));
    g_ptr_array_add(sentences, NULL);
    return (GStrv)g_ptr_array_free(sentences, FALSE);
}
