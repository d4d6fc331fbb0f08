/*
 * A claim holds if the whole 95% interval lies in the range that it allows, and is missed if none
 * of it does. Anything between is unclear.
 */
#include "lesson/sizes.h"
#include "model/rate.h"
#include "model/statistics.h"
#include "report/interval.h"

typedef struct {
    char text[sizeof(SfShort) + sizeof(SfIntervalText) + sizeof "× "];
} Times;

static Times times(SfEstimate estimate)
{
    Times times;
    SfIntervalText range = sf_interval_range(estimate, sf_number);
    g_snprintf(times.text, sizeof times.text, "%s×%s%s", sf_number(estimate.value).text,
               *range.text ? " " : "", range.text);
    return times;
}

static SfClaimOutcome within(SfEstimate estimate, double least, double most)
{
    if (estimate.high < least || estimate.low > most)
        return SF_CLAIM_MISSED;
    return estimate.low >= least && estimate.high <= most ? SF_CLAIM_HELD : SF_CLAIM_UNCLEAR;
}

static SfClaimOutcome against_law(const SfClaim *claim, const SfPoint *point)
{
    double predicted = sf_claim_speedup(claim, point->n);
    return within(point->speedup, predicted * (1 - claim->tolerance),
                  predicted * (1 + claim->tolerance));
}

static double departure(const SfClaim *claim, const SfPoint *point)
{
    return fabs(log(point->speedup.value / sf_claim_speedup(claim, point->n)));
}

static void append_comparison(GString *text, const SfClaim *claim, const SfPoint *point)
{
    g_string_append_printf(
        text, "At N = %s, predicted %s× and measured %s.", sf_size(point->n).text,
        sf_number(sf_claim_speedup(claim, point->n)).text, times(point->speedup).text);
}

/* The point with this outcome that is furthest from the law, or NULL. */
static const SfPoint *worst_with(const SfClaim *claim, SfClaimOutcome outcome)
{
    const SfPoint *worst = NULL;
    for (guint i = 1; i < claim->series->points->len; i++) {
        const SfPoint *point = sf_point_at(claim->series, i);
        if (against_law(claim, point) == outcome &&
            (!worst || departure(claim, point) > departure(claim, worst)))
            worst = point;
    }
    return worst;
}

static SfClaimOutcome judge_law(const SfClaim *claim, GString *text)
{
    const SfPoint *worst = worst_with(claim, SF_CLAIM_MISSED);
    worst = worst ? worst : worst_with(claim, SF_CLAIM_UNCLEAR);
    SfClaimOutcome outcome = worst ? against_law(claim, worst) : SF_CLAIM_HELD;
    append_comparison(text, claim, worst ? worst : sf_largest_point(claim->series));
    g_string_append_printf(text, " %s %s%%.",
                           outcome == SF_CLAIM_HELD     ? "Every size is within"
                           : outcome == SF_CLAIM_MISSED ? "That is off by more than"
                                                        : "It may or may not be within",
                           sf_size(100 * claim->tolerance).text);
    if (!claim->series->timed_waits && isfinite(sf_claim_ceiling(claim)) &&
        !sf_claim_nears_ceiling(claim))
        g_string_append_printf(text, " N = %s is too small to show the ceiling itself.",
                               sf_size(claim->n).text);
    return outcome;
}

static SfClaimOutcome judge_beats(const SfClaim *claim, GString *text)
{
    const SfPoint *point = sf_series_find(claim->series, claim->n);
    SfRate rival = sf_rate(sf_series_find(claim->rival, point->n), NULL);
    SfEstimate ratio =
        sf_rate_estimate(sf_rate_quotient(sf_rate(point, NULL), rival), SF_CONFIDENCE);
    g_string_append_printf(
        text, "At N = %s, predicted at least %s× the throughput of “%s” and measured %s.",
        sf_size(point->n).text, sf_size(claim->factor).text, claim->rival->name, times(ratio).text);
    return within(ratio, claim->factor, INFINITY);
}

static SfClaimOutcome judge_at_most(const SfClaim *claim, GString *text)
{
    const SfPoint *point = sf_series_find(claim->series, claim->n);
    g_string_append_printf(text, "At N = %s, predicted at most %s× and measured %s.",
                           sf_size(point->n).text, sf_size(claim->factor).text,
                           times(point->speedup).text);
    return within(point->speedup, 0, claim->factor);
}

