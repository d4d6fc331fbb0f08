#include "model/analyse.h"

#include "model/forecast.h"
#include "model/gustafson.h"
#include "model/insight.h"
#include "model/regimes.h"
#include "model/sizing.h"
#include "model/steps.h"
#include "model/summary.h"
#include "model/survey.h"

enum {
    SERIES_PER_THREAD = 250,
    MOST_THREADS = 8
};

/* Throughput within this share of the best is as good as the best. */
static const double SATURATED = 0.95;
/* Sizes must go this factor past such a size to show that more workers give nothing. */
static const double SATURATION_SPAN = 1.25;

static double best_size(const SfSeries *series)
{
    double best_n = NAN;
    double best_speedup = 0;
    for (guint i = 0; i < series->points->len; i++) {
        const SfPoint *point = sf_point_at(series, i);
        if (point->speedup.value > best_speedup) {
            best_speedup = point->speedup.value;
            best_n = point->n;
        }
    }
    return best_n;
}

static double saturation_size(const SfCurve *curve, const SfShape *shape)
{
    const SfSample *sample = curve->samples;
    while (sample->speedup < SATURATED * shape->best->speedup)
        sample++;
    bool shown = shape->retrograde || sf_curve_last(curve)->n >= SATURATION_SPAN * sample->n;
    return shown ? sample->n : NAN;
}

/* A failure at the last size counts, though trials from before it may still stand. So does doing no
 * work. */
static double capacity_size(const SfSeries *series, const SfCurve *curve)
{
    double n = NAN;
    for (guint i = 0; curve->count > 0 && i < series->failures->len; i++) {
        double failed_n = g_array_index(series->failures, SfFailure, i).n;
        if (failed_n >= sf_curve_last(curve)->n)
            n = fmin(n, failed_n);
    }
    for (guint i = 0; curve->count > 0 && i < series->points->len; i++) {
        const SfPoint *point = sf_point_at(series, i);
        if (point->n > sf_curve_last(curve)->n && point->throughput.value == 0 &&
            !point->oversubscribed)
            n = fmin(n, point->n);
    }
    return n;
}

static void study_curve(SfEvidence *evidence, SfLoss loss, SfAnalysis *analysis)
{
    const SfCurve *curve = evidence->curve;
    SfShape *shape = &evidence->shape;
    SfFit *fit = &analysis->fit;
    SfNoise noise = sf_noise_of(curve);
    *shape = sf_shape_of(&noise);
    sf_find_steps(evidence->series, &noise, false, analysis->steps);
    shape->stepped = analysis->steps->len > 0;

    /* The USL and Amdahl's law are about fixed work. */
    evidence->quality =
        curve->weak ? sf_fit_gustafson(curve, shape, fit) : sf_fit_curve(curve, shape, loss, fit);
    shape->plateau = evidence->quality.plateau;
    /* What a law that fits accounts for is no step. */
    g_array_set_size(analysis->steps, 0);
    if (evidence->quality.poor) {
        sf_find_steps(evidence->series, &noise, true, analysis->steps);
        sf_find_regimes(evidence, loss, analysis->regimes);
    }
    analysis->plateau_n = shape->plateau ? shape->plateau->n : NAN;
    analysis->saturation_n = saturation_size(curve, shape);
    analysis->forecast = sf_forecast_new(evidence, fit);
}

void sf_series_analyse(SfSeries *series, const SfAnalysisOptions *options)
{
    static const SfAnalysisOptions defaults = {.loss = SF_LOSS_RELATIVE};
    options = options ? options : &defaults;
    sf_series_summarise(series);
    sf_analysis_free(series->analysis);
    SfAnalysis *analysis = series->analysis = sf_analysis_new();
    analysis->best_n = best_size(series);

    g_auto(SfCurve) curve = sf_curve_of(series);
    SfEvidence evidence = {.series = series, .curve = &curve, .steps = analysis->steps};
    analysis->capacity_n = capacity_size(series, &curve);
    if (curve.count > 0 && curve.paired) {
        sf_find_states(series, curve.samples[0].point, analysis->states);
        evidence.contrast = sf_contrast_states(series, analysis->states);
    }
    bool sound = curve.count > 0 && !curve.tainted;
    if (sound)
        study_curve(&evidence, options->loss, analysis);
    sf_answer_sizing(&evidence, options, analysis);
    if (sound) {
        sf_choose_next_size(&evidence, analysis);
        sf_report_scaling(&evidence, analysis);
    }
    sf_series_inspect(series);
    sf_report_conditions(&evidence, analysis);
    analysis->conclusion = sf_conclude(&evidence, analysis);
}

typedef struct {
    SfResult *result;
    const SfAnalysisOptions *options;
    int next; /* the first series that no thread has taken */
} Batch;

static void *analyse_batch(void *shared)
{
    Batch *batch = shared;
    for (guint i; (i = (guint)g_atomic_int_add(&batch->next, 1)) < batch->result->series->len;)
        sf_series_analyse(sf_series_at(batch->result, i), batch->options);
    return NULL;
}

void sf_result_analyse(SfResult *result, const SfAnalysisOptions *options)
{
    Batch batch = {result, options, 0};
    guint wanted = MIN(result->series->len / SERIES_PER_THREAD, MOST_THREADS);
    GThread *helpers[MOST_THREADS];
    guint count = 0;
    /* If a thread cannot be had, those that exist do its share. */
    while (count + 1 < wanted && count + 1 < g_get_num_processors() &&
           (helpers[count] = g_thread_try_new("analyse", analyse_batch, &batch, NULL)))
        count++;
    analyse_batch(&batch);
    while (count > 0)
        g_thread_join(helpers[--count]);
    sf_summarise_survey(result);
}
