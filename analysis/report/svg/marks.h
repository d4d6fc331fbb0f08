/* The ink of a plot's traces, once its axes are settled. */
#pragma once

#include "report/svg/plot.h"

typedef struct {
    SfDrawing *drawing;
    const SfPlot *plot;
    SfScale x, y;
    double left, right, top, bottom;
} SfFrame;

/* Guides lie lowest and measurements on top. Nothing but a marker's rim leaves the frame. */
void sf_draw_traces(const SfFrame *frame);

enum {
    SF_KEY_WIDTH = 22
};

/* A sample of a trace for the legend, starting at `x`. */
void sf_draw_key(SfDrawing *drawing, SfTraceStyle style, int hue, bool hollow, double x, double y);
