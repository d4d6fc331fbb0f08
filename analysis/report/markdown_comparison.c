#include "base/format.h"
#include "report/comparison.h"
#include "report/markdown.h"
#include "report/text.h"
#include "report/text_parts.h"

static const char *const MARKS[] = {"✅", "⚠️", "❌", "❌"};

static void append_scenario(GString *out, const SfResult *result, int index)
{
    const SfScenario *scenario = &g_array_index(result->comparison->scenarios, SfScenario, index);
    if (scenario->name)
        sf_append_markdown(out, "### ", scenario->name, "\n\n");
    for (int side = 0; side < 2; side++) {
        g_autofree char *title = sf_series_title(sf_series_at(result, 2 * index + side));
        sf_append_markdown(out, side ? "- NEW: " : "- BASE: ", title, "\n");
    }
    g_string_append_printf(out, "- Threshold: %s\n\n", sf_percent(scenario->threshold).text);
    if (!result->comparison->changes->len)
        return;
    g_autoptr(SfGrid) changes = sf_changes_grid(result, index);
    sf_append_markdown_grid(out, changes);
    g_autoptr(SfGrid) locks = sf_sides_lock_grid(result, index);
    if (locks) {
        g_string_append(out, "<details><summary>Latency and fairness</summary>\n\n");
        sf_append_markdown_grid(out, locks);
        g_string_append(out, "</details>\n\n");
    }
}

char *sf_markdown_comparison(const SfResult *result)
{
    const SfComparison *comparison = result->comparison;
    GString *out = g_string_new(NULL);
    g_string_append_printf(out, "## %s scalefit: %s\n\n", MARKS[comparison->verdict],
                           sf_verdict_names[comparison->verdict]);
    sf_append_markdown(out, "", comparison->conclusion, "\n\n");
    for (int i = 0; i < (int)comparison->scenarios->len; i++)
        append_scenario(out, result, i);
    for (guint i = 0; i < comparison->checks->len; i++) {
        const SfCheck *check = &g_array_index(comparison->checks, SfCheck, i);
        g_string_append_printf(out, "- %s ", MARKS[check->verdict]);
        sf_append_markdown(out, "", check->name, ": ");
        sf_append_markdown(out, "", check->message, "\n");
    }
    for (guint i = 0; i < comparison->notes->len; i++)
        sf_append_markdown(out, "- ", comparison->notes->pdata[i], "\n");
    g_string_append(out, "\nThe intervals hold together at 95%.");
    if (result->machine) {
        g_autofree char *machine = sf_text_machine(result->machine, (SfStyle){0});
        sf_append_markdown(out, " Measured on ", g_strchomp(g_strdelimit(machine, "\n", ' ')), ".");
    }
    g_string_append_c(out, '\n');
    return g_string_free(out, FALSE);
}
