#include "report/html/subject.h"

#include "model/curve.h"
#include "report/style.h"
#include "report/text_parts.h"

enum {
    LONGEST_NAME = 120, /* characters; a name is repeated in every tooltip */
    /* Sizes to show: of all series together, and the bounds for each. */
    SIZES_IN_ALL = 1200,
    FEWEST_SIZES = 24,
    MOST_SIZES = 128,
};

static void free_subject(void *item)
{
    SfSubject *subject = item;
    g_free(subject->workload);
    g_free(subject->short_name);
    g_free(subject->label);
    g_ptr_array_unref(subject->points);
    g_free(subject);
}

/* Keeps the baseline, the ends, and the lowest and highest of each stretch, so no cliff is lost. */
static void choose_points(SfSubject *subject, guint most)
{
    const SfSeries *series = subject->series;
    guint count = series->points->len;
    guint stretch = count <= most ? 1 : (count + most / 2 - 3) / (most / 2 - 2);
    const SfPoint *baseline = sf_subject_baseline(subject);
    const SfPoint *best = sf_subject_best(subject);
    for (guint start = 0; start < count; start += stretch) {
        guint end = MIN(start + stretch, count);
        const SfPoint *lowest = sf_point_at(series, start);
        const SfPoint *highest = lowest;
        for (guint i = start; i < end; i++) {
            const SfPoint *point = sf_point_at(series, i);
            lowest = point->throughput.value < lowest->throughput.value ? point : lowest;
            highest = point->throughput.value > highest->throughput.value ? point : highest;
        }
        for (guint i = start; i < end; i++) {
            SfPoint *point = sf_point_at(series, i);
            if (point == lowest || point == highest || point == baseline || point == best ||
                i == 0 || i + 1 == count)
                g_ptr_array_add(subject->points, point);
        }
    }
}

/* Takes `name`. */
static char *bounded(GString *name)
{
    g_autofree char *raw = g_string_free(name, FALSE);
    g_autofree char *whole = sf_printable(raw);
    glong length = g_utf8_strlen(whole, -1);
    if (length <= LONGEST_NAME)
        return g_steal_pointer(&whole);
    g_autofree char *start = g_utf8_substring(whole, 0, LONGEST_NAME / 2);
    return g_strconcat(start, "…", g_utf8_offset_to_pointer(whole, length - LONGEST_NAME / 2),
                       NULL);
}

static bool namesake_lacks(const GPtrArray *subjects, const GPtrArray *settings, guint index,
                           const char *setting)
{
    const char *name = sf_subject_at(subjects, index)->series->name;
    for (guint i = 0; i < subjects->len; i++)
        if (g_str_equal(sf_subject_at(subjects, i)->series->name, name) &&
            !g_strv_contains(g_ptr_array_index(settings, i), setting))
            return true;
    return false;
}

static void name_workloads(GPtrArray *subjects)
{
    g_autoptr(GPtrArray) settings = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    for (guint i = 0; i < subjects->len; i++)
        g_ptr_array_add(settings, sf_series_settings(sf_subject_at(subjects, i)->series));
    for (guint i = 0; i < subjects->len; i++) {
        SfSubject *subject = g_ptr_array_index(subjects, i);
        GString *brief = g_string_new(subject->series->name);
        for (char **setting = g_ptr_array_index(settings, i); *setting; setting++) {
            if (brief->len < LONGEST_NAME && namesake_lacks(subjects, settings, i, *setting))
                g_string_append_printf(brief, " %s", *setting);
        }
        subject->workload = sf_series_title(subject->series);
        subject->short_name = bounded(brief);
    }
}

static void label_subjects(GPtrArray *subjects, bool several_sources)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < subjects->len; i++) {
        SfSubject *subject = g_ptr_array_index(subjects, i);
        const char *source = subject->source->name;
        GString *label = g_string_new(NULL);
        if (subject->side)
            g_string_printf(label, "%s: ", subject->side);
        const char *name = source && sf_subject_is_unnamed(subject) ? source : subject->short_name;
        g_string_append(label, name);
        if (several_sources && source && !g_str_equal(source, name))
            g_string_append_printf(label, " · %s", source);
        char *text = bounded(label);
        guint times = GPOINTER_TO_UINT(g_hash_table_lookup(seen, text)) + 1;
        subject->label = times > 1 ? g_strdup_printf("%s (%u)", text, times) : g_strdup(text);
        g_hash_table_insert(seen, text, GUINT_TO_POINTER(times));
    }
}

static const char *side_of(const SfResult *result, guint index)
{
    if (!result->comparison || index / 2 >= result->comparison->scenarios->len)
        return NULL;
    return index % 2 ? "NEW" : "BASE";
}

GPtrArray *sf_subjects_new(const SfSource *sources, size_t count, guint *left_out)
{
    GPtrArray *subjects = g_ptr_array_new_with_free_func(free_subject);
    guint found = 0;
    for (const SfSource *source = sources; source < sources + count; source++) {
        for (guint i = 0; i < source->result->series->len; i++) {
            const SfSeries *series = sf_series_at(source->result, i);
            if (g_strcmp0(series->role, SF_ROLE_STRIDE) == 0 || ++found > SF_MOST_SUBJECTS)
                continue;
            g_auto(SfCurve) curve = sf_curve_of(series);
            SfSubject subject = {.source = source,
                                 .source_index = (guint)(source - sources),
                                 .distrusted = curve.tainted,
                                 .last_fitted_n = curve.count ? sf_curve_last(&curve)->n : NAN,
                                 .series = series,
                                 .side = side_of(source->result, i),
                                 .points = g_ptr_array_new()};
            g_ptr_array_add(subjects, g_memdup2(&subject, sizeof subject));
        }
    }
    for (guint i = 0; i < subjects->len; i++)
        choose_points(g_ptr_array_index(subjects, i),
                      CLAMP(SIZES_IN_ALL / subjects->len, FEWEST_SIZES, MOST_SIZES));
    name_workloads(subjects);
    label_subjects(subjects, count > 1);
    if (left_out)
        *left_out = found - subjects->len;
    return subjects;
}

const SfPoint *sf_subject_baseline(const SfSubject *subject)
{
    for (guint i = 0; i < subject->series->points->len; i++)
        if (sf_point_at(subject->series, i)->throughput.value > 0)
            return sf_point_at(subject->series, i);
    return NULL;
}

const SfPoint *sf_subject_best(const SfSubject *subject)
{
    double n = subject->series->analysis->best_n;
    return isnan(n) ? NULL : sf_series_find(subject->series, n);
}

bool sf_subject_is_unnamed(const SfSubject *subject)
{
    static const char *const headings[] = {"throughput", "seconds", "time", "speedup", NULL};
    g_autofree char *name = g_ascii_strdown(subject->short_name, -1);
    return subject->source->result->series->len == 1 && g_strv_contains(headings, name);
}

char *sf_subject_unit(const SfSubject *subject)
{
    const char *unit = subject->series->unit;
    if (!unit && subject->series->timed)
        unit = "jobs";
    return unit ? g_strconcat(unit, "/s", NULL) : NULL;
}
