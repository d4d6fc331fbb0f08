/* What analysis says of a series, in words and small tables. */
#include "base/format.h"
#include "report/answers.h"
#include "report/html/sections.h"
#include "report/text_parts.h"

enum {
    MOST_FAILURES = 20
};

void sf_page_findings(SfPage *page, const SfSubject *subject)
{
    const GArray *failures = subject->series->failures;
    for (guint i = 0; i < MIN(failures->len, MOST_FAILURES); i++) {
        const SfFailure *failure = &g_array_index(failures, SfFailure, i);
        sf_page_item(page, SF_INK_FAILURE, "N = %s failed: %s", sf_size(failure->n).text,
                     failure->message);
    }
    if (failures->len > MOST_FAILURES)
        sf_page_item(page, SF_INK_FAILURE, "%u more sizes failed.", failures->len - MOST_FAILURES);
    const GArray *findings = subject->series->analysis->findings;
    for (guint i = 0; i < findings->len; i++)
        sf_page_item(page, SF_INK_PLAIN, "%s", g_array_index(findings, SfFinding, i).message);
}

/* Frees `text`. */
static void add_line(SfPage *page, const char *lead, char *text)
{
    if (text)
        sf_page_paragraph(page, SF_INK_PLAIN, "%s: %s", lead, text);
    g_free(text);
}

/* Frees `grid`. */
static void add_table(SfPage *page, const char *title, SfGrid *grid)
{
    if (grid && title)
        sf_page_paragraph(page, SF_INK_PLAIN, "%s:", title);
    sf_page_table(page, grid);
    sf_grid_free(grid);
}

void sf_page_fit(SfPage *page, const SfSubject *subject)
{
    const SfSeries *series = subject->series;
    const SfFit *fit = &series->analysis->fit;
    add_line(page, "Fit", sf_describe_model(fit));
    add_table(page, NULL, sf_fit_grid(fit));
    add_line(page, "Time", sf_describe_seconds(fit));
    add_line(page, "Lack of fit", sf_describe_lack_of_fit(series));
    add_table(page, "Regimes", sf_regime_grid(series->analysis));
    add_table(page, "Similar work that shares nothing, and the serial fraction net of it",
              sf_control_grid(series));
    add_table(page, "Machine states, by core-to-core latency", sf_states_grid(series));
    add_table(page, "Predictions, with 95% bands", sf_prediction_grid(series));
    g_auto(GStrv) sentences = sf_describe_sizing(series);
    for (char **sentence = sentences; *sentence; sentence++)
        sf_page_paragraph(page, SF_INK_PLAIN, "%s", *sentence);
}
