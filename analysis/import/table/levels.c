#include "import/table/reading.h"

#include <string.h>

/* Takes the table. */
static SfLevels number_keys(GHashTable *taken, const void *const *keys, guint rows)
{
    g_autoptr(GHashTable) seen = taken;
    SfLevels levels = {g_new(guint, rows), 0};
    for (guint i = 0; i < rows; i++) {
        guint id = GPOINTER_TO_UINT(g_hash_table_lookup(seen, keys[i]));
        if (!id)
            g_hash_table_insert(seen, (void *)keys[i], GUINT_TO_POINTER(id = ++levels.count));
        levels.ids[i] = id - 1;
    }
    return levels;
}

SfLevels sf_levels_of_texts(const char *const *texts, guint rows)
{
    return number_keys(g_hash_table_new(g_str_hash, g_str_equal), (const void *const *)texts, rows);
}

/* Older versions of g_double_hash drop the fraction. */
static guint hash_number(const void *number)
{
    guint64 bits = 0;
    memcpy(&bits, number, sizeof bits);
    return (guint)(((bits ^ bits >> 32) * 0x9E3779B97F4A7C15U) >> 32);
}

SfLevels sf_levels_of_numbers(const double *numbers, guint rows)
{
    g_autofree const void **keys = g_new(const void *, rows);
    for (guint i = 0; i < rows; i++)
        keys[i] = &numbers[i];
    return number_keys(g_hash_table_new(hash_number, g_double_equal), keys, rows);
}

SfLevels sf_levels_of_pairs(SfLevels a, SfLevels b, guint rows)
{
    if (a.count == 1)
        return (SfLevels){g_memdup2(b.ids, rows * sizeof *b.ids), b.count};
    g_autofree double *pairs = g_new(double, rows);
    for (guint i = 0; i < rows; i++)
        pairs[i] = (double)a.ids[i] * b.count + b.ids[i];
    return sf_levels_of_numbers(pairs, rows);
}

void sf_levels_clear(SfLevels *levels)
{
    g_clear_pointer(&levels->ids, g_free);
}

const char **sf_column_texts(const SfTable *table, const SfTableColumn *column)
{
    const char **texts = g_new(const char *, table->rows->len);
    for (guint i = 0; i < table->rows->len; i++)
        texts[i] = sf_table_text(table, i, column);
    return texts;
}
