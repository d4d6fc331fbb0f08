#include "import/collector.h"

#include "base/format.h"
#include "base/secrets.h"
#include "import/format.h"
#include "import/records.h"

#include <string.h>

enum {
    ROUNDED_DIGITS = 4,
    MOST_NAME_CHARACTERS = 60,
};

typedef struct {
    char *unit;
    bool weak;
    SfGiven given;
} Traits;

static void clear_traits(void *traits)
{
    g_free(((Traits *)traits)->unit);
}

static Traits *traits_of(const SfCollector *collector, guint series)
{
    return &g_array_index(collector->traits, Traits, series);
}

SfCollector *sf_collector_new(const char *format, bool weak)
{
    SfCollector *collector = g_new(SfCollector, 1);
    *collector = (SfCollector){.weak = weak,
                               .read_as = g_string_new(format),
                               .indexes = g_hash_table_new(g_str_hash, g_str_equal),
                               .names = g_ptr_array_new_with_free_func(g_free),
                               .traits = g_array_new(FALSE, FALSE, sizeof(Traits)),
                               .failures = g_ptr_array_new_with_free_func(g_free),
                               .records = g_array_new(FALSE, FALSE, sizeof(SfRecord))};
    g_array_set_clear_func(collector->traits, clear_traits);
    return collector;
}

void sf_collector_free(SfCollector *collector)
{
    g_string_free(collector->read_as, TRUE);
    g_hash_table_unref(collector->indexes);
    g_ptr_array_unref(collector->names);
    g_array_unref(collector->traits);
    g_ptr_array_unref(collector->failures);
    g_array_unref(collector->records);
    g_free(collector);
}

void sf_collector_say(SfCollector *collector, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *clause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!strstr(collector->read_as->str, clause))
        g_string_append_printf(collector->read_as, "; %s", clause);
}

guint sf_collector_series(SfCollector *collector, const char *name, const char *unit)
{
    void *index = NULL;
    if (g_hash_table_lookup_extended(collector->indexes, name, NULL, &index))
        return GPOINTER_TO_UINT(index);
    char *copy = g_strdup(name);
    g_hash_table_insert(collector->indexes, copy, GUINT_TO_POINTER(collector->names->len));
    g_ptr_array_add(collector->names, copy);
    Traits traits = {g_strdup(unit), collector->weak, SF_GIVEN_PLAINLY};
    g_array_append_val(collector->traits, traits);
    return collector->names->len - 1;
}

void sf_collector_describe(SfCollector *collector, guint series, bool weak, SfGiven given)
{
    traits_of(collector, series)->weak = weak;
    traits_of(collector, series)->given = given;
}

SfWork sf_work_of(SfMeasure measure, double value, double n)
{
    if (measure == SF_MEASURE_TIME)
        return (SfWork){1, value};
    return measure == SF_MEASURE_LATENCY ? (SfWork){n, value} : (SfWork){value, 1};
}

void sf_collect(SfCollector *collector, guint series, double n, SfWork work)
{
    if (collector->timed && traits_of(collector, series)->weak)
        work.operations *= n;
    SfRecord record = {n, work, series, 0};
    g_array_append_val(collector->records, record);
}

void sf_collect_failure(SfCollector *collector, guint series, double n, const char *message)
{
    g_ptr_array_add(collector->failures, g_strdup(message));
    SfRecord record = {.n = n, .series = series, .failure = collector->failures->len};
    g_array_append_val(collector->records, record);
}

char *sf_list_names(const GPtrArray *names, guint most)
{
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < MIN(names->len, most); i++) {
        /* Masked first, since a secret that is cut short may no longer look like one. */
        g_autofree char *name = sf_mask_secrets(names->pdata[i]);
        glong length = g_utf8_strlen(name, -1);
        g_autofree char *shown = g_utf8_substring(name, 0, MIN(length, MOST_NAME_CHARACTERS));
        g_string_append_printf(out, "%s'%s%s'", i ? ", " : "", shown,
                               length > MOST_NAME_CHARACTERS ? "…" : "");
    }
    if (names->len > most)
        g_string_append_printf(out, " and %u more", names->len - most);
    return g_string_free(out, FALSE);
}

/* Below, the records from `first` up to `end` are those of one series, in ascending n. */

