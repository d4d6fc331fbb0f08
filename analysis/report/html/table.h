/* Tables in a page. */
#pragma once

#include "report/grid.h"
#include "report/svg/plot.h"

/* Leaves out columns whose cells are all empty, and says so if it leaves out rows. */
void sf_append_html_table(GString *out, const SfGrid *grid);

/* Fills two cells, the value and its interval; both stay empty for an unknown value. */
void sf_grid_add_quantity(SfGrid *grid, SfQuantity quantity, SfEstimate estimate);

/* What a plot shows as markers or bars: a row for each size, and a column for each trace. */
SfGrid *sf_plot_table(const SfPlot *plot);
