/* Writes the data of a path, without the points that lie on a straight line anyway. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    double x;
    double y;
} SfSpot;

/* Set `out`, and leave the rest zero. */
typedef struct {
    GString *out;
    SfSpot from; /* the last point written */
    SfSpot held; /* the last point given, if `holding` */
    bool holding;
    double least_slope; /* of the lines from `from` that pass close to every point since */
    double most_slope;
} SfPen;

void sf_pen_move(SfPen *pen, double x, double y);
void sf_pen_draw(SfPen *pen, double x, double y);
/* Writes the point that is still held. */
void sf_pen_lift(SfPen *pen);
