/* A square matrix of times, in shades. */
#pragma once

#include "report/svg/drawing.h"

typedef struct {
    const char *title;
    const char *subject; /* or NULL */
    guint count;         /* at least 1 */
    const int *cpus;     /* that label the rows and the columns */
    const double *ns;    /* row by row; NaN where there is none */
} SfHeatMap;

SfDrawing *sf_heat_map_draw(const SfHeatMap *map);
