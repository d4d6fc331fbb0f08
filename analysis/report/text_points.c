#include "report/grid.h"
#include "report/interval.h"
#include "report/text_parts.h"

/* The busiest worker's operations over the idlest's, from which it is shown. */
static const double NOTABLE_IMBALANCE = 1.25;

const char *sf_size_mark(const SfPoint *point)
{
    return point->oversubscribed ? "*" : "";
}

void sf_append_mark_note(GString *out, SfStyle style, const SfSeries *series)
{
    for (guint i = 0; i < series->points->len; i++) {
        if (sf_point_at(series, i)->oversubscribed) {
            sf_append_wrapped(out, style, SF_INK_FAINT, "  * ",
                              "oversubscribed: more workers than CPUs");
            return;
        }
    }
}

/* Fills two cells; both stay empty for an unknown value. */
static void add_estimate(SfGrid *grid, SfEstimate estimate, SfFormat format,
                         SfIntervalText (*interval)(SfEstimate))
{
    bool known = !isnan(estimate.value);
    sf_grid_add(grid, SF_INK_PLAIN, known ? format(estimate.value).text : "");
    sf_grid_add(grid, SF_INK_FAINT, known ? interval(estimate).text : "");
}

static char *throughput_heading(const SfSeries *series)
{
    return series->unit ? g_strconcat(series->unit, "/s", NULL) : g_strdup("throughput");
}

static const char *speedup_heading(const SfSeries *series)
{
    return series->weak ? "scaled speed-up" : "speed-up";
}

SfEstimate sf_job_seconds(const SfSeries *series, const SfPoint *point)
{
    double jobs = series->weak ? point->n : 1;
    SfEstimate rate = point->throughput;
    return (SfEstimate){jobs / rate.value, jobs / rate.high, jobs / rate.low};
}

SfGrid *sf_points_grid(const SfSeries *series)
{
    g_autofree char *throughput = throughput_heading(series);
    const SfColumn columns[] = {
        {"N", SF_COLUMN_NUMBER, 0},
        {NULL, SF_COLUMN_DETAIL, 0},
        {series->timed ? "time" : throughput, SF_COLUMN_NUMBER, 0},
        {NULL, SF_COLUMN_DETAIL, 3},
        {speedup_heading(series), SF_COLUMN_NUMBER, 0},
        {NULL, SF_COLUMN_DETAIL, 1},
        {"efficiency", SF_COLUMN_NUMBER, 4},
        {NULL, SF_COLUMN_DETAIL, 5},
        {"serial fraction", SF_COLUMN_NUMBER, 0},
        {NULL, SF_COLUMN_DETAIL, 2},
        {"machine", SF_COLUMN_NUMBER, 2},
        {"net", SF_COLUMN_NUMBER, 1},
        {NULL, SF_COLUMN_DETAIL, 2},
        {"imbalance", SF_COLUMN_NUMBER, 0},
    };
    SfGrid *grid = sf_grid_new(columns, G_N_ELEMENTS(columns));
    for (guint i = 0; i < series->points->len; i++) {
        const SfPoint *point = sf_point_at(series, i);
        sf_grid_add(grid, SF_INK_PLAIN, sf_size(point->n).text);
        sf_grid_add(grid, SF_INK_WARNING, sf_size_mark(point));
        if (series->timed)
            add_estimate(grid, sf_job_seconds(series, point), sf_duration, sf_interval_of_duration);
        else
            add_estimate(grid, point->throughput, sf_metric, sf_interval_of_metric);
        add_estimate(grid, point->speedup, sf_number, sf_interval_of_number);
        add_estimate(grid, point->efficiency, sf_percent, sf_interval_of_percent);
        add_estimate(grid, point->serial_fraction, sf_percent, sf_interval_of_percent);
        double machine = point->machine_efficiency.value;
        sf_grid_add(grid, SF_INK_PLAIN, isnan(machine) ? "" : sf_percent(machine).text);
        add_estimate(grid, point->net_serial_fraction, sf_percent, sf_interval_of_percent);
        g_autofree char *ratio = point->imbalance >= NOTABLE_IMBALANCE
                                     ? g_strconcat(sf_number(point->imbalance).text, "×", NULL)
                                     : NULL;
        sf_grid_add(grid, SF_INK_WARNING, ratio ? ratio : "");
    }
    return grid;
}

