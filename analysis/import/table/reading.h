/* The decisions that turn a table into series. Each is made in a file of its own. */
#pragma once

#include "import/table/table.h"

/* A number from 0 for each row, equal where the rows are alike. */
typedef struct {
    guint *ids;
    guint count; /* of different ones */
} SfLevels;

typedef struct {
    SfTable *table;
    const SfImportOptions *options;
    SfCollector *collector;

    SfTableColumn *size_column;
    char *label;   /* of N within that column's text; NULL if the cells are N */
    double *sizes; /* for each row */

    GPtrArray *values; /* SfTableColumn */
    SfMeasure measure;
    SfTableColumn *duration; /* in which the values, if they are counts, were done; or NULL */
    guint duration_row; /* the first that has one. It hardly varies, so this serves those that lack
                           it */
    const char **failures; /* for each row, why its run failed, or NULL; NULL if no column says */

    SfLevels groups;
    GPtrArray *group_names; /* char *; one empty name if there are no groups */
} SfReading;

/* sizes.c: sets `size_column`, `label` and `sizes`. Columns that --time and the like name are
 * known. */
bool sf_choose_sizes(SfReading *reading, GError **error);

/* values.c: the first takes the columns that the user named; the second, after N, works them out.
 */
bool sf_take_named_values(SfReading *reading, GError **error);
bool sf_choose_values(SfReading *reading, GError **error);

/* Whether larger sizes mostly have larger values than the smallest. */
bool sf_column_rises(const SfReading *reading, const SfTableColumn *column);

/* growth.c. The last sets whether the series of this name is one of weak scaling. */
bool sf_titles_say_weak(const SfTable *table);
bool sf_check_fixed_work(const SfReading *reading, GError **error);
bool sf_settle_scaling(const SfReading *reading, const char *name, bool *weak, GError **error);

/* outcomes.c: sets `failures`. */
void sf_find_failed_rows(SfReading *reading);

/* figures.c: hands the column's values to the collector, as a series for each group. */
bool sf_collect_column(const SfReading *reading, SfTableColumn *column, GError **error);

/* groups.c: sets `groups` and `group_names`. */
bool sf_choose_groups(SfReading *reading, GError **error);

/* levels.c. Equal texts, or equal numbers, share a level; levels are in order of appearance. */
SfLevels sf_levels_of_texts(const char *const *texts, guint rows);
SfLevels sf_levels_of_numbers(const double *numbers, guint rows);
SfLevels sf_levels_of_pairs(SfLevels a, SfLevels b, guint rows);
void sf_levels_clear(SfLevels *levels);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SfLevels, sf_levels_clear)

/* The text of each row's cell. Free the array alone. */
const char **sf_column_texts(const SfTable *table, const SfTableColumn *column);
