#include "report/grid.h"
#include "report/interval.h"
#include "report/text_parts.h"

/* To a tenth of a point, so that columns of parts read as a sum. */
static SfShort points(double share)
{
    SfShort out = {"-"};
    if (isfinite(share))
        g_snprintf(out.text, sizeof out.text, "%.1f%%", round(share * 1000) / 10 + 0.0);
    return out;
}

static void add_figure(SfGrid *grid, SfInk ink, double value, SfFormat format)
{
    sf_grid_add(grid, ink, isnan(value) ? "" : format(value).text);
}

static void append_table(GString *out, SfStyle style, const char *title, const SfGrid *grid)
{
    sf_append_wrapped(out, style, SF_INK_PLAIN, "  ", title);
    sf_append_grid(out, style, 2 * SF_TEXT_INDENT, grid);
}

const SfColumn sf_lock_columns[SF_LOCK_COLUMNS] = {
    {"N", SF_COLUMN_NUMBER, 0},        {NULL, SF_COLUMN_TEXT, 0},
    {"wait p50", SF_COLUMN_NUMBER, 0}, {"p99", SF_COLUMN_NUMBER, 0},
    {"p99.9", SF_COLUMN_NUMBER, 1},    {"max", SF_COLUMN_NUMBER, 3},
    {"fairness", SF_COLUMN_NUMBER, 0}, {"least share", SF_COLUMN_NUMBER, 2},
};

bool sf_add_lock_row(SfGrid *grid, const SfPoint *point, const char *side)
{
    if (!point || !point->insight || point->insight->latency.samples == 0)
        return false;
    const SfInsight *insight = point->insight;
    sf_grid_add(grid, SF_INK_PLAIN, sf_size(point->n).text);
    sf_grid_add(grid, SF_INK_PLAIN, side);
    for (int i = 0; i < SF_PERCENTILES; i++)
        add_figure(grid, SF_INK_PLAIN, insight->latency.percentiles_ns[i].value, sf_nanoseconds);
    add_figure(grid, SF_INK_PLAIN, insight->latency.longest_ns, sf_nanoseconds);
    SfInk ink = insight->fairness.starved ? SF_INK_WARNING : SF_INK_PLAIN;
    add_figure(grid, ink, insight->fairness.jain.value, sf_number);
    add_figure(grid, ink, insight->fairness.least_share.value, sf_percent);
    return true;
}

static void append_lock(GString *out, SfStyle style, const SfSeries *series)
{
    g_autoptr(SfGrid) grid = sf_grid_new(sf_lock_columns, SF_LOCK_COLUMNS);
    bool any = false;
    for (guint i = 0; i < series->points->len; i++)
        any |= sf_add_lock_row(grid, sf_point_at(series, i), "");
    if (any)
        append_table(out, style, "Acquiring the lock (fairness is Jain's index):", grid);
}

static const SfExplanation *explanation_at(const SfSeries *series, guint index)
{
    const SfInsight *insight = sf_point_at(series, index)->insight;
    return insight && insight->explanation.phases ? &insight->explanation : NULL;
}

static void append_shortfall(GString *out, SfStyle style, const SfSeries *series)
{
    SfColumn columns[2 + SF_CAUSES] = {{"N", SF_COLUMN_NUMBER, 0}, {"all", SF_COLUMN_NUMBER, 0}};
    for (int cause = 0; cause < SF_CAUSES; cause++)
        columns[2 + cause] = (SfColumn){sf_cause_terms[cause].label, SF_COLUMN_NUMBER, 0};
    g_autoptr(SfGrid) grid = sf_grid_new(columns, G_N_ELEMENTS(columns));
    bool any = false;
    for (guint i = 1; i < series->points->len; i++) {
        const SfExplanation *explanation = explanation_at(series, i);
        if (!explanation)
            continue;
        any = true;
        sf_grid_add(grid, SF_INK_PLAIN, sf_size(sf_point_at(series, i)->n).text);
        sf_grid_add(grid, SF_INK_STRONG, points(1 - sf_point_at(series, i)->efficiency.value).text);
        for (int cause = 0; cause < SF_CAUSES; cause++) {
            SfEstimate part = explanation->shortfall[cause];
            bool sure = part.low > 0 || part.high < 0;
            sf_grid_add(grid, sure ? SF_INK_PLAIN : SF_INK_FAINT, points(part.value).text);
        }
    }
    if (any)
        append_table(out, style, "Shortfall from linear, and where it went:", grid);
}

