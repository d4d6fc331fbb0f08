#include "report/export.h"
#include "report/markdown.h"
#include "report/text_parts.h"

static void append_series(GString *out, const SfSeries *series)
{
    sf_append_markdown(out, "## ", series->name, "\n\n");
    g_autoptr(SfGrid) grid = sf_points_grid(series);
    sf_append_markdown_grid(out, grid);
    const SfAnalysis *analysis = series->analysis;
    for (guint i = 0; i < analysis->findings->len; i++)
        sf_append_markdown(out, "- ", g_array_index(analysis->findings, SfFinding, i).message,
                           "\n");
    sf_append_markdown(out, "\n**", analysis->conclusion, "**\n\n");
}

static void append_summary(GString *out, const GArray *answers)
{
    g_string_append(out, "## Summary of the machine\n\n");
    for (guint i = 0; i < answers->len; i++) {
        sf_append_markdown(out, "- **", g_array_index(answers, SfAnswer, i).label, ":** ");
        sf_append_markdown(out, "", g_array_index(answers, SfAnswer, i).message, "\n");
    }
    g_string_append_c(out, '\n');
}

char *sf_markdown_result(const SfResult *result)
{
    GString *out = g_string_new(NULL);
    if (result->survey)
        append_summary(out, result->survey->answers);
    for (guint i = 0; i < result->series->len; i++)
        append_series(out, sf_series_at(result, i));
    return g_string_free(out, FALSE);
}
