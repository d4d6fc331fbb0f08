#include "data/result.h"

static GArray *new_array(guint item_size, GDestroyNotify clear)
{
    GArray *array = g_array_new(FALSE, FALSE, item_size);
    g_array_set_clear_func(array, clear);
    return array;
}

static void clear_trial(void *trial)
{
    g_free(((SfTrial *)trial)->workers);
}

static void clear_failure(void *failure)
{
    g_free(((SfFailure *)failure)->message);
}

static void clear_boundary(void *boundary)
{
    g_free(((SfBoundary *)boundary)->kind);
}

static void free_point(void *item)
{
    SfPoint *point = item;
    g_clear_pointer(&point->cpus, g_array_unref);
    g_array_unref(point->trials);
    g_clear_pointer(&point->controls, g_array_unref);
    g_clear_pointer(&point->profiles, g_array_unref);
    sf_insight_free(point->insight);
    g_free(point);
}

static void free_series(void *item)
{
    SfSeries *series = item;
    g_free(series->name);
    json_decref(series->params);
    json_decref(series->achieved);
    g_free(series->version);
    g_free(series->unit);
    g_free(series->placement);
    g_free(series->role);
    g_free(series->no_counters);
    g_ptr_array_unref(series->points);
    g_array_unref(series->failures);
    g_array_unref(series->boundaries);
    sf_analysis_free(series->analysis);
    g_free(series);
}

SfResult *sf_result_new(void)
{
    SfResult *result = g_new(SfResult, 1);
    *result = (SfResult){.series = g_ptr_array_new_with_free_func(free_series),
                         .seed = NAN,
                         .elapsed_s = NAN,
                         .estimated_s = NAN};
    return result;
}

void sf_result_free(SfResult *result)
{
    if (!result)
        return;
    sf_machine_free(result->machine);
    sf_survey_free(result->survey);
    json_decref(result->demo);
    g_ptr_array_unref(result->series);
    sf_comparison_free(result->comparison);
    g_free(result->scalefit_version);
    g_free(result->command);
    g_free(result->started);
    g_free(result->read_as);
    g_free(result);
}

SfSeries *sf_result_add_series(SfResult *result, const char *name)
{
    SfSeries *series = g_new(SfSeries, 1);
    *series = (SfSeries){.name = g_utf8_make_valid(name, -1),
                         .given = SF_GIVEN_PLAINLY,
                         .params = json_object(),
                         .achieved = json_object(),
                         .points = g_ptr_array_new_with_free_func(free_point),
                         .failures = new_array(sizeof(SfFailure), clear_failure),
                         .boundaries = new_array(sizeof(SfBoundary), clear_boundary)};
    g_ptr_array_add(result->series, series);
    return series;
}

bool sf_result_has_points(const SfResult *result)
{
    for (guint i = 0; i < result->series->len; i++)
        if (sf_series_at(result, i)->points->len)
            return true;
    return false;
}

void sf_series_rename(SfSeries *series, const char *name)
{
    g_free(series->name);
    series->name = g_utf8_make_valid(name, -1);
}

/* The index of the first point whose size is at least `n`. */
static guint lower_bound(const SfSeries *series, double n)
{
    guint low = 0;
    guint high = series->points->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (sf_point_at(series, middle)->n < n)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

SfPoint *sf_series_find(const SfSeries *series, double n)
{
    guint index = lower_bound(series, n);
    bool found = index < series->points->len && sf_point_at(series, index)->n == n;
    return found ? sf_point_at(series, index) : NULL;
}

SfPoint *sf_series_point(SfSeries *series, double n)
{
    SfPoint *point = sf_series_find(series, n);
    if (point)
        return point;
    point = g_new(SfPoint, 1);
    *point = (SfPoint){.n = n,
                       .trials = new_array(sizeof(SfTrial), clear_trial),
                       .throughput = SF_UNKNOWN,
                       .speedup = SF_UNKNOWN,
                       .efficiency = SF_UNKNOWN,
                       .serial_fraction = SF_UNKNOWN,
                       .machine_efficiency = SF_UNKNOWN,
                       .net_serial_fraction = SF_UNKNOWN,
                       .imbalance = NAN};
    g_ptr_array_insert(series->points, (int)lower_bound(series, n), point);
    return point;
}

void sf_series_fail(SfSeries *series, double n, const char *message)
{
    SfFailure failure = {n, g_utf8_make_valid(message, -1)};
    g_array_append_val(series->failures, failure);
    const SfPoint *point = sf_series_find(series, n);
    if (point && !point->trials->len)
        g_ptr_array_remove_index(series->points, lower_bound(series, n));
}

const char *sf_boundary_meaning(const char *kind)
{
    static const char *const meanings[][2] = {
        {"l3", "a second L3 group"},
        {"numa", "a second NUMA node"},
        {"package", "a second package"},
        {"core-kind", "another kind of core"},
        {"smt", "SMT siblings"},
        {"further-package", "a further package"},
        {"further-numa", "a further NUMA node"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(meanings); i++)
        if (g_str_equal(meanings[i][0], kind))
            return meanings[i][1];
    return kind;
}

void sf_series_add_boundary(SfSeries *series, int n, const char *kind)
{
    SfBoundary boundary = {n, g_strdup(kind)};
    guint index = series->boundaries->len;
    while (index > 0 && g_array_index(series->boundaries, SfBoundary, index - 1).n > n)
        index--;
    g_array_insert_val(series->boundaries, index, boundary);
}

void sf_point_add_throughput(SfPoint *point, double throughput)
{
    SfTrial trial = SF_BARE_TRIAL;
    trial.operations = throughput;
    g_array_append_val(point->trials, trial);
}

void sf_point_add_control(SfPoint *point, SfTrial trial)
{
    if (!point->controls)
        point->controls = new_array(sizeof(SfTrial), clear_trial);
    g_array_append_val(point->controls, trial);
}

void sf_point_add_profile(SfPoint *point, SfProfile profile)
{
    if (!point->profiles)
        point->profiles = new_array(sizeof(SfProfile), sf_profile_clear);
    g_array_append_val(point->profiles, profile);
}

bool sf_result_has_content(const SfResult *result)
{
    bool only_a_machine = result->machine && result->machine->distortions &&
                          (!result->survey || isnan(result->survey->budget_s));
    return result->comparison || only_a_machine || sf_result_has_points(result);
}
