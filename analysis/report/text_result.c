#include "base/format.h"
#include "model/laws.h"
#include "report/chart.h"
#include "report/text.h"
#include "report/text_parts.h"
#include "report/text_survey.h"

/* In proportion to the smallest size that got anything done, as speed-ups are. */
static double ideal_at(const void *context, double n)
{
    const SfChart *chart = context;
    for (size_t i = 0; i < chart->count; i++)
        if (chart->points[i].value > 0)
            return chart->points[i].value * (n / chart->points[i].n);
    return NAN;
}

static double fitted_at(const void *fit, double n)
{
    return sf_fit_throughput(fit, n);
}

static void append_curve(GString *out, SfStyle style, const SfSeries *series)
{
    g_autofree SfChartPoint *points = g_new(SfChartPoint, series->points->len);
    SfChart chart = {
        .name = "measured", .points = points, .reference = {"ideal", ideal_at, &chart}};
    for (guint i = 0; i < series->points->len; i++) {
        const SfPoint *point = sf_point_at(series, i);
        if (isfinite(point->throughput.value))
            points[chart.count++] = (SfChartPoint){point->n, point->throughput.value};
    }
    if (series->analysis && series->analysis->fit.model != SF_MODEL_NONE)
        chart.model = (SfChartCurve){"fit", fitted_at, &series->analysis->fit};

    const char *gap = sf_chart_is_plot(&chart) ? "\n" : "";
    g_string_append(out, gap);
    sf_append_chart(out, style, SF_TEXT_INDENT, &chart);
    g_string_append(out, gap);
}

static void append_failures(GString *out, SfStyle style, const SfSeries *series)
{
    for (guint i = 0; i < series->failures->len; i++) {
        const SfFailure *failure = &g_array_index(series->failures, SfFailure, i);
        g_autofree char *line =
            g_strdup_printf("N = %s failed: %s", sf_size(failure->n).text, failure->message);
        sf_append_wrapped(out, style, SF_INK_FAILURE, "  ✗ ", line);
    }
}

static bool is_in_heading(const SfFinding *finding)
{
    return g_str_equal(finding->code, "timed-waits");
}

/* The messages that every series of several has, which are said once, after them all. */
static GPtrArray *common_findings(const SfResult *result)
{
    GPtrArray *common = g_ptr_array_new();
    const SfAnalysis *first = result->series->len > 1 ? sf_series_at(result, 0)->analysis : NULL;
    for (guint i = 0; first && i < first->findings->len; i++) {
        char *message = g_array_index(first->findings, SfFinding, i).message;
        bool everywhere = !is_in_heading(&g_array_index(first->findings, SfFinding, i));
        for (guint s = 1; everywhere && s < result->series->len; s++) {
            const SfAnalysis *other = sf_series_at(result, s)->analysis;
            everywhere = false;
            for (guint f = 0; other && f < other->findings->len; f++)
                everywhere |=
                    g_str_equal(g_array_index(other->findings, SfFinding, f).message, message);
        }
        if (everywhere)
            g_ptr_array_add(common, message);
    }
    return common;
}

static void append_series(GString *out, SfStyle style, const SfSeries *series, GPtrArray *common)
{
    sf_append_heading(out, style, series);
    sf_append_points(out, style, series);
    append_curve(out, style, series);
    const SfAnalysis *analysis = series->analysis;
    if (analysis) {
        sf_append_fit(out, style, series);
        sf_append_states(out, style, series);
        sf_append_insight(out, style, series);
    }
    append_failures(out, style, series);
    for (guint i = 0; analysis && i < analysis->findings->len; i++) {
        const SfFinding *finding = &g_array_index(analysis->findings, SfFinding, i);
        if (!is_in_heading(finding) &&
            !g_ptr_array_find_with_equal_func(common, finding->message, g_str_equal, NULL))
            sf_append_wrapped(out, style, SF_INK_PLAIN, "  - ", finding->message);
    }
    if (analysis)
        sf_append_sizing(out, style, series);
    if (analysis && analysis->conclusion)
        sf_append_wrapped(out, style, SF_INK_STRONG, "  → ", analysis->conclusion);
}

static void begin_paragraph(GString *out)
{
    if (out->len > 0)
        g_string_append_c(out, '\n');
}

static bool has_controls(const SfResult *result)
{
    for (guint s = 0; s < result->series->len; s++) {
        const SfSeries *series = sf_series_at(result, s);
        if (series->points->len && sf_point_at(series, 0)->controls)
            return true;
    }
    return false;
}

static bool has_intervals(const SfResult *result)
{
    for (guint s = 0; s < result->series->len; s++) {
        const SfSeries *series = sf_series_at(result, s);
        if (series->analysis && series->analysis->fit.model != SF_MODEL_NONE)
            return true;
        for (guint i = 0; i < series->points->len; i++)
            if (isfinite(sf_point_at(series, i)->throughput.low))
                return true;
    }
    return false;
}

char *sf_text_result(const SfResult *result, SfStyle style)
{
    return sf_drain_text_result(result, style, NULL);
}

char *sf_drain_text_result(const SfResult *result, SfStyle style, SfDrain drain)
{
    GString *out = g_string_new(NULL);
    if (result->machine)
        sf_append_machine(out, style, result->machine);
    if (style.markdown && result->read_as) /* a terminal has had it on standard error */
        sf_append_wrapped(out, style, SF_INK_PLAIN, "Read as ", result->read_as);
    if (result->interrupted)
        sf_append_wrapped(out, style, SF_INK_WARNING, "",
                          "Interrupted: this is what was measured until then.");
    if (has_intervals(result))
        sf_append_wrapped(
            out, style, SF_INK_FAINT, "",
            "Intervals are 95%. The serial fraction is the one the speed-up implies.");
    if (has_controls(result))
        sf_append_wrapped(out, style, SF_INK_FAINT, "", SF_CONTROL_LEGEND);

    g_autoptr(GPtrArray) common = common_findings(result);
    for (guint i = 0; i < result->series->len; i++) {
        begin_paragraph(out);
        sf_drain_if_long(out, drain);
        append_series(out, style, sf_series_at(result, i), common);
    }
    if (common->len > 0) {
        begin_paragraph(out);
        sf_append_wrapped(out, style, SF_INK_STRONG, "", "For all of these");
    }
    for (guint i = 0; i < common->len; i++)
        sf_append_wrapped(out, style, SF_INK_PLAIN, "  - ", g_ptr_array_index(common, i));
    if (result->survey) {
        begin_paragraph(out);
        sf_append_wrapped(out, style, SF_INK_STRONG, "", "Summary of the machine");
        sf_append_survey(out, style, result->survey);
    }
    if (result->series->len == 0)
        sf_append_wrapped(out, style, SF_INK_PLAIN, "", "Nothing was measured.");
    return g_string_free(out, FALSE);
}
