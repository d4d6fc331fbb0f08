/* The best size, and the best lock, under contention. */
#include "model/survey_parts.h"

/* A lead of less than this is no reason to choose, however certain. */
static const double TIED_ABOVE = 0.98;
/* The busiest worker over the idlest. */
static const double UNFAIR = 2;

/* The winner is picked after looking, so this allows for every pair of `count`. */
static bool surely_trails(SfRate ratio, guint count)
{
    double pairs = fmax(count * (count - 1.0) / 2, 1);
    return ratio.value < TIED_ABOVE &&
           sf_rate_estimate(ratio, 1 - (1 - SF_CONFIDENCE) / pairs).high < 1;
}

static SfPhrase phrase_load(const SfSeries *series)
{
    SfPhrase phrase;
    g_snprintf(phrase.text, sizeof phrase.text, "Holding for %g ns and thinking for %g ns",
               json_number_value(json_object_get(series->params, "hold_ns")),
               json_number_value(json_object_get(series->params, "think_ns")));
    return phrase;
}

/* From the smallest to the largest size that is not surely worse than `best_n`, measured or not. */
static SfEstimate sizes_as_good(const SfSeries *series, double best_n)
{
    SfEstimate sizes = {best_n, best_n, best_n};
    for (guint i = 0; i < series->points->len; i++) {
        double n = sf_point_at(series, i)->n;
        if (!surely_trails(sf_sure_ratio(series, n, best_n), series->points->len)) {
            bool last = i + 1 == series->points->len;
            sizes.low = fmin(sizes.low, i > 0 ? sf_point_at(series, i - 1)->n + 1 : n);
            sizes.high = fmax(sizes.high, last ? n : sf_point_at(series, i + 1)->n - 1);
        }
    }
    return sizes;
}

/* The lock with the highest throughput at size `n`, or at its own best size for NaN. */
static const SfSeries *fastest(const GPtrArray *locks, double n)
{
    const SfSeries *best = NULL;
    double most = 0;
    for (guint i = 0; i < locks->len; i++) {
        const SfSeries *series = locks->pdata[i];
        double rate = sf_sure_rate(series, isnan(n) ? series->analysis->best_n : n).value;
        if (rate > most) {
            most = rate;
            best = series;
        }
    }
    return best;
}

static bool failed_at(const SfSeries *series, double n)
{
    for (guint i = 0; i < series->failures->len; i++)
        if (g_array_index(series->failures, SfFailure, i).n <= n &&
            isnan(sf_sure_rate(series, n).value))
            return true;
    return false;
}

/* A lock without a figure cannot be ruled out, and so counts as tied, unless it failed. */
static GStrv tied_with(const GPtrArray *locks, const SfSeries *best, double n)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_strv_builder_add(names, sf_curve_name(best));
    SfRate top = sf_sure_rate(best, n);
    for (guint i = 0; i < locks->len; i++) {
        const SfSeries *series = locks->pdata[i];
        if (series != best && !failed_at(series, n) &&
            !surely_trails(sf_rate_quotient(sf_sure_rate(series, n), top), locks->len))
            g_strv_builder_add(names, sf_curve_name(series));
    }
    return g_strv_builder_end(names);
}

static void append_ties(GString *text, GStrv tied, guint count)
{
    g_autofree char *others = g_strjoinv(", ", tied + 1);
    if (g_strv_length(tied) == count)
        g_string_append(text, "; no lock can be told from it");
    else if (tied[1])
        g_string_append_printf(text, "; %s cannot be told from it", others);
}

static void answer_best_size(const SfResult *result, const GPtrArray *locks, double largest_n)
{
    static const char CODE[] = "best-n";
    static const char LABEL[] = "Best N";
    const SfSeries *best = fastest(locks, NAN);
    if (!best || (isnan(sf_sure_ratio(best, largest_n, 1).value) && !failed_at(best, largest_n))) {
        sf_answer_unmeasured(result, CODE, LABEL);
        return;
    }
    double n = best->analysis->best_n;
    SfEstimate sizes = sizes_as_good(best, n);
    g_autoptr(GString) text = g_string_new(phrase_load(best).text);
    g_string_append_printf(text, ", N = %s", sf_size(n).text);
    if (sizes.low < sizes.high)
        g_string_append_printf(text, " (%s to %s)", sf_size(sizes.low).text,
                               sf_size(sizes.high).text);
    g_string_append_printf(text, " gives the most, packed close: %s with %s",
                           sf_phrase_rate(sf_usual_estimate(sf_sure_rate(best, n)), "/s").text,
                           sf_curve_name(best));
    GStrv tied = tied_with(locks, best, n);
    if (n < largest_n)
        append_ties(text, tied, locks->len);
    SfAnswer *answer = sf_survey_add(result->survey, CODE, LABEL, "%s.%s", text->str,
                                     n == largest_n ? " More CPUs might give more." : "");
    sf_settle(answer, sizes, n);
    answer->names = tied;
}

static void append_slowest(GString *text, const GPtrArray *locks, SfRate top, double n)
{
    const SfSeries *slowest = NULL;
    SfRate least = {.value = 1};
    for (guint i = 0; i < locks->len; i++) {
        SfRate ratio = sf_rate_quotient(sf_sure_rate(locks->pdata[i], n), top);
        if (ratio.value < least.value && surely_trails(ratio, locks->len)) {
            least = ratio;
            slowest = locks->pdata[i];
        }
    }
    if (slowest)
        g_string_append_printf(text, " Last is %s, at %s.", sf_curve_name(slowest),
                               sf_phrase_factor(sf_usual_estimate(least)).text);
}

static void answer_best_lock(const SfResult *result, const GPtrArray *locks, double n)
{
    static const char CODE[] = "best-lock";
    static const char LABEL[] = "Best lock";
    const SfSeries *best = n > 1 ? fastest(locks, n) : NULL;
    if (!best) {
        sf_answer_unmeasured(result, CODE, LABEL);
        return;
    }
    SfRate top = sf_sure_rate(best, n);
    GStrv tied = tied_with(locks, best, n);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_append_printf(text, "At N = %s, %s does %s", sf_size(n).text, sf_curve_name(best),
                           sf_phrase_rate(sf_usual_estimate(top), "/s").text);
    double imbalance = sf_series_find(best, n)->imbalance;
    if (imbalance > UNFAIR)
        g_string_append_printf(text, ", unfairly (the busiest worker gets %s× the idlest)",
                               sf_number(imbalance).text);
    append_ties(text, tied, locks->len);
    g_string_append_c(text, '.');
    append_slowest(text, locks, top, n);
    for (guint i = 0; i < locks->len; i++)
        if (failed_at(locks->pdata[i], n))
            g_string_append_printf(text, " %s failed.", sf_curve_name(locks->pdata[i]));
    SfAnswer *answer = sf_survey_add(result->survey, CODE, LABEL, "%s", text->str);
    sf_settle(answer, sf_usual_estimate(top), n);
    answer->answered = g_strv_length(tied) < locks->len;
    answer->names = tied;
}

void sf_answer_locks(const SfResult *result)
{
    g_autoptr(GPtrArray) locks = sf_survey_rivals(result, SF_ROLE_LOCK, "compact");
    if (!locks->len) {
        sf_survey_add(result->survey, "best-lock", "Best lock",
                      "Cannot be shown: contention takes two CPUs.");
        return;
    }
    double largest_n = NAN;
    for (guint i = 0; i < locks->len; i++)
        largest_n = fmax(largest_n, sf_largest_n(locks->pdata[i]));
    answer_best_size(result, locks, largest_n);
    answer_best_lock(result, locks, largest_n);
}
