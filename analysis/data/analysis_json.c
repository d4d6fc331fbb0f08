#include "data/result_parts.h"

static void put_fit(SfJsonWriter *writer, const SfFit *fit)
{
    sf_json_begin_object(writer, "fit", SF_JSON_LINES);
    sf_json_put_string(writer, "model", sf_model_name(fit->model));
    sf_json_put_estimate(writer, "alpha", fit->alpha);
    sf_json_put_estimate(writer, "beta", fit->beta);
    sf_json_put_estimate(writer, "gamma", fit->gamma);
    sf_json_put_estimate(writer, "peak_n", fit->peak_n);
    sf_json_put_estimate(writer, "ceiling", fit->ceiling);
    sf_json_put_estimate(writer, "amdahl_serial", fit->amdahl_serial);
    sf_json_put_estimate(writer, "amdahl_gamma", fit->amdahl_gamma);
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
    put_fit(writer, &analysis->fit);
    sf_json_begin_array(writer, "predictions", SF_JSON_LINES);
    sf_json_end_array(writer);
    put_findings(writer, analysis->findings);
    sf_json_begin_array(writer, "states", SF_JSON_LINES);
    for (guint i = 0; i < analysis->states->len; i++)
        put_state(writer, &g_array_index(analysis->states, SfState, i), series);
    sf_json_end_array(writer);
    sf_analysis_free(blank);
}
