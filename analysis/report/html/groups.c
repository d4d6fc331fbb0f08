#include "report/html/groups.h"

/* Series whose best throughputs are further apart than this get separate charts of it. */
static const double WIDEST_RATIO = 100;

/* Subjects with equal keys belong together. */
typedef char *(*Key)(const SfSubject *subject);

static char *kind_key(const SfSubject *subject)
{
    return g_strdup_printf("%d%d", subject->series->weak, subject->series->timed_waits);
}

static char *workload_key(const SfSubject *subject)
{
    return g_strdup(subject->workload);
}

static char *name_key(const SfSubject *subject)
{
    return g_strdup(subject->series->name);
}

static char *unit_key(const SfSubject *subject)
{
    const char *unit = subject->series->unit;
    return g_strdup_printf("%d%s", subject->series->timed, unit ? unit : "");
}

/* Returns the sets (GPtrArray) of two or more. The others are added to `lone` unless it is NULL. */
static GPtrArray *partition(const GPtrArray *subjects, Key key, GPtrArray *lone)
{
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GPtrArray *sets = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < subjects->len; i++) {
        g_autofree char *text = key(sf_subject_at(subjects, i));
        GPtrArray *set = g_hash_table_lookup(by_key, text);
        if (!set) {
            g_ptr_array_add(sets, set = g_ptr_array_new());
            g_hash_table_insert(by_key, g_steal_pointer(&text), set);
        }
        g_ptr_array_add(set, g_ptr_array_index(subjects, i));
    }
    for (guint i = 0; i < sets->len;) {
        GPtrArray *set = g_ptr_array_index(sets, i);
        if (set->len > 1) {
            i++;
            continue;
        }
        if (lone)
            g_ptr_array_add(lone, g_ptr_array_index(set, 0));
        g_ptr_array_remove_index(sets, i);
    }
    return sets;
}

static bool from_distinct_sources(const GPtrArray *subjects)
{
    for (guint i = 1; i < subjects->len; i++)
        if (sf_subject_at(subjects, i)->source == sf_subject_at(subjects, i - 1)->source)
            return false;
    return true;
}

static void add_group(GArray *groups, SfShared shared, bool by_source, GPtrArray *members)
{
    SfGroup group = {shared, by_source, members};
    if (members->len > 1) {
        g_ptr_array_ref(members);
        g_array_append_val(groups, group);
    }
}

static double best_throughput(const GPtrArray *subjects, guint index)
{
    return sf_subject_best(sf_subject_at(subjects, index))->throughput.value;
}

static void add_by_magnitude(GArray *groups, bool by_source, const GPtrArray *subjects)
{
    double top = 0;
    for (guint i = 0; i < subjects->len; i++)
        top = fmax(top, best_throughput(subjects, i));
    g_autoptr(GPtrArray) near = g_ptr_array_new();
    g_autoptr(GPtrArray) far = g_ptr_array_new();
    for (guint i = 0; i < subjects->len; i++)
        g_ptr_array_add(best_throughput(subjects, i) < top / WIDEST_RATIO ? far : near,
                        g_ptr_array_index(subjects, i));
    add_group(groups, SF_SHARE_THROUGHPUT, by_source, near);
    if (far->len > 1)
        add_by_magnitude(groups, by_source, far);
}

static void add_absolute(GArray *groups, bool by_source, const GPtrArray *subjects)
{
    g_autoptr(GPtrArray) units = partition(subjects, unit_key, NULL);
    for (guint i = 0; i < units->len; i++)
        add_by_magnitude(groups, by_source, g_ptr_array_index(units, i));
}

static void add_relative(GArray *groups, bool by_source, const GPtrArray *subjects)
{
    g_autoptr(GPtrArray) curves = g_ptr_array_new();
    bool one_baseline = true;
    for (guint i = 0; i < subjects->len; i++) {
        const SfSubject *subject = sf_subject_at(subjects, i);
        if (subject->points->len < 2)
            continue;
        g_ptr_array_add(curves, (void *)subject);
        one_baseline &=
            sf_subject_baseline(subject)->n == sf_subject_baseline(sf_subject_at(curves, 0))->n;
    }
    add_group(groups, one_baseline ? SF_SHARE_SPEEDUP : SF_SHARE_EFFICIENCY, by_source, curves);
}

/*
 * An operation is each workload's own, so different workloads of one run share only their
 * speed-ups. Variants of one workload, a table's groups, and files of one series each are there to
 * be set against each other.
 */
static void add_unmatched(GArray *groups, const GPtrArray *subjects)
{
    g_autoptr(GPtrArray) lone = g_ptr_array_new();
    g_autoptr(GPtrArray) namesakes = partition(subjects, name_key, lone);
    for (guint i = 0; i < namesakes->len; i++)
        add_absolute(groups, false, g_ptr_array_index(namesakes, i));
    for (guint i = lone->len; i-- > 0;) {
        const SfResult *result = sf_subject_at(lone, i)->source->result;
        if (result->machine && result->series->len > 1)
            g_ptr_array_remove_index(lone, i);
    }
    add_absolute(groups, false, lone);
    add_relative(groups, false, subjects);
}

static void add_kind(GArray *groups, const GPtrArray *subjects)
{
    g_autoptr(GPtrArray) unmatched = g_ptr_array_new();
    g_autoptr(GPtrArray) workloads = partition(subjects, workload_key, unmatched);
    for (guint i = 0; i < workloads->len; i++) {
        const GPtrArray *same = g_ptr_array_index(workloads, i);
        add_absolute(groups, from_distinct_sources(same), same);
        add_relative(groups, from_distinct_sources(same), same);
    }
    add_unmatched(groups, unmatched);
}

static void clear_group(void *group)
{
    g_ptr_array_unref(((SfGroup *)group)->members);
}

GArray *sf_group_subjects(const GPtrArray *subjects)
{
    GArray *groups = g_array_new(FALSE, FALSE, sizeof(SfGroup));
    g_array_set_clear_func(groups, clear_group);
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    for (guint i = 0; i < subjects->len; i++) {
        const SfSubject *subject = sf_subject_at(subjects, i);
        if (!subject->side && sf_subject_baseline(subject) && sf_subject_best(subject))
            g_ptr_array_add(candidates, (void *)subject);
    }
    g_autoptr(GPtrArray) kinds = partition(candidates, kind_key, NULL);
    for (guint i = 0; i < kinds->len; i++)
        add_kind(groups, g_ptr_array_index(kinds, i));
    return groups;
}

char *sf_group_name(const SfGroup *group)
{
    const SfSubject *first = sf_subject_at(group->members, 0);
    const SfSubject *second = sf_subject_at(group->members, 1);
    if (first->side && !g_str_equal(first->short_name, second->short_name))
        return g_strjoin(" against ", second->short_name, first->short_name, NULL);
    bool namesakes = !sf_subject_is_unnamed(first);
    for (guint i = 1; i < group->members->len; i++)
        namesakes &=
            g_str_equal(sf_subject_at(group->members, i)->series->name, first->series->name);
    if (!namesakes)
        return g_strdup_printf("%u series", group->members->len);
    return g_strdup(group->by_source || first->side ? first->short_name : first->series->name);
}
