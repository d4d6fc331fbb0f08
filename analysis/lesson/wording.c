#include "lesson/wording.h"

#include "report/interval.h"
#include "report/text_parts.h"

enum {
    BAR_COLUMNS = 20
};

SfOutcomeWords sf_outcome_words(SfClaimOutcome outcome)
{
    static const SfOutcomeWords words[] = {
        [SF_CLAIM_UNMEASURED] = {"not-measured", "Not measured.", SF_INK_WARNING},
        [SF_CLAIM_HELD] = {"held", "As predicted.", SF_INK_PLAIN},
        [SF_CLAIM_MISSED] = {"missed", "The machine disagrees.", SF_INK_FAILURE},
        [SF_CLAIM_UNCLEAR] = {"unclear", "Too noisy or too close to tell.", SF_INK_WARNING},
        [SF_CLAIM_DISTURBED] = {"disturbed", "Disturbed.", SF_INK_WARNING},
        [SF_CLAIM_TOO_SMALL] = {"too-small", "This machine is too small.", SF_INK_WARNING},
    };
    return words[outcome];
}

SfTally sf_lesson_tally(const SfLesson *lesson, bool remedy)
{
    guint counts[SF_CLAIM_TOO_SMALL + 1] = {0};
    guint all = 0;
    for (guint i = 0; i < lesson->claims->len; i++) {
        counts[sf_claim_at(lesson, i)->outcome] += sf_claim_at(lesson, i)->remedy == remedy;
        all += sf_claim_at(lesson, i)->remedy == remedy;
    }
    guint held = counts[SF_CLAIM_HELD];
    if (counts[SF_CLAIM_MISSED])
        return (SfTally){false, SF_INK_FAILURE,
                         remedy ? "The remedy did not do all that was predicted here."
                                : "The measurement did not follow every prediction."};
    if (!held)
        return (SfTally){false, SF_INK_WARNING,
                         remedy ? "This run does not show whether the remedy works."
                                : "This run neither confirms nor refutes the prediction."};
    if (held == all)
        return (SfTally){true, SF_INK_STRONG,
                         remedy ? "The remedy worked as predicted."
                                : "The measurement bears the prediction out."};
    if (held + counts[SF_CLAIM_TOO_SMALL] == all)
        return (SfTally){true, SF_INK_STRONG,
                         remedy ? "The remedy worked, as far as this machine could test it."
                                : "The prediction held, as far as this machine could test it."};
    return (SfTally){false, SF_INK_WARNING,
                     remedy ? "Part of what the remedy promises was seen; the rest is undecided."
                            : "Part of the prediction held; the rest is undecided."};
}

char *sf_lesson_explanation(const SfLesson *lesson)
{
    if (!lesson->explanation)
        return NULL;
    bool confirmed = sf_lesson_tally(lesson, false).confirmed;
    return g_strconcat(confirmed ? "" : "In theory: ", lesson->explanation, NULL);
}

char *sf_lesson_series_label(const SfSeries *series)
{
    return g_strconcat(series->name, series->timed_waits ? " (timed waits)" : "", NULL);
}

char *sf_lesson_series_title(const SfLesson *lesson, const SfSeries *series)
{
    guint index = 0;
    g_ptr_array_find(lesson->series, series, &index);
    const char *spec = lesson->specs->pdata[index];
    return g_str_equal(spec, series->name) ? g_strdup(spec)
                                           : g_strdup_printf("%s  [%s]", series->name, spec);
}

/* A change of core-to-core latency distracts from a lesson unless it changed the outcome. */
static bool states_differ(const SfSeries *series)
{
    double least_high = INFINITY;
    double most_low = 0;
    for (guint i = 0; i < series->analysis->states->len; i++) {
        const GArray *speedups = g_array_index(series->analysis->states, SfState, i).speedup;
        least_high = fmin(least_high, g_array_index(speedups, SfEstimate, speedups->len - 1).high);
        most_low = fmax(most_low, g_array_index(speedups, SfEstimate, speedups->len - 1).low);
    }
    return most_low > least_high;
}

