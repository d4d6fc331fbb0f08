#include "model/analyse.h"

#include "model/evidence.h"
#include "model/forecast.h"
#include "model/insight.h"
#include "model/summary.h"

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

static void study_curve(SfEvidence *evidence, SfLoss loss, SfFit *fit)
{
    evidence->shape = sf_shape_of(evidence->curve);
    /* The USL and Amdahl's law are about fixed work. */
    if (!evidence->series->weak)
        evidence->quality = sf_fit_curve(evidence->curve, &evidence->shape, loss, fit);
    /* The top of a peak is level too. */
    if (fit->model == SF_MODEL_USL && fit->beta.low > 0)
        evidence->shape.plateau = NULL;
}

void sf_series_analyse(SfSeries *series, const SfAnalysisOptions *options)
{
    sf_series_summarise(series);
    sf_analysis_free(series->analysis);
    SfAnalysis *analysis = series->analysis = sf_analysis_new();
    analysis->best_n = best_size(series);

    g_auto(SfCurve) curve = sf_curve_of(series);
    SfEvidence evidence = {.series = series, .curve = &curve};
    if (curve.count > 0 && curve.paired) {
        sf_find_states(series, curve.samples[0].point, analysis->states);
        evidence.contrast = sf_contrast_states(series, analysis->states);
    }
    if (curve.count > 0 && !curve.tainted) {
        study_curve(&evidence, options ? options->loss : SF_LOSS_RELATIVE, &analysis->fit);
        analysis->forecast = sf_forecast_new(&curve);
        sf_report_scaling(&evidence, analysis);
    }
    sf_series_inspect(series);
    sf_report_conditions(&evidence, analysis);
    analysis->conclusion = sf_conclude(&evidence, analysis);
}

void sf_result_analyse(SfResult *result, const SfAnalysisOptions *options)
{
    for (guint i = 0; i < result->series->len; i++)
        sf_series_analyse(sf_series_at(result, i), options);
}
