#include "cli/demo/lecture.h"
#include "cli/measure.h"
#include "cli/output.h"
#include "cli/present.h"
#include "cli/terminal.h"
#include "data/json.h"
#include "data/masking.h"
#include "data/result_json.h"
#include "lesson/show.h"
#include "process/interrupt.h"
#include "report/grid.h"
#include "report/text.h"

static const SfOption own_options[] = {
    {"html", "FILE", "Write the handout; - is standard output", 0},
    {"print", NULL, "Print the lesson's file, to copy and change, and measure nothing", 0},
    {"budget", "DURATION", "The most time to spend on each lesson (default 10s)", 0},
    {"precision", "FRACTION", "Stop once every speed-up is known this well (default 1%)", 0},
    {0},
};

static SfLessonFile *file_at(const GPtrArray *files, guint index)
{
    return g_ptr_array_index(files, index);
}

static void list_as_json(const GPtrArray *files)
{
    json_t *lessons = json_array();
    g_autoptr(json_t) document = json_pack("{s:o}", "lessons", lessons);
    for (guint i = 0; i < files->len; i++) {
        const SfLesson *lesson = file_at(files, i)->lesson;
        json_array_append_new(lessons, json_pack("{s:s, s:s, s:s}", "name", lesson->name, "title",
                                                 lesson->title, "question", lesson->question));
    }
    sf_print_json(document);
}

static void list_as_text(const GPtrArray *files)
{
    static const SfColumn columns[] = {{"lesson", SF_COLUMN_TEXT, 0}, {"about", SF_COLUMN_TEXT, 0}};
    g_autoptr(SfGrid) grid = sf_grid_new(columns, G_N_ELEMENTS(columns));
    for (guint i = 0; i < files->len; i++) {
        sf_grid_add(grid, SF_INK_STRONG, file_at(files, i)->lesson->name);
        sf_grid_add(grid, SF_INK_PLAIN, file_at(files, i)->lesson->title);
    }
    g_autoptr(GString) out = g_string_new(NULL);
    sf_append_grid(out, sf_stream_style(stdout), 0, grid);
    g_string_append(out, "\nRun one:         scalefit demo LESSON\n"
                         "Run all:         scalefit demo all --html handout.html\n"
                         "Write your own:  scalefit demo LESSON --print > mine.json\n"
                         "                 scalefit demo mine.json\n");
    sf_print(out->str);
}

/* Finds every fault of the lessons before the first is given. */
static bool add_lessons(SfSession *session, const GPtrArray *files, double *budget_s,
                        GError **error)
{
    for (guint i = 0; i < files->len; i++) {
        SfSweep sweep;
        double precision = 0;
        if (!sf_lesson_read_sweep(file_at(files, i), &sweep, &precision, error) ||
            !sf_lesson_file_add(file_at(files, i), session, error))
            return false;
        *budget_s += sweep.budget_s;
    }
    return true;
}

/* Returns the lessons that were begun. The result keeps only their series, and their outcomes. */
static GPtrArray *give_lessons(const SfLecture *lecture, const GPtrArray *files, GError **failure)
{
    SfResult *result = lecture->session->result;
    GPtrArray *given = g_ptr_array_new();
    json_t *outcomes = json_array();
    result->demo = json_pack("{s:o}", "lessons", outcomes);
    sf_lecture_say(lecture, sf_text_machine(result->machine, sf_stream_style(stdout)));
    do {
        const SfLessonFile *file = file_at(files, given->len);
        sf_lecture_give(lecture, file, *failure ? NULL : failure);
        g_ptr_array_add(given, file->lesson);
        json_array_append_new(outcomes, sf_lesson_json(file->lesson, result));
        if (given->len < files->len && !sf_interrupt_signal())
            sf_lecture_say(lecture, sf_text_lesson_closing(file->lesson, sf_stream_style(stdout)));
    } while (given->len < files->len && !sf_interrupt_signal() && !sf_flush_output());
    if (given->len < files->len) {
        g_array_set_size(lecture->session->experiments, file_at(files, given->len)->first);
        g_ptr_array_set_size(result->series, (int)file_at(files, given->len)->first);
    }
    return given;
}

