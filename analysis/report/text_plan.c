#include "base/format.h"
#include "report/text.h"
#include "report/text_parts.h"

static int compare_cpus(const void *a, const void *b)
{
    return (*(const int *)a > *(const int *)b) - (*(const int *)a < *(const int *)b);
}

/* "0-3, 8". */
static void append_cpu_ranges(GString *out, GArray *cpus)
{
    g_autoptr(GArray) sorted = g_array_copy(cpus);
    g_array_sort(sorted, compare_cpus);
    for (guint i = 0; i < sorted->len;) {
        int first = g_array_index(sorted, int, i);
        int last = first;
        g_string_append_printf(out, "%s%d", i > 0 ? ", " : "", first);
        for (; i < sorted->len && g_array_index(sorted, int, i) - last <= 1; i++)
            last = g_array_index(sorted, int, i);
        if (last > first)
            g_string_append_printf(out, "-%d", last);
    }
}

/* Those that are crossed on the way from size `from` to size `to`. */
static void append_boundaries(GString *out, SfStyle style, int indent, const SfSeries *series,
                              double from, double to)
{
    for (guint i = 0; i < series->boundaries->len; i++) {
        const SfBoundary *boundary = &g_array_index(series->boundaries, SfBoundary, i);
        if (boundary->n < from || boundary->n >= to)
            continue;
        g_autofree char *lead = g_strdup_printf("%*s── ", indent, "");
        g_autofree char *line =
            g_strdup_printf("above %d: %s", boundary->n, sf_boundary_meaning(boundary->kind));
        sf_append_wrapped(out, style, SF_INK_FAINT, lead, line);
    }
}

/* Not a grid, because a list of CPUs can need several lines. */
static char *describe_sizes(const SfSeries *series, SfStyle style)
{
    GString *out = g_string_new(NULL);
    guint count = series->points->len;
    if (count == 0)
        return g_string_free(out, FALSE);
    int width = SF_TEXT_INDENT + sf_text_width(sf_size(sf_point_at(series, count - 1)->n).text);
    g_autofree char *heading = g_strdup_printf("%*s   ", width, "N");
    sf_append_wrapped(out, style, SF_INK_FAINT, heading, "CPUs");
    for (guint i = 0; i < count; i++) {
        const SfPoint *point = sf_point_at(series, i);
        append_boundaries(out, style, sf_text_width(heading), series,
                          i > 0 ? sf_point_at(series, i - 1)->n : 0, point->n);
        g_autofree char *lead =
            g_strdup_printf("%*s %-2s", width, sf_size(point->n).text, sf_size_mark(point));
        g_autoptr(GString) cpus = g_string_new(point->cpus ? "" : "not pinned");
        if (point->cpus)
            append_cpu_ranges(cpus, point->cpus);
        sf_append_wrapped(out, style, SF_INK_PLAIN, lead, cpus->str);
    }
    sf_append_mark_note(out, style, series);
    if (series->quota_limited)
        sf_append_wrapped(out, style, SF_INK_WARNING, "  ", "The CPU quota ends the sweep here.");
    return g_string_free(out, FALSE);
}

char *sf_text_plan(const SfResult *plan, SfStyle style)
{
    GString *out = g_string_new(NULL);
    if (plan->machine) {
        sf_append_machine(out, style, plan->machine);
        g_string_append_c(out, '\n');
    }
    /* Neighbours with the same sizes and CPUs share one list of them. */
    guint count = plan->series->len;
    g_auto(GStrv) sizes = g_new0(char *, count + 1);
    for (guint i = 0; i < count; i++)
        sizes[i] = describe_sizes(sf_series_at(plan, i), style);
    for (guint i = 0; i < count; i++) {
        sf_append_heading(out, style, sf_series_at(plan, i));
        if (g_strcmp0(sizes[i], sizes[i + 1]) != 0)
            g_string_append_printf(out, "%s\n", sizes[i]);
    }
    g_autofree char *line =
        g_strdup_printf("Expected duration: %s. Nothing was measured.",
                        !isfinite(plan->estimated_s) ? "unknown until the command has run"
                                                     : sf_duration(plan->estimated_s).text);
    sf_append_wrapped(out, style, SF_INK_PLAIN, "", line);
    return g_string_free(out, FALSE);
}