static size_t count_sizes(const SfRecord *first, const SfRecord *end)
{
    size_t sizes = 1;
    for (const SfRecord *record = first + 1; record < end; record++)
        sizes += record->n != record[-1].n;
    return sizes;
}

static void round_sizes(SfRecord *first, const SfRecord *end)
{
    for (SfRecord *record = first; record < end; record++) {
        double decimals = ROUNDED_DIGITS - 1 - floor(log10(record->n));
        double scale = pow(10, fabs(decimals));
        record->n =
            decimals > 0 ? rint(record->n * scale) / scale : rint(record->n / scale) * scale;
    }
}

static void fill_series(const SfCollector *collector, SfSeries *series, const SfRecord *first,
                        const SfRecord *end)
{
    SfPoint *point = NULL;
    double failed_n = NAN;
    for (const SfRecord *record = first; record < end; record++) {
        if (!record->failure) {
            if (!point || point->n != record->n)
                point = sf_series_point(series, record->n);
            sf_point_add_throughput(point, record->work.operations);
            sf_trial_at(point, point->trials->len - 1)->seconds = record->work.seconds;
        } else if (record->n != failed_n) {
            failed_n = record->n;
            sf_series_fail(series, failed_n, collector->failures->pdata[record->failure - 1]);
        }
    }
}

static void add_series(SfCollector *collector, SfResult *result, GPtrArray *left_out,
                       SfRecord *first, const SfRecord *end)
{
    char *name = collector->names->pdata[first->series];
    size_t sizes = count_sizes(first, end);
    if (sizes == 1) {
        g_ptr_array_add(left_out, name);
        return;
    }
    if (sizes > SF_MOST_EXACT_SIZES) {
        round_sizes(first, end);
        sf_collector_say(collector, "N is rounded to %d digits where a series has over %d sizes",
                         ROUNDED_DIGITS, SF_MOST_EXACT_SIZES);
    } else if (sizes < (size_t)(end - first)) {
        sf_collector_say(collector, "values of a series at the same N are repeats");
    }
    SfSeries *series = sf_result_add_series(result, name);
    const Traits *traits = traits_of(collector, first->series);
    series->unit = g_strdup(traits->unit);
    series->weak = traits->weak;
    series->given = traits->given;
    series->timed = collector->timed;
    fill_series(collector, series, first, end);
}

static bool check_enough(const SfCollector *collector, const SfResult *result, GError **error)
{
    if (sf_result_has_points(result))
        return true;
    g_autofree char *cause = NULL;
    if (collector->records->len == 0)
        cause = g_strdup("there are no measurements");
    else if (collector->failures->len == collector->records->len || result->series->len)
        cause = g_strdup_printf("every size failed (%s)", (char *)collector->failures->pdata[0]);
    else
        cause = g_strdup_printf("%s only one size (N = %s), and scaling needs at least two",
                                collector->names->len > 1 ? "each series has" : "there is",
                                sf_size(g_array_index(collector->records, SfRecord, 0).n).text);
    return collector->last_line ? sf_fail_at(error, collector->last_line, "%s", cause)
                                : sf_fail(error, "%s", cause);
}

SfResult *sf_collector_finish(SfCollector *collector, GError **error)
{
    if (collector->names->len > SF_MOST_SERIES) {
        (void)sf_fail(error, "there are more than the limit of %d series", SF_MOST_SERIES);
        return NULL;
    }
    g_autoptr(SfResult) result = sf_result_new();
    g_autoptr(GPtrArray) left_out = g_ptr_array_new();
    GArray *records = collector->records;
    SfRecord *all = (SfRecord *)(void *)records->data;
    sf_sort_records(all, records->len);
    for (guint first = 0, end = 0; first < records->len; first = end) {
        while (end < records->len && all[end].series == all[first].series)
            end++;
        add_series(collector, result, left_out, all + first, all + end);
    }
    if (!check_enough(collector, result, error))
        return NULL;
    if (left_out->len) {
        g_autofree char *names = sf_list_names(left_out, 3);
        sf_collector_say(collector, "left out for having one size: %s", names);
    }
    result->read_as = g_strdup(collector->read_as->str);
    return g_steal_pointer(&result);
}
