#include "base/format.h"
#include "report/comparison.h"
#include "report/interval.h"
#include "report/text_parts.h"

const char *sf_change_label(const SfChange *change)
{
    return change->improved ? "faster" : sf_verdict_names[change->verdict];
}

char *sf_change_text(const SfChange *change)
{
    return g_strchomp(g_strjoin(" ", sf_signed_percent(change->change.value).text,
                                sf_interval_range(change->change, sf_signed_percent).text, NULL));
}

SfGrid *sf_changes_grid(const SfResult *result, int scenario)
{
    static const SfColumn columns[] = {
        {"N", SF_COLUMN_NUMBER, 0},      {"BASE /s", SF_COLUMN_NUMBER, 1},
        {"NEW /s", SF_COLUMN_NUMBER, 1}, {"change", SF_COLUMN_NUMBER, 0},
        {NULL, SF_COLUMN_DETAIL, 0},     {"verdict", SF_COLUMN_TEXT, 0},
    };
    static const SfInk inks[] = {SF_INK_PLAIN, SF_INK_WARNING, SF_INK_FAILURE, SF_INK_FAILURE};
    SfGrid *grid = sf_grid_new(columns, G_N_ELEMENTS(columns));
    const GArray *changes = result->comparison->changes;
    for (guint i = 0; i < changes->len; i++) {
        const SfChange *change = &g_array_index(changes, SfChange, i);
        if (change->scenario != scenario)
            continue;
        sf_grid_add(grid, SF_INK_PLAIN, sf_size(change->n).text);
        for (int side = 0; side < 2; side++) {
            const SfPoint *point =
                sf_series_find(sf_series_at(result, 2 * scenario + side), change->n);
            sf_grid_add(grid, SF_INK_PLAIN, sf_metric(point ? point->throughput.value : NAN).text);
        }
        sf_grid_add(grid, SF_INK_STRONG, sf_signed_percent(change->change.value).text);
        sf_grid_add(grid, SF_INK_FAINT, sf_interval_range(change->change, sf_signed_percent).text);
        sf_grid_add(grid, inks[change->verdict], sf_change_label(change));
    }
    return grid;
}

SfGrid *sf_sides_lock_grid(const SfResult *result, int scenario)
{
    const SfSeries *base = sf_series_at(result, 2 * scenario);
    const SfSeries *candidate = sf_series_at(result, 2 * scenario + 1);
    g_autoptr(SfGrid) grid = sf_grid_new(sf_lock_columns, SF_LOCK_COLUMNS);
    bool any = false;
    for (guint i = 0; i < candidate->points->len && !candidate->failures->len; i++) {
        const SfPoint *point = sf_point_at(candidate, i);
        any |= sf_add_lock_row(grid, sf_series_find(base, point->n), "BASE");
        any |= sf_add_lock_row(grid, point, "NEW");
    }
    return any ? g_steal_pointer(&grid) : NULL;
}
