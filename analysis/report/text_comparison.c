#include "base/format.h"
#include "report/comparison.h"
#include "report/text_parts.h"

static const SfInk INKS[] = {SF_INK_STRONG, SF_INK_WARNING, SF_INK_FAILURE, SF_INK_FAILURE};

static void append_scenario(GString *out, SfStyle style, const SfResult *result, int index)
{
    const SfScenario *scenario = &g_array_index(result->comparison->scenarios, SfScenario, index);
    g_string_append_c(out, '\n');
    if (scenario->name)
        sf_append_wrapped(out, style, SF_INK_STRONG, "", scenario->name);
    for (int side = 0; side < 2; side++) {
        g_autofree char *title = sf_series_title(sf_series_at(result, 2 * index + side));
        sf_append_wrapped(out, style, SF_INK_PLAIN, side ? "  NEW   " : "  BASE  ", title);
    }
    if (!result->comparison->changes->len)
        return;
    g_autofree char *threshold = g_strdup_printf(
        "Threshold %s. The intervals hold together at 95%%.", sf_percent(scenario->threshold).text);
    sf_append_wrapped(out, style, SF_INK_FAINT, "  ", threshold);
    g_autoptr(SfGrid) changes = sf_changes_grid(result, index);
    sf_append_grid(out, style, SF_TEXT_INDENT, changes);
    g_autoptr(SfGrid) locks = sf_sides_lock_grid(result, index);
    if (locks) {
        g_string_append_c(out, '\n');
        sf_append_grid(out, style, SF_TEXT_INDENT, locks);
    }
}

char *sf_text_comparison(const SfResult *result, SfStyle style)
{
    static const char *const marks[] = {"  ✓ ", "  ? ", "  ✗ ", "  ✗ "};
    const SfComparison *comparison = result->comparison;
    GString *out = g_string_new(NULL);
    for (int i = 0; i < (int)comparison->scenarios->len; i++)
        append_scenario(out, style, result, i);
    if (comparison->checks->len + comparison->notes->len)
        g_string_append_c(out, '\n');
    for (guint i = 0; i < comparison->checks->len; i++) {
        const SfCheck *check = &g_array_index(comparison->checks, SfCheck, i);
        g_autofree char *line = g_strconcat(check->name, ": ", check->message, NULL);
        sf_append_wrapped(out, style,
                          check->verdict == SF_PASS ? SF_INK_PLAIN : INKS[check->verdict],
                          marks[check->verdict], line);
    }
    for (guint i = 0; i < comparison->notes->len; i++)
        sf_append_wrapped(out, style, SF_INK_PLAIN, "  - ", comparison->notes->pdata[i]);
    g_autofree char *verdict = g_ascii_strup(sf_verdict_names[comparison->verdict], -1);
    g_autofree char *line = g_strconcat(verdict, ": ", comparison->conclusion, NULL);
    g_string_append_c(out, '\n');
    sf_append_wrapped(out, style, INKS[comparison->verdict], "", line);
    return g_string_free(out, FALSE);
}
