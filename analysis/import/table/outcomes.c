/* Columns that say whether each run worked. The time of one that failed is how long it took to. */
#include "import/table/reading.h"

#include <string.h>

static const char CODES[] =
    " exit exitcode exit_code exitstatus exit_status returncode return_code rc ";
static const char FLAGS[] = " success succeeded ok passed valid ";
static const char SUCCESSES[] = " completed complete success ok done passed finished ";
/* Slurm's, which it may cut short with a "+". */
static const char UNFINISHED[] = " cancelled canceled out_of_memory out_of_me node_fail boot_fail "
                                 "preempted deadline running pending requeued ";

static bool says_failure(const char *text)
{
    g_autofree char *word = g_strndup(text, strcspn(text, " +"));
    return sf_cell_of(text).type == SF_CELL_FAILURE || sf_is_one_of(word, UNFINISHED);
}

/* A status may also be 200 or 1 for success, and a state may be "warm" or "cold". */
static bool holds_codes(const SfTable *table, const SfTableColumn *column, const char *name)
{
    guint zeros = 0;
    for (guint row = 0; sf_is_one_of(name, " status ") && row < table->rows->len; row++)
        zeros += g_str_equal(sf_table_text(table, row, column), "0");
    return sf_is_one_of(name, CODES) || 2 * zeros > table->rows->len;
}

static bool holds_outcomes(const SfTable *table, const SfTableColumn *column, const char *name)
{
    const char *first = sf_table_text(table, 0, column);
    return sf_is_one_of(name, " status outcome ") ||
           (sf_is_one_of(name, " state result ") &&
            (sf_is_one_of(first, SUCCESSES) || says_failure(first)));
}

void sf_find_failed_rows(SfReading *reading)
{
    const SfTable *table = reading->table;
    for (SfTableColumn *column = table->columns; column < table->columns + table->width; column++) {
        g_autofree char *name = g_strdelimit(g_strdup(column->name), " -", '_');
        bool codes = holds_codes(table, column, name);
        bool flags = sf_is_one_of(name, FLAGS) && !(column->most > 1);
        if (column->used || !(codes || flags || holds_outcomes(table, column, name)))
            continue;
        column->used = true;
        if (!reading->failures)
            reading->failures = g_new0(const char *, table->rows->len);
        for (guint row = 0; row < table->rows->len; row++) {
            const char *text = sf_table_text(table, row, column);
            if (says_failure(text))
                reading->failures[row] = text;
            else if (!reading->failures[row] && codes && sf_cell_of(text).value != 0)
                reading->failures[row] = "a non-zero exit status";
            else if (!reading->failures[row] && flags && sf_is_one_of(text, " false no 0 "))
                reading->failures[row] = "marked as no success";
        }
    }
}
