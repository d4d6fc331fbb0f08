/* An axis: from values to positions, and the ticks that label it. */
#pragma once

#include "base/format.h"

#include <glib.h>
#include <stdbool.h>

typedef enum {
    SF_LINEAR,
    SF_LOGARITHMIC,
    SF_ORDINAL, /* the values that occur, evenly spaced */
} SfSpacing;

typedef enum {
    SF_QUANTITY_PLAIN, /* with a metric prefix where it is large */
    SF_QUANTITY_SIZE,  /* workers: whole numbers, and powers of two on a logarithmic axis */
    SF_QUANTITY_RATIO, /* such as a speed-up */
    SF_QUANTITY_FRACTION,
    SF_QUANTITY_CHANGE, /* a fraction with its sign */
    SF_QUANTITY_NS,
    SF_QUANTITY_NONE, /* places without a value, which the legend names */
} SfQuantity;

typedef struct {
    SfSpacing spacing;
    SfQuantity quantity;
    double low, high;
    const GArray *levels; /* double, ascending; for SF_ORDINAL */
    double start, end;    /* the positions of `low` and `high` */
} SfScale;

/* Widens low and high, to round numbers if `outward`, so that they differ and can be drawn. */
void sf_scale_settle(SfScale *scale, bool outward);

/* May lie outside the axis. On a logarithmic one, zero lies far before its start. */
double sf_scale_position(const SfScale *scale, double value);

/* About `wanted` round values within the scale, ascending. */
GArray *sf_scale_ticks(const SfScale *scale, int wanted);

/* A round value, without trailing zeros: "2.5 M", "40%", "1 µs". */
SfShort sf_tick_label(SfQuantity quantity, double value);

/* A measured value, to three digits. */
SfShort sf_quantity_text(SfQuantity quantity, double value);
