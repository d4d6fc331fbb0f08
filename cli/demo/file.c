#include "cli/demo/file.h"

#include "base/files.h"
#include "base/names.h"
#include "cli/demo/claims.h"
#include "cli/settings.h"
#include "data/json.h"
#include "lesson/sizes.h"

#include <string.h>

enum {
    MOST_LESSON_BYTES = 1 << 20,
    MOST_ENTRIES = 32,
};

static const SfOption lesson_keys[] = {
    {"title", "TEXT", "Its heading", 0},
    {"question", "TEXT", "What it asks", 0},
    {"reasoning", "TEXT", "What leads to the predictions", 0},
    {"explanation", "TEXT", "Why it comes out so", 0},
    {"remedy", "TEXT", "What to do about it", 0},
    {.name = "workloads"},
    {.name = "predictions"},
    {0},
};

static const SfOption *const file_keys[] = {lesson_keys,      sf_setting_options, sf_weak_options,
                                            sf_sweep_options, sf_seed_options,    NULL};
static const SfConfigForm workloads_form = {
    file_keys, "workloads",
    (const SfOption *const[]){sf_workload_keys, sf_setting_options, sf_weak_options, NULL}};
static const SfConfigForm predictions_form = {file_keys, "predictions",
                                              (const SfOption *const[]){sf_claim_keys, NULL}};

static void free_file(void *item)
{
    SfLessonFile *file = item;
    g_free(file->origin);
    g_bytes_unref(file->text);
    g_clear_pointer(&file->workloads, sf_config_free);
    g_clear_pointer(&file->predictions, sf_config_free);
    sf_lesson_free(file->lesson);
    g_free(file);
}

static bool read_texts(const SfLessonFile *file, GError **error)
{
    const SfArgs *args = file->workloads->args;
    SfLesson *lesson = file->lesson;
    lesson->title = g_strdup(sf_arg(args, "title"));
    lesson->question = g_strdup(sf_arg(args, "question"));
    lesson->reasoning = g_strdup(sf_arg(args, "reasoning"));
    lesson->explanation = g_strdup(sf_arg(args, "explanation"));
    lesson->remedy = g_strdup(sf_arg(args, "remedy"));
    if (!lesson->title || !lesson->question)
        return sf_fail(error, "%s: a lesson needs a \"title\" and a \"question\"", file->origin);
    guint workloads = file->workloads->entries->len;
    guint predictions = file->predictions->entries->len;
    return (MIN(workloads, predictions) > 0 && MAX(workloads, predictions) <= MOST_ENTRIES) ||
           sf_fail(error,
                   "%s: a lesson needs from 1 to %d each of \"workloads\" and \"predictions\"",
                   file->origin, MOST_ENTRIES);
}

/* Takes `text`. */
static bool add_file(GPtrArray *files, const SfArgs *args, const char *origin, GBytes *text,
                     GError **error)
{
    SfLessonFile *file = g_new(SfLessonFile, 1);
    *file = (SfLessonFile){.origin = g_strdup(origin), .text = text, .lesson = sf_lesson_new()};
    g_ptr_array_add(files, file);
    file->lesson->name = g_strdup(origin);
    g_autoptr(json_t) document =
        sf_json_parse(g_bytes_get_data(text, NULL), g_bytes_get_size(text), origin, error);
    if (document)
        file->workloads = sf_config_new(args, &workloads_form, document, origin, error);
    if (!file->workloads)
        return false;
    file->predictions = sf_config_new(args, &predictions_form, document, origin, error);
    return file->predictions && read_texts(file, error);
}

/* The names of the built-in lessons, then "all". */
static GStrv built_in_names(void)
{
    GPtrArray *names = g_ptr_array_new();
    for (const SfEmbedded *file = sf_lesson_files; file->name; file++) {
        const char *name = file->name + strspn(file->name, G_CSET_DIGITS "-");
        g_ptr_array_add(names, g_strndup(name, strcspn(name, ".")));
    }
    g_ptr_array_add(names, g_strdup("all"));
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}

static bool add_operand(GPtrArray *files, const SfArgs *args, const char *operand, GError **error)
{
    g_auto(GStrv) names = built_in_names();
    bool built_in = g_strv_contains((const char *const *)names, operand);
    if (!built_in && (strpbrk(operand, "./") || g_str_equal(operand, "-") ||
                      g_file_test(operand, G_FILE_TEST_IS_REGULAR))) {
        GBytes *text = sf_read_input(operand, MOST_LESSON_BYTES, error);
        return text && add_file(files, args, operand, text, error);
    }
    int index = sf_name_index("lesson", operand, (const char *const *)names, error);
    bool sound = index >= 0;
    for (int i = 0; sound && sf_lesson_files[i].name; i++) {
        const char *text = sf_lesson_files[i].text;
        if (i == index || !sf_lesson_files[index].name)
            sound = add_file(files, args, names[i], g_bytes_new_static(text, strlen(text)), error);
    }
    return sound;
}