void sf_append_points(GString *out, SfStyle style, const SfSeries *series)
{
    bool imbalanced = false;
    for (guint i = 0; i < series->points->len; i++)
        imbalanced |= sf_point_at(series, i)->imbalance >= NOTABLE_IMBALANCE;
    g_autoptr(SfGrid) grid = sf_points_grid(series);
    sf_append_grid(out, style, SF_TEXT_INDENT, grid);
    sf_append_mark_note(out, style, series);
    if (imbalanced)
        sf_append_wrapped(out, style, SF_INK_FAINT, "  ",
                          "imbalance: the busiest worker's operations over the idlest's");
}

SfGrid *sf_control_grid(const SfSeries *series)
{
    if (series->points->len == 0 || !sf_point_at(series, 0)->controls)
        return NULL;
    static const SfColumn columns[] = {
        {"N", SF_COLUMN_NUMBER, 0},  {"the machine's efficiency", SF_COLUMN_NUMBER, 0},
        {NULL, SF_COLUMN_DETAIL, 1}, {"net serial fraction", SF_COLUMN_NUMBER, 0},
        {NULL, SF_COLUMN_DETAIL, 1},
    };
    SfGrid *grid = sf_grid_new(columns, G_N_ELEMENTS(columns));
    for (guint i = 1; i < series->points->len; i++) {
        const SfPoint *point = sf_point_at(series, i);
        if (isnan(point->machine_efficiency.value))
            continue;
        sf_grid_add(grid, SF_INK_PLAIN, sf_size(point->n).text);
        add_estimate(grid, point->machine_efficiency, sf_percent, sf_interval_of_percent);
        add_estimate(grid, point->net_serial_fraction, sf_percent, sf_interval_of_percent);
    }
    return grid;
}

/* The largest size at which the state has a figure, as an index; 0 if there is none. */
static guint last_known(const SfState *state)
{
    guint index = state->speedup->len - 1;
    while (index > 0 && isnan(g_array_index(state->speedup, SfEstimate, index).value))
        index--;
    return index;
}

SfGrid *sf_states_grid(const SfSeries *series)
{
    const GArray *states = series->analysis->states;
    if (states->len == 0 || series->points->len == 0)
        return NULL;
    g_autofree char *throughput = throughput_heading(series);
    const SfColumn columns[] = {
        {"latency", SF_COLUMN_NUMBER, 0}, {"rounds", SF_COLUMN_NUMBER, 3},
        {"N", SF_COLUMN_NUMBER, 0},       {throughput, SF_COLUMN_NUMBER, 0},
        {NULL, SF_COLUMN_DETAIL, 2},      {speedup_heading(series), SF_COLUMN_NUMBER, 0},
        {NULL, SF_COLUMN_DETAIL, 1},
    };
    SfGrid *grid = sf_grid_new(columns, G_N_ELEMENTS(columns));
    for (guint i = 0; i < states->len; i++) {
        const SfState *state = &g_array_index(states, SfState, i);
        guint index = last_known(state);
        sf_grid_add(grid, SF_INK_PLAIN, sf_duration(state->latency_ns / 1e9).text);
        sf_grid_add(grid, SF_INK_PLAIN, sf_percent(state->share).text);
        sf_grid_add(grid, SF_INK_PLAIN, sf_size(sf_point_at(series, index)->n).text);
        add_estimate(grid, g_array_index(state->throughput, SfEstimate, index), sf_metric,
                     sf_interval_of_metric);
        add_estimate(grid, g_array_index(state->speedup, SfEstimate, index), sf_number,
                     sf_interval_of_number);
    }
    return grid;
}

void sf_append_states(GString *out, SfStyle style, const SfSeries *series)
{
    g_autoptr(SfGrid) grid = sf_states_grid(series);
    if (!grid)
        return;
    sf_append_wrapped(out, style, SF_INK_PLAIN, "  ", "Machine states, by core-to-core latency:");
    sf_append_grid(out, style, 2 * SF_TEXT_INDENT, grid);
}
