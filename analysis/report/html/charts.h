/* What the charts of series share. */
#pragma once

#include "report/html/sections.h"
#include "report/html/table.h"

/* An empty plot about one subject: its caveat, size axis, boundaries and failures. */
SfPlot sf_subject_plot(const SfSubject *subject, const char *title, SfAxis y);

/* Logarithmic if the sizes crowd at the small end. */
SfAxis sf_size_axis(const SfSubject *const *subjects, guint count);

/* Logarithmic if the sizes are, and the subjects' `field` has a wide range. */
SfSpacing sf_value_spacing(const SfSubject *const *subjects, guint count, size_t field);

/* Such as "throughput, ops/s". */
char *sf_throughput_label(const SfSubject *subject);

/* That a series sleeps or is weak; or NULL. */
const char *sf_caveat(const SfSeries *series);

void sf_plot_add_boundaries(SfPlot *plot, const SfSeries *series);

/* `field` is the offset of an estimate in SfPoint. */
void sf_trace_add_points(SfTrace *trace, const SfSubject *subject, size_t field);

/* Samples `curve` between two sizes, evenly along the plot's x axis. */
typedef SfEstimate (*SfCurveAt)(const void *context, double n);
void sf_trace_add_curve(SfTrace *trace, const SfPlot *plot, double from_n, double to_n,
                        SfCurveAt curve, const void *context);

/* A guide in proportion to N, through `at`, as far as `to_n`. */
void sf_plot_add_ideal(SfPlot *plot, SfDatum at, double to_n);

/* Adds the figure if the plot has data. Without a `table`, it gets sf_plot_table's. */
void sf_page_plot(SfPage *page, const SfPlot *plot, const SfGrid *table, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
