#include "jobs/survey/stages.h"

#include "bare/clock.h"
#include "jobs/survey/bends.h"
#include "jobs/survey/pairs.h"
#include "process/interrupt.h"

/* Shares of the budget. The last stage has the rest. */
static const double GRID_SHARE = 0.4;
static const double REFINING_SHARE = 0.08;
/* The most that latencies may take: of a survey, and of `scalefit machine`. */
static const double VISITING_SHARE = 0.1;
static const double MACHINE_VISITING_SHARE = 0.6;

enum {
    MOST_REFINEMENTS = 5,
    ENOUGH_BLOCKS = 4,
    USUAL_VISITS = 3000,
    FEWEST_VISITS_EACH = 5,
    MOST_VISITS_EACH = 64,
};

/* What goes with each experiment. */
typedef struct {
    SfPlacement *placement;
    GArray *sizes; /* int: all that it is to have; a sweep drops the points that it did not reach */
    GArray *focus; /* int: those of the stage */
} Track;

typedef struct {
    const SfSweep *whole;
    SfSession *session;
    Track *tracks;
    guint count;
    GRand *dice;
    double start_s;
    int visits;
    double visiting_s;
    bool visit_failed;
    GError *failure; /* the first */
} Survey;

static double elapsed_s(const Survey *survey)
{
    return (survey->whole->now_s ? survey->whole->now_s() : sf_now_s()) - survey->start_s;
}

static bool may_go_on(const Survey *survey)
{
    return !sf_interrupt_signal() && elapsed_s(survey) < survey->whole->budget_s;
}

static SfSeries *series_of(const Survey *survey, guint index)
{
    return sf_series_at(survey->session->result, index);
}

static GError **first_failure(Survey *survey)
{
    return survey->failure ? NULL : &survey->failure;
}

/* Every pair once as soon as may be, and the other visits evenly over the budget. */
static bool visit_is_due(const Survey *survey, const SfLatencies *latencies)
{
    double pairs = latencies->pairs->len;
    double each = CLAMP(USUAL_VISITS / pairs, FEWEST_VISITS_EACH, MOST_VISITS_EACH);
    bool alone = isnan(survey->session->result->survey->budget_s);
    double spent_s = elapsed_s(survey);
    return survey->visits < pairs * (1 + (each - 1) * spent_s / survey->whole->budget_s) &&
           survey->visiting_s <= spent_s * (alone ? MACHINE_VISITING_SHARE : VISITING_SHARE);
}

static void after_round(G_GNUC_UNUSED double stage_s, G_GNUC_UNUSED double left_s, void *context)
{
    Survey *survey = context;
    const SfHost *host = survey->session->host;
    SfLatencies *latencies = host->machine->latencies;
    while (latencies && !survey->visit_failed && may_go_on(survey) &&
           visit_is_due(survey, latencies)) {
        double start_s = elapsed_s(survey);
        survey->visit_failed = !sf_visit_pair(latencies, sf_wake_warmup_s(&host->wake),
                                              survey->dice, first_failure(survey));
        survey->visits++;
        survey->visiting_s += elapsed_s(survey) - start_s;
    }
    const SfSweep *whole = survey->whole;
    double spent_s = elapsed_s(survey);
    if (whole->progress)
        whole->progress(spent_s, fmax(whole->budget_s - spent_s, 0), whole->progress_context);
}

/*
 * Series are compared with each other. One that stopped early would have seen other states of the
 * machine than the rest.
 */
static bool never(G_GNUC_UNUSED const SfExperiment *experiment, G_GNUC_UNUSED void *context)
{
    return false;
}

static void run_stage(Survey *survey, double length_s)
{
    SfSweep sweep = {.seed = g_rand_int(survey->dice),
                     .budget_s = fmin(length_s, survey->whole->budget_s - elapsed_s(survey)),
                     .budget_is_firm = true,
                     .budget_is_hard = true,
                     .is_settled = never,
                     .progress = after_round,
                     .progress_context = survey,
                     .now_s = survey->whole->now_s};
    if (survey->count)
        sf_sweep(&sweep, sf_experiment_at(survey->session, 0), survey->count,
                 first_failure(survey));
    for (guint i = 0; i < survey->count; i++)
        g_array_set_size(survey->tracks[i].focus, 0);
}

/* A size that failed is not tried again. */
static void focus_on(Survey *survey, guint index, int n)
{
    SfSeries *series = series_of(survey, index);
    for (guint i = 0; i < series->failures->len; i++)
        if (g_array_index(series->failures, SfFailure, i).n == n)
            return;
    sf_session_add_size(survey->session, survey->tracks[index].placement, series, n);
    g_array_append_val(survey->tracks[index].focus, n);
}

/* Counting those of earlier sittings. */
static int blocks_lacking(const Survey *survey, guint index)
{
    return MAX(ENOUGH_BLOCKS - sf_experiment_at(survey->session, index)->next_block, 0);
}