GPtrArray *sf_lesson_cautions(const SfSeries *series)
{
    static const char *const codes[] = {"disturbed", "machine-changed", "cpu-quota",
                                        "oversubscribed", NULL};
    GPtrArray *cautions = g_ptr_array_new();
    const GArray *findings = series->analysis->findings;
    for (guint i = 0; i < findings->len; i++) {
        const SfFinding *finding = &g_array_index(findings, SfFinding, i);
        bool moot = g_str_equal(finding->code, "machine-changed") && !states_differ(series);
        if (g_strv_contains(codes, finding->code) && !moot)
            g_ptr_array_add(cautions, finding->message);
    }
    return cautions;
}

bool sf_lesson_shows_throughput(const SfLesson *lesson, const SfSeries *like)
{
    for (guint i = 0; i < lesson->series->len; i++) {
        const SfSeries *series = lesson->series->pdata[i];
        if (!series->timed_waits && g_strcmp0(series->unit, like->unit) != 0)
            return false;
    }
    for (guint i = 0; !like->timed_waits && i < lesson->claims->len; i++)
        if (sf_claim_at(lesson, i)->rival && !sf_claim_at(lesson, i)->series->timed_waits)
            return true;
    return false;
}

static double height(const SfPoint *point, bool throughput)
{
    return throughput ? point->throughput.value : point->speedup.value;
}

/* Timed waits and real cores have a scale each. */
static double greatest_height(const SfLesson *lesson, bool timed_waits, bool throughput)
{
    double greatest = 0;
    for (guint s = 0; s < lesson->series->len; s++) {
        const SfSeries *series = lesson->series->pdata[s];
        for (guint i = 0; series->timed_waits == timed_waits && i < series->points->len; i++)
            greatest = fmax(greatest, height(sf_point_at(series, i), throughput));
    }
    return greatest;
}

static void add_bar(SfGrid *grid, double share)
{
    static const char *const eighths[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    int length = share > 0 ? MAX((int)round(share * BAR_COLUMNS * 8), 1) : 0;
    g_autoptr(GString) bar = g_string_new(NULL);
    sf_append_repeated(bar, "█", length / 8);
    g_string_append(bar, eighths[length % 8]);
    sf_grid_add(grid, SF_INK_MEASURED, bar->str);
}

SfGrid *sf_lesson_grid(const SfLesson *lesson, const SfSeries *series, bool bars)
{
    g_autofree char *rate = g_strconcat(series->unit ? series->unit : "ops", "/s", NULL);
    const SfClaim *curve = sf_lesson_curve(lesson, series);
    bool throughput = sf_lesson_shows_throughput(lesson, series);
    const SfColumn columns[] = {
        {"N", SF_COLUMN_NUMBER, 0},
        {NULL, SF_COLUMN_DETAIL, 0},
        {rate, SF_COLUMN_NUMBER, 0},
        {NULL, SF_COLUMN_DETAIL, 2},
        {curve && curve->kind == SF_CLAIM_PEAK ? "first fit" : "predicted", SF_COLUMN_NUMBER, 0},
        {series->weak ? "scaled speed-up" : "speed-up", SF_COLUMN_NUMBER, 0},
        {NULL, SF_COLUMN_DETAIL, 0},
        {throughput ? rate : NULL, SF_COLUMN_TEXT, 1},
    };
    SfGrid *grid = sf_grid_new(columns, G_N_ELEMENTS(columns));
    double greatest = greatest_height(lesson, series->timed_waits, throughput);
    for (guint i = 0; i < series->points->len; i++) {
        const SfPoint *point = sf_point_at(series, i);
        sf_grid_add(grid, SF_INK_PLAIN, sf_size(point->n).text);
        sf_grid_add(grid, SF_INK_WARNING, sf_size_mark(point));
        sf_grid_add(grid, SF_INK_PLAIN, sf_metric(point->throughput.value).text);
        sf_grid_add(grid, SF_INK_FAINT, sf_interval_of_metric(point->throughput).text);
        sf_grid_add(grid, SF_INK_MODEL,
                    curve ? sf_number(sf_claim_speedup(curve, point->n)).text : "");
        sf_grid_add(grid, SF_INK_STRONG, sf_number(point->speedup.value).text);
        sf_grid_add(grid, SF_INK_FAINT, i ? sf_interval_of_number(point->speedup).text : "");
        add_bar(grid, bars ? height(point, throughput) / greatest : 0);
    }
    return grid;
}
