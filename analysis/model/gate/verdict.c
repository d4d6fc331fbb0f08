#include "model/gate/verdict.h"

#include "base/format.h"
#include "model/gate/scope.h"
#include "model/statistics.h"

/* More time than this many times over is no advice worth giving. */
static const double MOST_MORE_TIME = 30;

/* Look k spends 1/((k + 1)(k + 2)) of the error, which adds up to one. */
double sf_gate_confidence(int tests, int look)
{
    return 1 - (1 - SF_CONFIDENCE) / MAX(tests, 1) / ((look + 1.0) * (look + 2.0));
}

SfVerdict sf_verdict_at_least(SfEstimate figure, double least)
{
    if (figure.high < least)
        return SF_REGRESSION;
    return figure.low >= least ? SF_PASS : SF_INCONCLUSIVE;
}

static const SfScenario *scenario_at(const SfComparison *comparison, int index)
{
    return &g_array_index(comparison->scenarios, SfScenario, index);
}

char *sf_gate_place(const SfComparison *comparison, int scenario, double n)
{
    const char *name = scenario_at(comparison, scenario)->name;
    return name ? g_strdup_printf("N = %s (%s)", sf_size(n).text, name)
                : g_strdup_printf("N = %s", sf_size(n).text);
}

SfChange *sf_add_change(SfComparison *comparison, int scenario, double n, SfEstimate ratio)
{
    double threshold = scenario_at(comparison, scenario)->threshold;
    SfChange change = {
        .scenario = scenario, .n = n, .change = {ratio.value - 1, ratio.low - 1, ratio.high - 1}};
    change.verdict = sf_verdict_at_least(change.change, -threshold);
    change.improved = change.change.low > threshold;
    g_array_append_val(comparison->changes, change);
    return &g_array_index(comparison->changes, SfChange, comparison->changes->len - 1);
}

void sf_add_failures(SfComparison *comparison, const SfSeries *series, const char *who)
{
    for (guint i = 0; i < series->failures->len; i++) {
        const SfFailure *failure = &g_array_index(series->failures, SfFailure, i);
        g_autofree char *name = g_strdup_printf("%s at N = %s", who, sf_size(failure->n).text);
        sf_comparison_add_check(comparison, SF_FAILED, name, "%s", failure->message);
    }
}

SfVerdict sf_gravest(const SfComparison *comparison)
{
    SfVerdict gravest =
        comparison->changes->len + comparison->checks->len ? SF_PASS : SF_INCONCLUSIVE;
    for (guint i = 0; i < comparison->changes->len; i++)
        gravest = MAX(gravest, g_array_index(comparison->changes, SfChange, i).verdict);
    for (guint i = 0; i < comparison->checks->len; i++)
        gravest = MAX(gravest, g_array_index(comparison->checks, SfCheck, i).verdict);
    return gravest;
}

static const SfCheck *first_check(const SfComparison *comparison, SfVerdict verdict)
{
    for (guint i = 0; i < comparison->checks->len; i++)
        if (g_array_index(comparison->checks, SfCheck, i).verdict == verdict)
            return &g_array_index(comparison->checks, SfCheck, i);
    return NULL;
}

/* Of the changes with the comparison's own verdict, the one whose interval reaches lowest. */
static const SfChange *worst_change(const SfComparison *comparison, int *others)
{
    const SfChange *worst = NULL;
    *others = -1;
    for (guint i = 0; i < comparison->changes->len; i++) {
        const SfChange *change = &g_array_index(comparison->changes, SfChange, i);
        if (change->verdict != comparison->verdict)
            continue;
        ++*others;
        if (!worst || change->change.low < worst->change.low)
            worst = change;
    }
    return worst;
}

static void say_pass(GString *out, const SfComparison *comparison, const SfChange *worst)
{
    g_string_append(out, "NEW is not slower than BASE by more than the threshold at any size");
    if (worst->change.low < 0)
        g_string_append_printf(out, " (at worst by %s)", sf_percent(-worst->change.low).text);
    const SfChange *best = NULL;
    for (guint i = 0; i < comparison->changes->len; i++) {
        const SfChange *change = &g_array_index(comparison->changes, SfChange, i);
        if (change->improved && (!best || change->change.value > best->change.value))
            best = change;
    }
    if (best) {
        g_autofree char *place = sf_gate_place(comparison, best->scenario, best->n);
        g_string_append_printf(out, ", and is %s faster at %s", sf_percent(best->change.value).text,
                               place);
    }
}

static void say_doubt(GString *out, const SfChange *worst, const char *place, double threshold,
                      double seconds)
{
    SfEstimate change = worst->change;
    if (isnan(change.low)) {
        g_string_append_printf(out,
                               "There are too few trials at %s for an interval; measure for "
                               "longer",
                               place);
        return;
    }
    g_string_append_printf(out, "At %s the change may be anything from %s to %s; ", place,
                           sf_signed_percent(change.low).text, sf_signed_percent(change.high).text);
    /* An interval narrows with the root of the time; twice that leaves room for bad luck. */
    double more = 2 * sf_square((change.high - change.low) / 2 / (change.value + threshold));
    if (isnan(seconds))
        g_string_append(out, "comparing the workloads themselves, side by side, would settle it");
    else if (more < MOST_MORE_TIME)
        g_string_append_printf(out, "--budget %.0fs should settle it", ceil(more * seconds));
    else
        g_string_append(out, "that is too close to the threshold for more time to settle it soon");
    g_string_append_printf(out, ", and it would pass with --threshold %.0f%%",
                           ceil(-100 * change.low));
}

void sf_comparison_conclude(SfComparison *comparison, const GPtrArray *sides, double seconds)
{
    if (sides && sf_gravest(comparison) == SF_PASS)
        sf_doubt_untested(comparison, sides);
    comparison->verdict = sf_gravest(comparison);
    int others = 0;
    const SfChange *worst = worst_change(comparison, &others);
    const SfCheck *check = first_check(comparison, comparison->verdict);
    g_autofree char *place = worst ? sf_gate_place(comparison, worst->scenario, worst->n) : NULL;
    GString *out = g_string_new(NULL);
    if (worst && comparison->verdict == SF_PASS) {
        say_pass(out, comparison, worst);
    } else if (worst && comparison->verdict == SF_REGRESSION) {
        g_string_append_printf(out, "NEW has %s (%s to %s) less throughput than BASE at %s",
                               sf_percent(-worst->change.value).text,
                               sf_percent(-worst->change.high).text,
                               sf_percent(-worst->change.low).text, place);
        if (others)
            g_string_append_printf(out, ", and is slower at %d more size%s", others,
                                   others > 1 ? "s" : "");
    } else if (check && comparison->verdict == SF_PASS) {
        g_string_append(out, "Every limit is kept");
    } else if (check) {
        g_string_append_printf(out, "%s: %s", check->name, check->message);
    } else if (worst) {
        say_doubt(out, worst, place, scenario_at(comparison, worst->scenario)->threshold, seconds);
    } else {
        g_string_append(out, "Nothing was measured that could be judged");
    }
    g_string_append_c(out, '.');
    if (sides && sides->len && comparison->verdict == SF_PASS)
        sf_append_scope(out, sides);
    g_free(comparison->conclusion);
    comparison->conclusion = g_string_free(out, FALSE);
}