SfGrid *sf_phases_grid(const SfSeries *series)
{
    const SfColumn columns[] = {
        {"N", SF_COLUMN_NUMBER, 0},         {"time in each phase", SF_COLUMN_TEXT, 0},
        {"predicted", SF_COLUMN_NUMBER, 0}, {"measured", SF_COLUMN_NUMBER, 0},
        {"cycles/op", SF_COLUMN_NUMBER, 1}, {"instr/op", SF_COLUMN_NUMBER, 3},
        {"misses/op", SF_COLUMN_NUMBER, 2},
    };
    SfGrid *grid = sf_grid_new(columns, G_N_ELEMENTS(columns));
    for (guint i = 0; i < series->points->len; i++) {
        const SfExplanation *explanation = explanation_at(series, i);
        if (!explanation)
            continue;
        g_autoptr(GString) phases = g_string_new(NULL);
        for (guint p = 0; p < explanation->phases->len; p++) {
            const SfPhaseShare *phase = &g_array_index(explanation->phases, SfPhaseShare, p);
            g_string_append_printf(phases, "%s%s %.0f%%", p ? ", " : "", phase->name,
                                   100 * phase->share);
        }
        bool has_prediction = isfinite(explanation->predicted_throughput);
        sf_grid_add(grid, SF_INK_PLAIN, sf_size(sf_point_at(series, i)->n).text);
        sf_grid_add(grid, SF_INK_PLAIN, phases->str);
        add_figure(grid, SF_INK_MODEL, explanation->predicted_throughput, sf_metric);
        add_figure(grid, SF_INK_MEASURED,
                   has_prediction ? sf_point_at(series, i)->throughput.value : NAN, sf_metric);
        for (int counter = 0; counter < SF_COUNTERS; counter++)
            add_figure(grid, SF_INK_PLAIN, explanation->per_operation[counter], sf_metric);
    }
    return grid;
}

#define PREDICTION_NOTE                                                                            \
    "predicted: from hold, think and the latency between the first two CPUs, for a lock that "     \
    "spins and changes hands every time"
#define MISSES_NOTE                                                                                \
    "misses/op: of the cache that this CPU counts, which is the last level on Intel, the L2 on "   \
    "AMD Zen and the L1 data cache on Arm"

const char *sf_phases_note(const SfSeries *series)
{
    bool predicted = false;
    bool counted = false;
    for (guint i = 0; i < series->points->len; i++) {
        const SfExplanation *explanation = explanation_at(series, i);
        predicted |= explanation && isfinite(explanation->predicted_throughput);
        counted |= explanation && isfinite(explanation->per_operation[SF_CACHE_MISSES]);
    }
    if (predicted)
        return counted ? PREDICTION_NOTE "; " MISSES_NOTE : PREDICTION_NOTE;
    return counted ? MISSES_NOTE : NULL;
}

static void append_details(GString *out, SfStyle style, const SfSeries *series)
{
    g_autoptr(SfGrid) grid = sf_phases_grid(series);
    if (sf_grid_rows(grid) > 1)
        sf_append_grid(out, style, 2 * SF_TEXT_INDENT, grid);
    if (sf_phases_note(series))
        sf_append_wrapped(out, style, SF_INK_FAINT, "    ", sf_phases_note(series));
    if (series->no_counters) {
        g_autofree char *note =
            g_strconcat("No hardware counters: ", series->no_counters, ".", NULL);
        sf_append_wrapped(out, style, SF_INK_FAINT, "    ", note);
    }
}

void sf_append_insight(GString *out, SfStyle style, const SfSeries *series)
{
    append_lock(out, style, series);
    append_shortfall(out, style, series);
    append_details(out, style, series);
}
