#include "cli/demo/lecture.h"

#include "bare/clock.h"
#include "cli/measure.h"
#include "cli/terminal.h"
#include "lesson/peak.h"
#include "lesson/show.h"
#include "measure/precision.h"
#include "model/analyse.h"
#include "process/interrupt.h"

static const double USUAL_BUDGET_S = 10;
static const double USUAL_PRECISION = 0.01;

enum {
    MOST_SLEEPERS = 512
};

/* The experiments of one sweep, among the session's. */
typedef struct {
    guint first;
    guint count;
    double precision;
} Stage;

bool sf_lesson_read_sweep(const SfLessonFile *file, SfSweep *sweep, double *precision,
                          GError **error)
{
    const SfArgs *args = file->workloads->args;
    *precision = USUAL_PRECISION;
    bool sound = sf_read_sweep(args, USUAL_BUDGET_S, sweep, error) &&
                 sf_arg_fraction(args, "precision", precision, error);
    sweep->budget_is_firm = sweep->budget_is_hard = true;
    return sound;
}

void sf_lecture_say(const SfLecture *lecture, char *text)
{
    if (lecture->spoken)
        sf_print(text);
    sf_flush_output();
    g_free(text);
}

static bool is_settled(const SfExperiment *experiment, void *stage)
{
    return sf_is_precise(experiment, &((Stage *)stage)->precision);
}

static bool sweep_stage(const SfSweep *sweep, SfSession *session, GError **error)
{
    const Stage *stage = sweep->settled_context;
    return sf_sweep(sweep, sf_experiment_at(session, stage->first), stage->count, error);
}

/* Keeps the first failure. */
static void measure(const SfLecture *lecture, const SfLessonFile *file, SfSweep sweep, Stage stage,
                    GError **failure)
{
    sweep.is_settled = is_settled;
    sweep.settled_context = &stage;
    sf_measure_by(sweep_stage, lecture->session, file->workloads->args, &sweep, lecture->store,
                  *failure ? NULL : failure);
    for (guint i = 0; i < stage.count; i++)
        sf_series_analyse(sf_series_at(lecture->session->result, stage.first + i), NULL);
}

/* Says where the peak should be, and only then measures round it. */
static void check_peak(const SfLecture *lecture, const SfLessonFile *file, SfClaim *claim,
                       SfSweep sweep, Stage stage, GError **failure)
{
    SfSession *session = lecture->session;
    SfSeries *series = claim->series;
    if (series->points->len < 2 || series->failures->len || sf_interrupt_signal())
        return;
    guint index = 0;
    g_ptr_array_find(file->lesson->series, series, &index);
    g_autoptr(SfPlacement) placement = sf_placement_new(
        session->host->topology, sf_arg(file->workloads->entries->pdata[index], "placement"), NULL);
    g_autoptr(GArray) sizes = sf_claim_forecast_peak(
        claim, series->timed_waits ? MOST_SLEEPERS : sf_session_capacity(session, placement));
    sf_lecture_say(lecture, sf_text_lesson_forecast(file->lesson, claim, sf_stream_style(stdout)));
    if (!sizes->len)
        return;
    for (guint i = 0; i < sizes->len; i++)
        sf_session_add_size(session, placement, series, g_array_index(sizes, int, i));
    stage.first += index;
    stage.count = 1;
    sf_experiment_at(session, stage.first)->focus = sizes;
    measure(lecture, file, sweep, stage, failure);
    sf_experiment_at(session, stage.first)->focus = NULL;
}

bool sf_lecture_give(const SfLecture *lecture, const SfLessonFile *file, GError **error)
{
    SfLesson *lesson = file->lesson;
    SfSweep sweep;
    Stage stage = {.first = file->first, .count = lesson->series->len};
    if (!sf_lesson_read_sweep(file, &sweep, &stage.precision, error))
        return false;
    if (!isnan(lecture->session->result->seed) && !sf_arg(file->workloads->args, "seed"))
        sweep.seed = (uint32_t)lecture->session->result->seed;
    int stages = 1;
    for (guint i = 0; i < lesson->claims->len; i++)
        stages += sf_claim_at(lesson, i)->kind == SF_CLAIM_PEAK;
    sweep.budget_s /= stages;

    sf_lecture_say(lecture, sf_text_lesson_opening(lesson, sf_stream_style(stdout)));
    double start_s = sf_now_s();
    GError *failure = NULL;
    measure(lecture, file, sweep, stage, &failure);
    for (guint i = 0; i < lesson->claims->len; i++)
        if (sf_claim_at(lesson, i)->kind == SF_CLAIM_PEAK)
            check_peak(lecture, file, sf_claim_at(lesson, i), sweep, stage, &failure);
    lesson->elapsed_s = round((sf_now_s() - start_s) * 1000) / 1000;
    sf_lesson_judge(lesson);
    if (failure)
        g_propagate_error(error, failure);
    return !failure;
}
