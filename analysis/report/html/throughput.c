/* A series' main chart: what was measured, against the law that fits it, if one does. */
#include "model/forecast.h"
#include "model/laws.h"
#include "report/html/charts.h"
#include "report/text_parts.h"

/* How far past the last size a law is drawn unasked. */
static const double USUAL_REACH = 1.5;
/* The axis makes room for a guide that ends within this factor of the best throughput. */
static const double NEAR = 2.1;
/* And this much for Amdahl's curve to part from the USL's in. */
static const double HEADROOM = 1.3;
/* Predictions that are asked for further out than this put the sizes on a logarithmic axis. */
static const double FAR_REACH = 4;

static const char *const LAW_NAMES[] = {
    [SF_MODEL_LINEAR] = "linear fit",
    [SF_MODEL_AMDAHL] = "Amdahl fit",
    [SF_MODEL_USL] = "USL fit",
    [SF_MODEL_GUSTAFSON] = "Gustafson fit",
};

static SfEstimate law_at(const void *fit, double n)
{
    return (SfEstimate){sf_fit_throughput(fit, n), NAN, NAN};
}

/* Predictions keep to the measured points, so only the width of their band is taken. */
static SfEstimate banded_law_at(const void *context, double n)
{
    const SfAnalysis *analysis = context;
    SfEstimate band = sf_predict(analysis, n);
    double law = sf_fit_throughput(&analysis->fit, n);
    return (SfEstimate){law, law * band.low / band.value, law * band.high / band.value};
}

static SfEstimate forecast_at(const void *analysis, double n)
{
    return sf_predict(analysis, n);
}

static SfEstimate contention_alone_at(const void *context, double n)
{
    const SfFit *fit = context;
    return (SfEstimate){fit->gamma.value * sf_amdahl_speedup(fit->alpha.value, n), NAN, NAN};
}

/* Without a law, or past a size that failed, only as far as was asked. */
static double reach_of(const SfAnalysis *analysis, double last_n, bool open_ended)
{
    bool unasked =
        open_ended && analysis->fit.model != SF_MODEL_NONE && isnan(analysis->capacity_n);
    double reach = unasked ? ceil(USUAL_REACH * last_n) : last_n;
    for (guint i = 0; i < analysis->predictions->len; i++)
        reach = fmax(reach, g_array_index(analysis->predictions, SfPrediction, i).n);
    return reach;
}

static void make_room(SfPlot *plot, const SfPoint *best, double throughput)
{
    if (throughput < NEAR * best->throughput.value)
        plot->y.to = fmax(plot->y.to, throughput);
}

static void add_limits(SfPlot *plot, const SfSubject *subject, double first_n, double reach)
{
    const SfFit *fit = &subject->series->analysis->fit;
    const SfPoint *best = sf_subject_best(subject);
    if (fit->model == SF_MODEL_USL) {
        SfTrace *amdahl = sf_plot_add(plot, "Amdahl (β = 0)", SF_SECOND_GUIDE, SF_HUE_NEUTRAL);
        sf_trace_add_curve(amdahl, plot, first_n, reach, contention_alone_at, fit);
        make_room(plot, best,
                  fmin(contention_alone_at(fit, reach).value, HEADROOM * best->throughput.value));
        if (fit->beta.low > 0 && fit->peak_n.value > first_n)
            sf_plot_add_rule(plot, fit->peak_n.value, "fitted peak", SF_HUE_MODEL);
    }
    double ceiling = fit->amdahl_gamma.value / fit->amdahl_serial.value;
    if (fit->model == SF_MODEL_AMDAHL && fit->amdahl_serial.value < 1 &&
        ceiling < NEAR * best->throughput.value) {
        sf_plot_add_level(plot, "Amdahl's ceiling", SF_SECOND_GUIDE, SF_HUE_NEUTRAL, ceiling);
        make_room(plot, best, ceiling);
    }
}

/* Returns whether any regime has a law. */
static bool add_regimes(SfPlot *plot, const SfAnalysis *analysis)
{
    bool any = false;
    for (guint i = 0; i < analysis->regimes->len; i++) {
        const SfRegime *regime = &g_array_index(analysis->regimes, SfRegime, i);
        if (regime->fit.model == SF_MODEL_NONE)
            continue;
        SfTrace *trace =
            sf_plot_add(plot, any ? NULL : "fit of a stretch", SF_FITTED, SF_HUE_MODEL);
        sf_trace_add_curve(trace, plot, regime->from_n, regime->to_n, law_at, &regime->fit);
        any = true;
    }
    return any;
}

