#include "report/html/charts.h"

enum {
    STEPS_PER_DOUBLING = 8,
    FEWEST_STEPS = 10,
    MOST_STEPS = 48,
    MOST_BOUNDARIES = 12,
    MOST_FAILURES = 3,
};

/* Ratios of largest to smallest from which an axis may be logarithmic. */
static const double WIDE_SIZES = 16;
static const double WIDE_VALUES = 20;
/* Sizes crowd if more than half of them lie in this first part of a linear axis. */
static const double CROWDED_PART = 0.2;

SfAxis sf_size_axis(const SfSubject *const *subjects, guint count)
{
    SfAxis axis = {.label = "workers, N", .quantity = SF_QUANTITY_SIZE, .from = NAN, .to = NAN};
    for (guint s = 0; s < count; s++) {
        for (guint i = 0; i < subjects[s]->points->len; i++) {
            axis.from = fmin(axis.from, sf_shown_point(subjects[s], i)->n);
            axis.to = fmax(axis.to, sf_shown_point(subjects[s], i)->n);
        }
    }
    int surplus = 0;
    for (guint s = 0; s < count; s++)
        for (guint i = 0; i < subjects[s]->points->len; i++)
            surplus += sf_shown_point(subjects[s], i)->n < CROWDED_PART * axis.to ? 1 : -1;
    if (surplus > 0 && axis.to > WIDE_SIZES * axis.from)
        axis.spacing = SF_LOGARITHMIC;
    return axis;
}

SfSpacing sf_value_spacing(const SfSubject *const *subjects, guint count, size_t field)
{
    double least = INFINITY;
    double most = 0;
    for (guint s = 0; s < count; s++) {
        for (guint i = 0; i < subjects[s]->points->len; i++) {
            double value = G_STRUCT_MEMBER(SfEstimate, sf_shown_point(subjects[s], i), field).value;
            least = fmin(least, value);
            most = fmax(most, value);
        }
    }
    bool wide = least > 0 && most > WIDE_VALUES * least;
    return wide ? sf_size_axis(subjects, count).spacing : SF_LINEAR;
}

char *sf_throughput_label(const SfSubject *subject)
{
    g_autofree char *unit = sf_subject_unit(subject);
    return g_strjoin(", ", "throughput", unit, NULL);
}

const char *sf_caveat(const SfSeries *series)
{
    if (series->timed_waits)
        return series->weak ? "Weak scaling, in timed waits: not this machine's scaling"
                            : "Timed waits: not this machine's scaling";
    return series->weak ? "Weak scaling: the work grows with N" : NULL;
}

static const char *boundary_label(const char *kind)
{
    static const char *const labels[][2] = {
        {"l3", "L3"}, {"numa", "NUMA"}, {"smt", "SMT"}, {"core-kind", "core kind"}};
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++)
        if (g_str_equal(kind, labels[i][0]))
            return labels[i][1];
    return kind;
}

void sf_plot_add_boundaries(SfPlot *plot, const SfSeries *series)
{
    for (guint i = 0, drawn = 0; i < series->boundaries->len && drawn < MOST_BOUNDARIES; i++) {
        const SfBoundary *boundary = &g_array_index(series->boundaries, SfBoundary, i);
        if (g_str_has_prefix(boundary->kind, "further-"))
            continue; /* they would crowd the axis */
        drawn++;
        sf_plot_add_rule(plot, boundary->n + 0.5, boundary_label(boundary->kind), SF_HUE_NEUTRAL);
    }
}

SfPlot sf_subject_plot(const SfSubject *subject, const char *title, SfAxis y)
{
    const SfSeries *series = subject->series;
    SfPlot plot = {.title = title,
                   .subject = subject->label,
                   .caveat = subject->distrusted && !sf_caveat(series)
                                 ? "Disturbed by other work: not to be trusted"
                                 : sf_caveat(series),
                   .x = sf_size_axis(&subject, 1),
                   .y = y,
                   .low = true};
    sf_plot_add_boundaries(&plot, series);
    for (guint i = 0; i < MIN(series->failures->len, MOST_FAILURES); i++) {
        double n = g_array_index(series->failures, SfFailure, i).n;
        sf_plot_add_rule(&plot, n, "failed", SF_HUE_ALARM);
        plot.x.from = fmin(plot.x.from, n);
        plot.x.to = fmax(plot.x.to, n);
    }
    return plot;
}

void sf_trace_add_points(SfTrace *trace, const SfSubject *subject, size_t field)
{
    for (guint i = 0; i < subject->points->len; i++) {
        const SfPoint *point = sf_shown_point(subject, i);
        sf_trace_add(trace, (SfDatum){point->n, G_STRUCT_MEMBER(SfEstimate, point, field),
                                      point->oversubscribed});
    }
}

void sf_trace_add_curve(SfTrace *trace, const SfPlot *plot, double from_n, double to_n,
                        SfCurveAt curve, const void *context)
{
    if (!(to_n > from_n))
        return;
    int steps = (int)fmin(FEWEST_STEPS + STEPS_PER_DOUBLING * log2(to_n / from_n), MOST_STEPS);
    for (int i = 0; i <= steps; i++) {
        double share = (double)i / steps;
        /* Curves bend most at small sizes. */
        double n = plot->x.spacing == SF_LOGARITHMIC ? from_n * pow(to_n / from_n, share)
                                                     : from_n + (to_n - from_n) * share * share;
        sf_trace_add(trace, (SfDatum){.x = n, .y = curve(context, n)});
    }
}

static SfEstimate ideal_at(const void *context, double n)
{
    const SfDatum *at = context;
    return (SfEstimate){at->y.value * (n / at->x), NAN, NAN};
}

void sf_plot_add_ideal(SfPlot *plot, SfDatum at, double to_n)
{
    SfTrace *trace = sf_plot_add(plot, "ideal", SF_GUIDE, SF_HUE_NEUTRAL);
    if (plot->x.spacing != plot->y.spacing) {
        sf_trace_add_curve(trace, plot, at.x, to_n, ideal_at, &at);
    } else if (to_n > at.x) {
        sf_trace_add_value(trace, at.x, at.y.value);
        sf_trace_add_value(trace, to_n, ideal_at(&at, to_n).value);
    }
}

void sf_page_plot(SfPage *page, const SfPlot *plot, const SfGrid *table, const char *format, ...)
{
    if (!sf_plot_has_data(plot))
        return;
    g_autoptr(GString) caption = g_string_new(NULL);
    va_list arguments;
    va_start(arguments, format);
    g_string_vprintf(caption, format, arguments);
    va_end(arguments);
    if (sf_plot_has_oversubscribed(plot))
        g_string_append(caption, " Hollow marks and * mean more workers than CPUs.");
    g_autoptr(SfGrid) own = table ? NULL : sf_plot_table(plot);
    sf_page_figure(page, sf_plot_draw(plot), caption->str, table ? table : own);
}
