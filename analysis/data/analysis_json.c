#include "data/result_parts.h"

static void put_lack_of_fit(SfJsonWriter *writer, const SfLackOfFit *lack)
{
    if (!lack->test) {
        sf_json_put_null(writer, "lack_of_fit");
        return;
    }
    sf_json_begin_object(writer, "lack_of_fit", SF_JSON_INLINE);
    sf_json_put_bool(writer, "poor", lack->poor);
    sf_json_put_string(writer, "test", lack->test);
    sf_json_put_number(writer, "p_value", lack->p_value);
    sf_json_put_number(writer, "scatter", lack->scatter);
    sf_json_put_number(writer, "worst", lack->worst);
    sf_json_put_number(writer, "worst_n", lack->worst_n);
    sf_json_end_object(writer);
}

static void put_fit(SfJsonWriter *writer, const SfFit *fit)
{
    sf_json_begin_object(writer, "fit", SF_JSON_LINES);
    /* "model" names laws of fixed work only, so that no script mixes the two kinds. */
    sf_json_put_string(writer, "model",
                       fit->model == SF_MODEL_GUSTAFSON ? NULL : sf_model_name(fit->model));
    sf_json_put_estimate(writer, "alpha", fit->alpha);
    sf_json_put_estimate(writer, "beta", fit->beta);
    sf_json_put_estimate(writer, "gamma", fit->gamma);
    sf_json_put_estimate(writer, "peak_n", fit->peak_n);
    sf_json_put_estimate(writer, "ceiling", fit->ceiling);
    sf_json_put_estimate(writer, "amdahl_serial", fit->amdahl_serial);
    sf_json_put_estimate(writer, "amdahl_gamma", fit->amdahl_gamma);
    sf_json_put_estimate(writer, "serial_seconds", fit->serial_s);
    sf_json_put_estimate(writer, "parallel_seconds", fit->parallel_s);
    sf_json_put_estimate(writer, "gustafson_serial", fit->gustafson_serial);
    put_lack_of_fit(writer, &fit->lack_of_fit);
    sf_json_end_object(writer);
}

static void put_steps(SfJsonWriter *writer, const GArray *steps)
{
    sf_json_begin_array(writer, "steps", SF_JSON_LINES);
    for (guint i = 0; i < steps->len; i++) {
        const SfStep *step = &g_array_index(steps, SfStep, i);
        sf_json_begin_object(writer, NULL, SF_JSON_INLINE);
        sf_json_put_number(writer, "from_n", step->from_n);
        sf_json_put_number(writer, "to_n", step->to_n);
        sf_json_put_number(writer, "change", step->change);
        sf_json_put_bool(writer, "cliff", step->cliff);
        sf_json_put_string(writer, "boundary", step->boundary);
        sf_json_end_object(writer);
    }
    sf_json_end_array(writer);
}

static void put_regimes(SfJsonWriter *writer, const GArray *regimes)
{
    sf_json_begin_array(writer, "regimes", SF_JSON_LINES);
    for (guint i = 0; i < regimes->len; i++) {
        const SfRegime *regime = &g_array_index(regimes, SfRegime, i);
        sf_json_begin_object(writer, NULL, SF_JSON_LINES);
        sf_json_put_number(writer, "from_n", regime->from_n);
        sf_json_put_number(writer, "to_n", regime->to_n);
        sf_json_put_string(writer, "trend", sf_trend_name(regime->trend));
        sf_json_put_number(writer, "exponent", regime->exponent);
        if (regime->fit.model == SF_MODEL_NONE)
            sf_json_put_null(writer, "fit");
        else
            put_fit(writer, &regime->fit);
        sf_json_end_object(writer);
    }
    sf_json_end_array(writer);
}

static void put_predictions(SfJsonWriter *writer, const GArray *predictions)
{
    sf_json_begin_array(writer, "predictions", SF_JSON_LINES);
    for (guint i = 0; i < predictions->len; i++) {
        const SfPrediction *prediction = &g_array_index(predictions, SfPrediction, i);
        sf_json_begin_object(writer, NULL, SF_JSON_INLINE);
        sf_json_put_number(writer, "n", prediction->n);
        sf_json_put_estimate(writer, "throughput", prediction->throughput);
        sf_json_put_estimate(writer, "response_seconds", prediction->response_s);
        sf_json_put_string(writer, "basis", prediction->basis);
        sf_json_end_object(writer);
    }
    sf_json_end_array(writer);
}

