/* Other views of a series' curve: efficiency, the implied serial fraction, and residuals. */
#include "model/laws.h"
#include "report/html/charts.h"

/* The least that these axes span, so that noise does not fill the chart. */
static const double LEAST_SERIAL = 0.01;
static const double LEAST_RESIDUAL = 0.02;

void sf_page_efficiency(SfPage *page, const SfSubject *subject)
{
    const SfPoint *baseline = sf_subject_baseline(subject);
    if (!baseline || subject->points->len < 2)
        return;
    g_auto(SfPlot) plot =
        sf_subject_plot(subject, "Efficiency",
                        (SfAxis){.label = "efficiency", .quantity = SF_QUANTITY_FRACTION, .to = 1});
    sf_trace_add_points(sf_plot_add(&plot, NULL, SF_MEASURED, 0), subject,
                        offsetof(SfPoint, efficiency));
    sf_plot_add_level(&plot, NULL, SF_GUIDE, SF_HUE_NEUTRAL, 1);
    sf_page_plot(page, &plot, NULL, "Throughput for each worker, as a share of that at N = %s.",
                 sf_size(baseline->n).text);
}

void sf_page_serial_fraction(SfPage *page, const SfSubject *subject)
{
    g_auto(SfPlot) plot = sf_subject_plot(
        subject, "Implied serial fraction",
        (SfAxis){.label = "serial fraction", .quantity = SF_QUANTITY_FRACTION, .to = LEAST_SERIAL});
    /* The one figure of two sizes stands in the middle. */
    if (subject->points->len == 2)
        plot.x.from = 0;
    sf_trace_add_points(sf_plot_add(&plot, NULL, SF_MEASURED, 0), subject,
                        offsetof(SfPoint, serial_fraction));
    sf_page_plot(page, &plot, NULL,
                 "What %s law needs to explain each size. A level line suggests a serial part or "
                 "uneven shares; rising, "
                 "coordination that grows with N; above 100%%, workers that cost more than they "
                 "give; negative, superlinear.",
                 subject->series->weak ? "Gustafson's" : "Amdahl's");
}

void sf_page_residuals(SfPage *page, const SfSubject *subject)
{
    g_auto(SfPlot) plot = sf_subject_plot(subject, "Residuals",
                                          (SfAxis){.label = "against the fit",
                                                   .quantity = SF_QUANTITY_CHANGE,
                                                   .from = -LEAST_RESIDUAL,
                                                   .to = LEAST_RESIDUAL});
    SfTrace *trace = sf_plot_add(&plot, NULL, SF_SCATTERED, 0);
    for (guint i = 0; i < subject->points->len; i++) {
        const SfPoint *point = sf_shown_point(subject, i);
        if (point->oversubscribed)
            continue;
        double fitted = sf_fit_throughput(&subject->series->analysis->fit, point->n);
        SfEstimate seen = point->throughput;
        SfEstimate miss = {seen.value / fitted - 1, seen.low / fitted - 1, seen.high / fitted - 1};
        sf_trace_add(trace, (SfDatum){point->n, miss, false});
    }
    sf_page_plot(page, &plot, NULL,
                 "Measured throughput against the fitted law. A run on one side of zero is "
                 "something that the law does not describe.");
}