GPtrArray *sf_lesson_files_load(const SfArgs *args, GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(free_file);
    bool sound = args->operands->len || add_operand(files, args, "all", error);
    for (guint i = 0; sound && i < args->operands->len; i++)
        sound = add_operand(files, args, sf_operand(args, i), error);
    return sound ? g_steal_pointer(&files) : NULL;
}

/* The laws are about equal workers, so by default the sizes stop before SMT and slower cores. */
static int equal_cores(const SfSession *session, const SfPlacement *placement)
{
    int most = sf_session_capacity(session, placement);
    for (guint i = 0; i < placement->boundaries->len; i++) {
        const SfBoundary *boundary = &g_array_index(placement->boundaries, SfBoundary, i);
        if (g_str_equal(boundary->kind, "smt") ||
            (g_str_equal(boundary->kind, "core-kind") && boundary->n > 1))
            most = MIN(most, boundary->n);
    }
    return most;
}

/* One file serves every machine: sizes that this one cannot run are left out. */
static bool fit_sizes(const SfSession *session, SfSeries *series, const SfSettings *settings,
                      GError **error)
{
    g_autoptr(SfPlacement) placement =
        sf_placement_new(session->host->topology, settings->placement, error);
    if (!placement)
        return false;
    if (settings->threads && series->points->len < 2 && !strstr(settings->threads, "max"))
        return sf_fail(error, "\"threads\" needs two sizes or more");
    if (series->timed_waits)
        return true;
    int most = settings->placement ? sf_session_capacity(session, placement)
                                   : equal_cores(session, placement);
    if (!settings->threads) {
        g_ptr_array_set_size(series->points, 0);
        for (int n = 1; n < 2 * most; n *= 2)
            sf_session_add_size(session, placement, series, MIN(n, most));
    }
    while (!settings->oversubscribe && series->points->len && sf_largest_point(series)->n > most)
        g_ptr_array_remove_index(series->points, series->points->len - 1);
    if (!series->points->len)
        sf_session_add_size(session, placement, series, 1);
    double last_n = sf_largest_point(series)->n;
    for (guint i = series->boundaries->len; i-- > 0;)
        if (g_array_index(series->boundaries, SfBoundary, i).n >= last_n)
            g_array_remove_index(series->boundaries, i);
    return true;
}

static bool add_workload(const SfLessonFile *file, SfSession *session, const SfArgs *entry,
                         GError **error)
{
    SfSettings settings;
    if (!sf_read_settings(entry, &settings, error))
        return false;
    SfSettings any_size = settings;
    any_size.oversubscribe = true;
    if (!sf_add_entry(session, entry, file->origin, &any_size, error))
        return false;
    const char *typed = sf_arg(entry, "workload");
    const char *name = sf_arg(entry, "name") ? sf_arg(entry, "name") : typed;
    SfLesson *lesson = file->lesson;
    for (guint i = 0; i < lesson->series->len; i++)
        if (g_str_equal(((const SfSeries *)lesson->series->pdata[i])->name, name))
            return sf_fail(error, "“%s” names two series; give each its own \"name\"", name);
    SfSeries *series = sf_series_at(session->result, session->result->series->len - 1);
    sf_series_rename(series, name);
    g_ptr_array_add(lesson->series, series);
    g_ptr_array_add(lesson->specs, g_strdup(typed));
    return fit_sizes(session, series, &settings, error);
}

bool sf_lesson_file_add(SfLessonFile *file, SfSession *session, GError **error)
{
    file->first = session->experiments->len;
    for (guint i = 0; i < file->workloads->entries->len; i++) {
        if (!add_workload(file, session, file->workloads->entries->pdata[i], error))
            return sf_blame_entry(file->origin, "workloads", i, error);
    }
    for (guint i = 0; i < file->predictions->entries->len; i++) {
        if (!sf_read_claim(file->predictions->entries->pdata[i], file->lesson, error))
            return sf_blame_entry(file->origin, "predictions", i, error);
    }
    sf_lesson_expect(file->lesson);
    return true;
}
