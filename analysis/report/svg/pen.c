#include "report/svg/pen.h"

#include <math.h>

/* How far above or below a point the line may pass, in the chart's units: about a pixel each. */
static const double TOLERANCE = 0.25;

static void write_step(SfPen *pen, char command, SfSpot to)
{
    g_string_append_printf(pen->out, "%c%g %g", command, round(10 * to.x) / 10,
                           round(10 * to.y) / 10);
    *pen = (SfPen){.out = pen->out, .from = to, .least_slope = -INFINITY, .most_slope = INFINITY};
}

void sf_pen_lift(SfPen *pen)
{
    if (pen->holding)
        write_step(pen, 'L', pen->held);
}

void sf_pen_move(SfPen *pen, double x, double y)
{
    sf_pen_lift(pen);
    write_step(pen, 'M', (SfSpot){x, y});
}

void sf_pen_draw(SfPen *pen, double x, double y)
{
    double slope = (y - pen->from.y) / (x - pen->from.x);
    bool onward = (x - pen->held.x) * (pen->held.x - pen->from.x) > 0;
    if (!onward || slope < pen->least_slope || slope > pen->most_slope)
        sf_pen_lift(pen);
    double run = x - pen->from.x;
    slope = (y - pen->from.y) / run;
    pen->least_slope = fmax(pen->least_slope, slope - TOLERANCE / fabs(run));
    pen->most_slope = fmin(pen->most_slope, slope + TOLERANCE / fabs(run));
    pen->held = (SfSpot){x, y};
    pen->holding = true;
}
