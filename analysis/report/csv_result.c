#include "data/json_writer.h"
#include "report/export.h"
#include "report/style.h"

#include <string.h>

static const char HEADER[] =
    "series,n,throughput,throughput_low,throughput_high,speedup,speedup_low,speedup_high,"
    "efficiency,efficiency_low,efficiency_high,"
    "serial_fraction,serial_fraction_low,serial_fraction_high\n";

/* Quoted, and after an apostrophe if a spreadsheet would take it for a formula. */
static void append_text(GString *out, const char *text)
{
    g_autofree char *printable = sf_printable(text);
    char first = printable[strspn(printable, " ")];
    g_string_append(out, first && strchr("=+-@", first) ? "\"'" : "\"");
    for (const char *at = printable; *at; at++) {
        if (*at == '"')
            g_string_append_c(out, '"');
        g_string_append_c(out, *at);
    }
    g_string_append_c(out, '"');
}

static void append_figure(GString *out, double value)
{
    g_string_append_c(out, ',');
    if (isfinite(value))
        sf_append_exact_number(out, value);
}

static void append_estimate(GString *out, SfEstimate estimate)
{
    append_figure(out, estimate.value);
    append_figure(out, estimate.low);
    append_figure(out, estimate.high);
}

char *sf_csv_result(const SfResult *result)
{
    GString *out = g_string_new(HEADER);
    for (guint s = 0; s < result->series->len; s++) {
        const SfSeries *series = sf_series_at(result, s);
        for (guint i = 0; i < series->points->len; i++) {
            const SfPoint *point = sf_point_at(series, i);
            append_text(out, series->name);
            append_figure(out, point->n);
            append_estimate(out, point->throughput);
            append_estimate(out, point->speedup);
            append_estimate(out, point->efficiency);
            append_estimate(out, point->serial_fraction);
            g_string_append_c(out, '\n');
        }
    }
    return g_string_free(out, FALSE);
}