/* The files come before the last text, since a slow reader can hold that up. */
static bool deliver(const SfLecture *lecture, const GPtrArray *given, bool finished,
                    const SfArgs *args, GError **error)
{
    SfResult *result = lecture->session->result;
    sf_result_mask_secrets(result);
    const char *html = sf_arg(args, "html");
    bool printed = g_strcmp0(html, "-") == 0;
    g_autofree char *document = sf_result_to_text(result);
    g_autofree char *handout = html ? sf_lesson_handout(given, result) : NULL;
    bool sound = true;
    if (sf_result_has_points(result)) {
        sound = sf_store_save(lecture->store, document, finished, error);
        if (html && !printed)
            sound &= (finished ? sf_output_write : sf_output_write_unfinished)(
                html, SF_KIND_HTML, handout, sound ? error : NULL);
    }
    if (!lecture->spoken)
        sf_print(printed ? handout : document);
    else if (given->len)
        sf_print_and_free(
            sf_text_lesson_closing(given->pdata[given->len - 1], sf_stream_style(stdout)));
    return sound;
}

static bool teach(const SfArgs *args, const GPtrArray *files, GError **error)
{
    double budget_s = 0;
    g_autoptr(SfSession) session = sf_open_session(args, error);
    if (!session || !add_lessons(session, files, &budget_s, error))
        return false;
    if (session->planning) {
        sf_print_plan(session, args, budget_s);
        return true;
    }
    g_autoptr(SfStore) store =
        sf_check_present(args, error) ? sf_store_open(args, "demo", error) : NULL;
    if (!store)
        return false;
    SfLecture lecture = {session, store,
                         !sf_flag(args, "json") && g_strcmp0(sf_arg(args, "html"), "-") != 0};
    g_autoptr(GError) failure = NULL;
    g_autoptr(GPtrArray) given = give_lessons(&lecture, files, &failure);
    bool finished = !session->result->interrupted;
    if (!deliver(&lecture, given, finished, args, error))
        return false;
    if (!failure && !sf_result_has_points(session->result) && !sf_interrupt_signal())
        return sf_fail(error,
                       "the time ran out before anything was measured; give a longer --budget");
    return !failure || sf_fail_as(error, failure->code, "%s", failure->message);
}

static bool print_file(const GPtrArray *files, GError **error)
{
    if (files->len != 1)
        return sf_fail(error, "--print needs one lesson; 'scalefit demo' lists them");
    sf_print(g_bytes_get_data(file_at(files, 0)->text, NULL));
    return true;
}

static bool list(const SfArgs *args, const GPtrArray *files, GError **error)
{
    if (sf_arg(args, "html") || sf_arg(args, "output") || sf_flag(args, "plan"))
        return sf_fail(error, "name a lesson, or 'all'; 'scalefit demo' lists them");
    (sf_flag(args, "json") ? list_as_json : list_as_text)(files);
    return true;
}

static SfExit run(const SfArgs *args, GError **error)
{
    g_autoptr(GPtrArray) files = sf_lesson_files_load(args, error);
    if (!files)
        return SF_EXIT_INPUT;
    bool sound = sf_flag(args, "print") ? print_file(files, error)
                                        : (args->operands->len ? teach : list)(args, files, error);
    return sound ? SF_EXIT_SUCCESS : SF_EXIT_INPUT;
}

const SfCommand sf_demo_command = {
    .name = "demo",
    .usage = "[LESSON|FILE.json|all]... [OPTION...]",
    .summary = "Give short lessons that predict, measure live and try a remedy",
    .description =
        "A lesson asks a question, states a prediction, measures, says whether the machine agreed, "
        "and tries a remedy. Where it needs more workers than a laptop has cores it uses timed "
        "waits, and says so. Without a lesson, lists them.\n"
        "A lesson is a JSON file that you can copy with --print and change.",
    .examples = "scalefit demo amdahl\n"
                "scalefit demo all --html handout.html\n"
                "scalefit demo false-sharing --print > mine.json",
    .options = {own_options, sf_seed_options, sf_plan_options, sf_output_options,
                sf_common_options},
    .run = run,
};
