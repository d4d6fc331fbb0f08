/* The pieces of a series on a terminal, for commands that arrange them in their own way. */
#pragma once

#include "data/result.h"
#include "report/grid.h"

enum {
    SF_TEXT_INDENT = 2 /* of everything under a heading */
};

void sf_append_machine(GString *out, SfStyle style, const SfMachine *machine);

/* The name and the parameters, as they would be typed. */
char *sf_series_title(const SfSeries *series);

/* The name, the parameters with what was achieved, and how the curve is to be read. */
void sf_append_heading(GString *out, SfStyle style, const SfSeries *series);

/* Each as it would be typed, such as "hold=200ns". */
GStrv sf_series_settings(const SfSeries *series);

/* The figures at each size, with a note for each mark that is used. */
void sf_append_points(GString *out, SfStyle style, const SfSeries *series);

/* The table alone. */
SfGrid *sf_points_grid(const SfSeries *series);
/* The time that a size of a timed series took. */
SfEstimate sf_job_seconds(const SfSeries *series, const SfPoint *point);

/* These three need an analysed series, and append nothing if there is nothing to say. */
void sf_append_fit(GString *out, SfStyle style, const SfSeries *series);
void sf_append_sizing(GString *out, SfStyle style, const SfSeries *series);
void sf_append_states(GString *out, SfStyle style, const SfSeries *series);

/* NULL unless the machine changed state. */
SfGrid *sf_states_grid(const SfSeries *series);
/* What the machine itself loses, and the serial fraction net of that; NULL without a control. */
SfGrid *sf_control_grid(const SfSeries *series);

/* Lock latency, fairness and what --explain found, where the series has them. */
void sf_append_insight(GString *out, SfStyle style, const SfSeries *series);

/* What --explain found at each size, and a note on that table or NULL. */
SfGrid *sf_phases_grid(const SfSeries *series);
const char *sf_phases_note(const SfSeries *series);

/* A table of lock latency and fairness. A point without them, or NULL, adds no row. */
enum {
    SF_LOCK_COLUMNS = 8
};
extern const SfColumn sf_lock_columns[SF_LOCK_COLUMNS];
bool sf_add_lock_row(SfGrid *grid, const SfPoint *point, const char *side);

/* What follows an oversubscribed size in a table, and the note on it if the series has one. */
const char *sf_size_mark(const SfPoint *point);
void sf_append_mark_note(GString *out, SfStyle style, const SfSeries *series);

/* Explains the two columns that a control adds. */
#define SF_CONTROL_LEGEND                                                                          \
    "\"Machine\" is the efficiency of similar work that shares nothing, and \"net\" is the "       \
    "serial fraction once that loss of the machine's own is taken out."