/* A question that was not asked has no keys. */
static void put_sizing(SfJsonWriter *writer, const SfSizing *sizing)
{
    sf_json_begin_object(writer, "sizing", SF_JSON_LINES);
    if (!isnan(sizing->target)) {
        sf_json_put_number(writer, "target", sizing->target);
        sf_json_put_string(writer, "reach", sf_reach_name(sizing->reach));
        sf_json_put_estimate(writer, "target_n", sizing->target_n);
    }
    if (!isnan(sizing->least_efficiency)) {
        sf_json_put_number(writer, "least_efficiency", sizing->least_efficiency);
        sf_json_put_estimate(writer, "efficient_n", sizing->efficient_n);
    }
    if (!isnan(sizing->think_s))
        sf_json_put_number(writer, "think_seconds", sizing->think_s);
    sf_json_put_number(writer, "horizon_n", sizing->horizon_n);
    sf_json_put_number(writer, "next_n", sizing->next_n);
    sf_json_put_string(writer, "next_reason", sizing->next_reason);
    sf_json_end_object(writer);
}

static void put_findings(SfJsonWriter *writer, const GArray *findings)
{
    sf_json_begin_array(writer, "findings", SF_JSON_LINES);
    for (guint i = 0; i < findings->len; i++) {
        const SfFinding *finding = &g_array_index(findings, SfFinding, i);
        sf_json_begin_object(writer, NULL, SF_JSON_INLINE);
        sf_json_put_string(writer, "code", finding->code);
        sf_json_put_string(writer, "message", finding->message);
        sf_json_end_object(writer);
    }
    sf_json_end_array(writer);
}

static void put_state(SfJsonWriter *writer, const SfState *state, const SfSeries *series)
{
    sf_json_begin_object(writer, NULL, SF_JSON_LINES);
    sf_json_put_number(writer, "latency_ns", state->latency_ns);
    sf_json_put_number(writer, "share", state->share);
    sf_json_begin_array(writer, "points", SF_JSON_LINES);
    for (guint i = 0; i < series->points->len; i++) {
        sf_json_begin_object(writer, NULL, SF_JSON_INLINE);
        sf_json_put_number(writer, "n", sf_point_at(series, i)->n);
        sf_json_put_estimate(writer, "throughput", g_array_index(state->throughput, SfEstimate, i));
        sf_json_put_estimate(writer, "speedup", g_array_index(state->speedup, SfEstimate, i));
        sf_json_end_object(writer);
    }
    sf_json_end_array(writer);
    sf_json_end_object(writer);
}

void sf_json_put_analysis(SfJsonWriter *writer, const SfSeries *series)
{
    SfAnalysis *blank = series->analysis ? NULL : sf_analysis_new();
    const SfAnalysis *analysis = series->analysis ? series->analysis : blank;
    sf_json_put_string(writer, "conclusion", analysis->conclusion);
    sf_json_put_number(writer, "best_n", analysis->best_n);
    sf_json_put_number(writer, "saturation_n", analysis->saturation_n);
    sf_json_put_number(writer, "plateau_n", analysis->plateau_n);
    sf_json_put_number(writer, "capacity_n", analysis->capacity_n);
    put_fit(writer, &analysis->fit);
    put_steps(writer, analysis->steps);
    put_regimes(writer, analysis->regimes);
    put_predictions(writer, analysis->predictions);
    put_sizing(writer, &analysis->sizing);
    put_findings(writer, analysis->findings);
    sf_json_begin_array(writer, "states", SF_JSON_LINES);
    for (guint i = 0; i < analysis->states->len; i++)
        put_state(writer, &g_array_index(analysis->states, SfState, i), series);
    sf_json_end_array(writer);
    sf_analysis_free(blank);
}