static void add_models(SfPlot *plot, const SfSubject *subject, const SfPoint *baseline,
                       GString *caption)
{
    const SfAnalysis *analysis = subject->series->analysis;
    double last_n = subject->last_fitted_n;
    double largest_n = sf_shown_point(subject, subject->points->len - 1)->n;
    /* Oversubscribed sizes show what lies beyond better than a law that ignores them. */
    double reach = reach_of(analysis, last_n, last_n == largest_n);
    if (reach > FAR_REACH * last_n)
        plot->x.spacing = SF_LOGARITHMIC;

    const char *said = "No law is established, so none is drawn.";
    if (analysis->fit.model != SF_MODEL_NONE) {
        SfTrace *law = sf_plot_add(plot, LAW_NAMES[analysis->fit.model], SF_FITTED, SF_HUE_MODEL);
        sf_trace_add_curve(law, plot, baseline->n, last_n, banded_law_at, analysis);
        said = "The band around the law is where 95% of measurements are expected.";
    } else if (add_regimes(plot, analysis)) {
        said = "No one law fits; stretches that follow one are drawn with it.";
    }
    SfTrace *beyond = sf_plot_add(plot, "extrapolated", SF_EXTRAPOLATED, SF_HUE_MODEL);
    sf_trace_add_curve(beyond, plot, last_n, reach, forecast_at, analysis);
    g_string_append(caption, said);
    if (beyond->data->len > 0)
        g_string_append(caption, " The extrapolation starts from the last sizes measured.");
    reach = beyond->data->len > 0 ? fmax(reach, largest_n) : largest_n;

    sf_plot_add_ideal(plot, (SfDatum){.x = baseline->n, .y = baseline->throughput}, reach);
    make_room(plot, sf_subject_best(subject), baseline->throughput.value * reach / baseline->n);
    add_limits(plot, subject, baseline->n, reach);
}

static SfGrid *throughput_table(const SfSubject *subject)
{
    g_autofree char *unit = sf_subject_unit(subject);
    const SfSeries *series = subject->series;
    const SfColumn columns[] = {
        {"N", SF_COLUMN_NUMBER, 0},
        {NULL, SF_COLUMN_DETAIL, 0},
        {unit ? unit : "throughput", SF_COLUMN_NUMBER, 0},
        {NULL, SF_COLUMN_DETAIL, 0},
        {series->weak ? "scaled speed-up" : "speed-up", SF_COLUMN_NUMBER, 0},
        {NULL, SF_COLUMN_DETAIL, 0},
        {"time", SF_COLUMN_NUMBER, 0},
    };
    SfGrid *grid = sf_grid_new(columns, G_N_ELEMENTS(columns));
    for (guint i = 0; i < subject->points->len; i++) {
        const SfPoint *point = sf_shown_point(subject, i);
        bool best = point->n == series->analysis->best_n;
        double seconds = sf_job_seconds(series, point).value;
        sf_grid_add(grid, best ? SF_INK_STRONG : SF_INK_PLAIN, sf_size(point->n).text);
        sf_grid_add(grid, SF_INK_WARNING, sf_size_mark(point));
        sf_grid_add_quantity(grid, SF_QUANTITY_PLAIN, point->throughput);
        sf_grid_add_quantity(grid, SF_QUANTITY_RATIO, point->speedup);
        sf_grid_add(grid, SF_INK_PLAIN, series->timed ? sf_duration(seconds).text : "");
    }
    return grid;
}

void sf_page_throughput_table(SfPage *page, const SfSubject *subject)
{
    g_autoptr(SfGrid) table = throughput_table(subject);
    sf_page_table(page, table);
}

void sf_page_throughput(SfPage *page, const SfSubject *subject)
{
    size_t field = offsetof(SfPoint, throughput);
    g_autofree char *label = sf_throughput_label(subject);
    g_auto(SfPlot) plot =
        sf_subject_plot(subject, "Throughput",
                        (SfAxis){.label = label, .spacing = sf_value_spacing(&subject, 1, field)});
    plot.low = subject->points->len <= 2;
    SfTraceStyle style =
        subject->series->analysis->fit.model == SF_MODEL_NONE ? SF_MEASURED : SF_SCATTERED;
    sf_trace_add_points(sf_plot_add(&plot, "measured", style, 0), subject, field);

    const SfPoint *baseline = sf_subject_baseline(subject);
    g_autoptr(GString) caption = g_string_new(NULL);
    if (!baseline || !sf_subject_best(subject))
        g_string_append(caption, "Nothing got done at any size.");
    else if (subject->points->len == 1)
        g_string_append(caption, "One size cannot show how it scales.");
    else
        add_models(&plot, subject, baseline, caption);
    if (subject->series->boundaries->len > 0)
        g_string_append(
            caption,
            " Upright lines mark where the workers spread to a further part of the machine.");
    if (subject->points->len < subject->series->points->len)
        g_string_append_printf(caption,
                               " The charts and tables show %u of its %u sizes: the highest and "
                               "lowest of each stretch. The analysis uses all.",
                               subject->points->len, subject->series->points->len);
    g_autoptr(SfGrid) table = throughput_table(subject);
    sf_page_plot(page, &plot, table, "%s", caption->str);
}