/* The height must be as predicted, no size may be much better, and the last must be worse. */
static SfClaimOutcome judge_peak(const SfClaim *claim, GString *text)
{
    if (!claim->law) {
        g_string_append(text, "No peak was predicted, so none was checked.");
        return SF_CLAIM_UNMEASURED;
    }
    const SfPoint *peak = sf_series_find(claim->series, round(claim->peak_n.value));
    const SfPoint *last = sf_largest_point(claim->series);
    if (!peak || peak == last) {
        g_string_append(text, "No size past the predicted peak could be measured.");
        return claim->series->timed_waits ? SF_CLAIM_UNMEASURED : SF_CLAIM_TOO_SMALL;
    }
    const SfPoint *best = sf_series_find(claim->series, claim->series->analysis->best_n);
    best = best ? best : peak;
    append_comparison(text, claim, peak);
    if (best == peak)
        g_string_append(text, " No measured size was better.");
    else
        g_string_append_printf(text, " The best size was N = %s, with %s.", sf_size(best->n).text,
                               times(best->speedup).text);
    if (last != best)
        g_string_append_printf(text, " N = %s gave %s.", sf_size(last->n).text,
                               times(last->speedup).text);

    SfClaimOutcome height = against_law(claim, peak);
    double most = 1 + claim->tolerance;
    if (height == SF_CLAIM_MISSED || best->speedup.low > most * peak->speedup.high ||
        last->speedup.low > peak->speedup.high)
        return SF_CLAIM_MISSED;
    bool falls = last->speedup.high < peak->speedup.low;
    bool near_best = best->speedup.value <= most * peak->speedup.value;
    return falls && near_best ? height : SF_CLAIM_UNCLEAR;
}

static bool is_tainted(const SfSeries *series)
{
    for (guint i = 1; i < series->points->len; i++)
        if (sf_rate_ratio(sf_point_at(series, i), sf_point_at(series, 0), NULL).tainted)
            return true;
    return false;
}

/* What stops a series from testing the claim; SF_CLAIM_HELD if nothing does. */
static SfClaimOutcome obstacle(const SfClaim *claim, const SfSeries *series, GString *text)
{
    if (series->failures->len) {
        const SfFailure *failure = &g_array_index(series->failures, SfFailure, 0);
        g_string_printf(text, "“%s” failed at N = %s: %s", series->name, sf_size(failure->n).text,
                        failure->message);
        return SF_CLAIM_UNMEASURED;
    }
    if (claim->one_size) {
        g_string_assign(text, "This needs two or more cores to run workers side by side.");
        return SF_CLAIM_TOO_SMALL;
    }
    if (series->points->len < 2 || !sf_series_find(series, claim->n)) {
        g_string_printf(text, "The run ended before “%s” had all its sizes.", series->name);
        return SF_CLAIM_UNMEASURED;
    }
    if (is_tainted(series)) {
        g_string_printf(text,
                        "Other work took the CPUs during most of “%s”, so its figures test "
                        "nothing. Close other programs and try again.",
                        series->name);
        return SF_CLAIM_DISTURBED;
    }
    return SF_CLAIM_HELD;
}

static SfClaimOutcome judge(const SfClaim *claim, GString *text)
{
    static SfClaimOutcome (*const judges[])(const SfClaim *, GString *) = {
        [SF_CLAIM_LAW] = judge_law,
        [SF_CLAIM_BEATS] = judge_beats,
        [SF_CLAIM_AT_MOST] = judge_at_most,
        [SF_CLAIM_PEAK] = judge_peak,
    };
    SfClaimOutcome outcome = obstacle(claim, claim->series, text);
    if (outcome == SF_CLAIM_HELD && claim->rival)
        outcome = obstacle(claim, claim->rival, text);
    return outcome == SF_CLAIM_HELD ? judges[claim->kind](claim, text) : outcome;
}

void sf_lesson_judge(SfLesson *lesson)
{
    for (guint i = 0; i < lesson->claims->len; i++) {
        SfClaim *claim = sf_claim_at(lesson, i);
        GString *text = g_string_new(NULL);
        claim->outcome = judge(claim, text);
        claim->message = g_string_free(text, FALSE);
    }
}