/*
 * Takes every size of every series, unless `affordable` blocks are too few to give them all enough.
 * Then it takes the first that lack some: better a few answers than none.
 */
static void focus_on_all(Survey *survey, double affordable)
{
    double needed = 0;
    for (guint i = 0; i < survey->count; i++)
        needed += blocks_lacking(survey, i);
    bool short_of_time = needed > affordable;
    for (guint i = 0; i < survey->count && affordable >= 0; i++) {
        if (short_of_time && !blocks_lacking(survey, i))
            continue;
        affordable -= blocks_lacking(survey, i);
        for (guint size = 0; size < survey->tracks[i].sizes->len; size++)
            focus_on(survey, i, g_array_index(survey->tracks[i].sizes, int, size));
    }
}

/* With the baseline, which speed-ups are paired with, and the neighbours that it is judged by. */
static void add_size(Survey *survey, guint index, int n)
{
    const SfSeries *series = series_of(survey, index);
    g_array_append_val(survey->tracks[index].sizes, n);
    focus_on(survey, index, n);
    for (guint i = 0; i < series->points->len; i++) {
        bool below = i + 1 < series->points->len && sf_point_at(series, i + 1)->n == n;
        if (i == 0 || below || sf_point_at(series, i - 1)->n == n)
            focus_on(survey, index, (int)sf_point_at(series, i)->n);
    }
}

static bool are_rivals(const SfSeries *a, const SfSeries *b)
{
    return g_str_equal(a->role, b->role) && g_str_equal(a->placement, b->placement);
}

/* Rivals, such as the locks, get the same sizes at the same time. Returns whether any did. */
static bool focus_on_bends(Survey *survey)
{
    bool any = false;
    g_autofree bool *seen = g_new0(bool, survey->count + 1);
    for (guint first = 0; first < survey->count; first++) {
        g_autoptr(GPtrArray) rivals = g_ptr_array_new();
        for (guint i = first; i < survey->count; i++) {
            if (!seen[i] && are_rivals(series_of(survey, first), series_of(survey, i))) {
                g_ptr_array_add(rivals, series_of(survey, i));
                seen[i] = true;
            }
        }
        g_autoptr(GArray) sizes = sf_sizes_at_bends((SfSeries **)rivals->pdata, rivals->len);
        any |= sizes->len > 0;
        for (guint i = first; i < survey->count; i++)
            for (guint size = 0;
                 size < sizes->len && g_ptr_array_find(rivals, series_of(survey, i), NULL); size++)
                add_size(survey, i, g_array_index(sizes, int, size));
    }
    return any;
}

static void begin_tracks(Survey *survey)
{
    survey->tracks = g_new(Track, survey->count);
    for (guint i = 0; i < survey->count; i++) {
        const SfSeries *series = series_of(survey, i);
        Track *track = &survey->tracks[i];
        *track =
            (Track){sf_placement_new(survey->session->host->topology, series->placement, NULL),
                    g_array_new(FALSE, FALSE, sizeof(int)), g_array_new(FALSE, FALSE, sizeof(int))};
        for (guint point = 0; point < series->points->len; point++) {
            int n = (int)sf_point_at(series, point)->n;
            g_array_append_val(track->sizes, n);
        }
        sf_experiment_at(survey->session, i)->focus = track->focus;
    }
}

static void end_tracks(Survey *survey)
{
    for (guint i = 0; i < survey->count; i++) {
        sf_experiment_at(survey->session, i)->focus = NULL;
        sf_placement_free(survey->tracks[i].placement);
        g_array_unref(survey->tracks[i].sizes);
        g_array_unref(survey->tracks[i].focus);
    }
    g_free(survey->tracks);
}

static void run_stages(Survey *survey)
{
    double budget_s = survey->whole->budget_s;
    focus_on_all(survey, INFINITY);
    run_stage(survey, GRID_SHARE * budget_s);
    double blocks = 0;
    guint sound = 0;
    for (guint i = 0; i < survey->count; i++) {
        blocks += sf_experiment_at(survey->session, i)->blocks;
        sound += !blocks_lacking(survey, i);
    }
    double blocks_per_s = blocks / elapsed_s(survey);

    /* Otherwise time is short, and better spent on the sizes that there are. */
    int refinements = 2 * sound > survey->count ? MOST_REFINEMENTS : 0;
    for (int i = 0; i < refinements && may_go_on(survey) && focus_on_bends(survey); i++)
        run_stage(survey, REFINING_SHARE * budget_s);
    focus_on_all(survey, blocks_per_s * (budget_s - elapsed_s(survey)));
    run_stage(survey, budget_s);
}

bool sf_survey_measure(const SfSweep *sweep, SfSession *session, GError **error)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(sweep->seed);
    Survey survey = {
        .whole = sweep, .session = session, .count = session->experiments->len, .dice = dice};
    survey.start_s = elapsed_s(&survey);
    begin_tracks(&survey);
    run_stages(&survey);
    end_tracks(&survey);
    if (!survey.failure)
        return true;
    g_propagate_error(error, survey.failure);
    return false;
}
