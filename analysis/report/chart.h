/* A small chart, in characters, of a quantity against N. */
#pragma once

#include "report/style.h"

typedef struct {
    double n;
    double value;
} SfChartPoint;

/* A curve whose `at` is NULL is not drawn, nor is a stretch where it gives NaN. */
typedef struct {
    const char *name;
    double (*at)(const void *context, double n);
    const void *context;
} SfChartCurve;

typedef struct {
    const char *name;           /* of the points, such as "measured" */
    const SfChartPoint *points; /* finite, not negative, in ascending n above 0 */
    size_t count;
    SfChartCurve reference; /* dotted; may run off the top */
    SfChartCurve model;     /* solid */
} SfChart;

/* One size gives nothing, up to three give bars without the model, and more give a plot. */
void sf_append_chart(GString *out, SfStyle style, int indent, const SfChart *chart);
bool sf_chart_is_plot(const SfChart *chart);
