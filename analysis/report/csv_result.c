#include "data/json_writer.h"
#include "report/export.h"
#include "report/text_parts.h"

#include <string.h>

static const char HEADER[] =
    "series,kind,n,throughput,throughput_low,throughput_high,speedup,speedup_low,speedup_high,"
    "efficiency,efficiency_low,efficiency_high,serial_fraction,serial_fraction_low,"
    "serial_fraction_high,response_seconds,note,"
    "scaling,model,alpha,beta,gamma,peak_n,best_n,target_n,efficient_n,next_n,findings,"
    "machine_efficiency,machine_efficiency_low,machine_efficiency_high,"
    "net_serial_fraction,net_serial_fraction_low,net_serial_fraction_high\n";

/* After an apostrophe if a spreadsheet would take it for a formula. */
static void append_text(GString *out, const char *text)
{
    g_autofree char *printable = sf_printable(text);
    char first = printable[strspn(printable, " ")];
    bool quoted = strpbrk(printable, "\",; ");
    g_string_append(out, quoted ? "\"" : "");
    g_string_append(out, first && strchr("=+-@", first) ? "'" : "");
    for (const char *at = printable; *at; at++) {
        if (*at == '"')
            g_string_append_c(out, '"');
        g_string_append_c(out, *at);
    }
    g_string_append(out, quoted ? "\"" : "");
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

/* What every row of a series has in common. */
typedef struct {
    GString *start;
    GString *end;
} Frame;

static void append_summary(GString *out, const SfSeries *series)
{
    const SfAnalysis *analysis = series->analysis;
    const SfFit *fit = &analysis->fit;
    const char *model = sf_model_name(fit->model);
    g_string_append_printf(out, ",%s,%s", series->weak ? "weak" : "strong", model ? model : "");
    const double figures[] = {fit->alpha.value,
                              fit->beta.value,
                              fit->gamma.value,
                              fit->peak_n.value,
                              analysis->best_n,
                              analysis->sizing.target_n.value,
                              analysis->sizing.efficient_n.value,
                              analysis->sizing.next_n};
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        append_figure(out, figures[i]);
    g_string_append_c(out, ',');
    for (guint i = 0; i < analysis->findings->len; i++)
        g_string_append_printf(out, "%s%s", i ? " " : "",
                               g_array_index(analysis->findings, SfFinding, i).code);
}

static void append_row(GString *out, Frame frame, const char *kind, const SfPoint *point,
                       double response_s, const char *note)
{
    g_string_append(out, frame.start->str);
    g_string_append_c(out, ',');
    g_string_append(out, kind);
    append_figure(out, point->n);
    append_estimate(out, point->throughput);
    append_estimate(out, point->speedup);
    append_estimate(out, point->efficiency);
    append_estimate(out, point->serial_fraction);
    append_figure(out, response_s);
    g_string_append_c(out, ',');
    if (note)
        append_text(out, note);
    g_string_append(out, frame.end->str);
    append_estimate(out, point->machine_efficiency);
    append_estimate(out, point->net_serial_fraction);
    g_string_append_c(out, '\n');
}

static SfPoint unmeasured(double n, SfEstimate throughput)
{
    return (SfPoint){.n = n,
                     .throughput = throughput,
                     .speedup = SF_UNKNOWN,
                     .efficiency = SF_UNKNOWN,
                     .serial_fraction = SF_UNKNOWN,
                     .machine_efficiency = SF_UNKNOWN,
                     .net_serial_fraction = SF_UNKNOWN};
}

static void append_series(GString *out, const SfSeries *series)
{
    g_autoptr(GString) start = g_string_new(NULL);
    g_autoptr(GString) end = g_string_new(NULL);
    g_autofree char *title = sf_series_title(series);
    append_text(start, title);
    append_summary(end, series);
    Frame frame = {start, end};
    for (guint i = 0; i < series->points->len; i++) {
        const SfPoint *point = sf_point_at(series, i);
        append_row(out, frame, "measured", point, NAN,
                   point->oversubscribed ? "oversubscribed" : NULL);
    }
    for (guint i = 0; i < series->failures->len; i++) {
        const SfFailure *failure = &g_array_index(series->failures, SfFailure, i);
        SfPoint point = unmeasured(failure->n, SF_UNKNOWN);
        append_row(out, frame, "failed", &point, NAN, failure->message);
    }
    for (guint i = 0; i < series->analysis->predictions->len; i++) {
        const SfPrediction *asked = &g_array_index(series->analysis->predictions, SfPrediction, i);
        SfPoint point = unmeasured(asked->n, asked->throughput);
        append_row(out, frame, "predicted", &point, asked->response_s.value, asked->basis);
    }
}

char *sf_csv_result(const SfResult *result)
{
    GString *out = g_string_new(HEADER);
    for (guint i = 0; i < result->series->len; i++)
        append_series(out, sf_series_at(result, i));
    return g_string_free(out, FALSE);
}
