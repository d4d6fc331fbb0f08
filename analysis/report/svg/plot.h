/* A chart of values against size: described here, then laid out and drawn. */
#pragma once

#include "data/estimate.h"
#include "report/svg/drawing.h"
#include "report/svg/scale.h"

/* From 0 up, hues tell series apart, each with a marker of its own. */
enum {
    SF_HUES = 10,
    SF_HUE_MODEL = SF_HUES,
    SF_HUE_NEUTRAL,
    SF_HUE_ALARM,
    SF_HUE_DOUBT,
};

typedef enum {
    SF_MEASURED,     /* markers with whiskers, joined by a line */
    SF_SCATTERED,    /* the same, not joined */
    SF_CROWD,        /* a faint line among many */
    SF_FITTED,       /* a solid curve in its band */
    SF_EXTRAPOLATED, /* a broken curve in its band, on shaded ground */
    SF_GUIDE,        /* a thin dashed curve, cut off where it leaves the data's range */
    SF_SECOND_GUIDE, /* likewise, dotted */
    SF_BARS,         /* from y.low to y.high, on an ordinal axis; y.value is the amount */
} SfTraceStyle;

typedef struct {
    double x;
    SfEstimate y;
    bool oversubscribed; /* drawn hollow */
} SfDatum;

typedef struct {
    char *name; /* NULL for none in the legend */
    SfTraceStyle style;
    int hue;
    GArray *data; /* SfDatum, in ascending x */
} SfTrace;

/* A labelled vertical line. */
typedef struct {
    double x;
    char *label;
    int hue;
} SfRule;

typedef struct {
    const char *label; /* with its unit */
    SfQuantity quantity;
    SfSpacing spacing;
    /* The axis covers the data and these, except that a zero does not widen the x axis or a
     * logarithmic one. */
    double from, to;
} SfAxis;

/* Its text, other than the traces' and rules', is borrowed. */
typedef struct {
    const char *title;
    const char *subject; /* or NULL */
    const char *caveat;  /* stands in the chart wherever that goes; or NULL */
    SfAxis x, y;
    bool low; /* a chart of second rank */
    GPtrArray *traces;
    GArray *rules;
} SfPlot;

/* Start from an initialiser without traces or rules. */
void sf_plot_clear(SfPlot *plot);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SfPlot, sf_plot_clear)

/* Traces are listed in the legend in this order. One that stays empty is left out. */
SfTrace *sf_plot_add(SfPlot *plot, const char *name, SfTraceStyle style, int hue);

/* A datum whose x or value is not finite is left out. */
void sf_trace_add(SfTrace *trace, SfDatum datum);
void sf_trace_add_value(SfTrace *trace, double x, double y);

/* A level line across the whole chart. */
void sf_plot_add_level(SfPlot *plot, const char *name, SfTraceStyle style, int hue, double y);

/* Rules at one place share a label. Those outside the x axis are not drawn. */
void sf_plot_add_rule(SfPlot *plot, double x, const char *label, int hue);

/* Whether there is anything to draw but guides. */
bool sf_plot_has_data(const SfPlot *plot);
bool sf_plot_has_oversubscribed(const SfPlot *plot);

SfDrawing *sf_plot_draw(const SfPlot *plot);

static inline SfTrace *sf_trace_at(const SfPlot *plot, guint index)
{
    return g_ptr_array_index(plot->traces, index);
}

static inline const SfDatum *sf_datum_at(const SfTrace *trace, guint index)
{
    return &g_array_index(trace->data, SfDatum, index);
}

static inline bool sf_trace_is_guide(const SfTrace *trace)
{
    return trace->style == SF_GUIDE || trace->style == SF_SECOND_GUIDE;
}
