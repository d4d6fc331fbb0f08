/* Whether the work grows with N. Times of a problem that does would pass for a failure to scale. */
#include "import/table/reading.h"

#include <string.h>

/* How far from proportional to N a problem's size may be, as when it is a cube. */
static const double PROPORTIONAL_RATIO = 1.3;

bool sf_titles_say_weak(const SfTable *table)
{
    bool weak = false;
    for (guint i = 0; i < table->titles->len; i++) {
        g_autofree char *title =
            g_strdelimit(g_ascii_strdown(table->titles->pdata[i], -1), "-_", ' ');
        if (strstr(title, "strong") || strstr(title, "not weak"))
            return false;
        weak |= strstr(title, "weak scaling") != NULL;
    }
    return weak;
}

static bool is_proportional(const SfReading *reading, const SfTableColumn *column)
{
    double least = INFINITY;
    double most = 0;
    for (guint i = 0; i < reading->table->rows->len && !(most > least * PROPORTIONAL_RATIO); i++) {
        double each = sf_table_cell(reading->table, i, column).value / reading->sizes[i];
        least = fmin(least, each);
        most = fmax(most, each);
    }
    return least > 0 && most <= least * PROPORTIONAL_RATIO;
}

static bool has_a_value_for_each_size(const SfReading *reading, const SfTableColumn *column)
{
    guint rows = reading->table->rows->len;
    g_autofree const char **texts = sf_column_texts(reading->table, column);
    g_auto(SfLevels) own = sf_levels_of_texts(texts, rows);
    g_auto(SfLevels) sizes = sf_levels_of_numbers(reading->sizes, rows);
    g_auto(SfLevels) pairs = sf_levels_of_pairs(own, sizes, rows);
    return own.count > 1 && own.count == pairs.count && own.count == sizes.count;
}

/* Such as "128x128" or "64^3". */
static bool is_shape(const char *text)
{
    const char *rest = text + strspn(text, G_CSET_DIGITS " ");
    return rest > text &&
           (g_str_has_prefix(rest, "×") || (*rest && strchr("xX^*", *rest) && rest[1]));
}

/* Times that fall with N are those of fixed work, whatever else grows beside them. */
static bool times_fall(const SfReading *reading)
{
    const SfTableColumn *times = reading->values->pdata[0];
    double span = reading->size_column->most / reading->size_column->least;
    return !sf_column_rises(reading, times) && !(times->most / times->least < sqrt(span));
}

static bool grows(const SfReading *reading, const SfTableColumn *column)
{
    SfRole role = column->meaning.role;
    if (column->meaning.rank == SF_SIZE_LIKELY)
        role = SF_ROLE_UNKNOWN; /* beside a surer size, N is that of the problem */
    if (column->used || (role != SF_ROLE_PARAMETER && role != SF_ROLE_UNKNOWN))
        return false;
    if (column->meaning.per_worker && column->least == column->most)
        return !times_fall(reading);
    if (!sf_is_numeric(column))
        return is_shape(sf_table_text(reading->table, 0, column)) &&
               has_a_value_for_each_size(reading, column) && !times_fall(reading);
    if (role == SF_ROLE_UNKNOWN)
        return column->least < column->most && is_proportional(reading, column) &&
               !times_fall(reading);
    return has_a_value_for_each_size(reading, column) && sf_column_rises(reading, column);
}

bool sf_check_fixed_work(const SfReading *reading, GError **error)
{
    if (reading->measure != SF_MEASURE_TIME || reading->collector->weak)
        return true;
    for (guint i = 0; i < reading->table->width; i++) {
        const SfTableColumn *column = &reading->table->columns[i];
        if (grows(reading, column))
            return sf_fail_at(error, reading->table->header_line,
                              "'%s' %s; say --weak if the work grows in proportion, or "
                              "--time COLUMN if it is fixed",
                              column->name,
                              column->meaning.per_worker ? "is for each worker" : "grows with N");
    }
    return true;
}

bool sf_settle_scaling(const SfReading *reading, const char *name, bool *weak, GError **error)
{
    g_autofree char *spaced = g_strdelimit(g_ascii_strdown(name, -1), "-_,()", ' ');
    g_autofree char *words = g_strconcat(" ", spaced, " ", NULL);
    bool says_weak = strstr(words, " weak scaling") || strstr(words, " weakscaling");
    bool says_strong = strstr(words, " strong scaling") || strstr(words, " strongscaling") ||
                       (reading->collector->weak && strstr(words, " strong "));
    *weak = says_weak == says_strong ? reading->collector->weak : says_weak;
    if (*weak != reading->collector->weak)
        sf_collector_say(reading->collector,
                         "a series that is named as %s scaling is taken as such",
                         *weak ? "weak" : "strong");
    /* A compare-and-swap can be weak too. */
    bool unsure = !says_weak && !*weak && strstr(words, " weak ") &&
                  reading->measure == SF_MEASURE_TIME && !reading->options->values;
    return !unsure || sf_fail_at(error, reading->table->header_line,
                                 "'%.60s' may be weak scaling; say --weak if it is, which spares "
                                 "series called strong, or --time COLUMN if its work is fixed",
                                 name);
}
