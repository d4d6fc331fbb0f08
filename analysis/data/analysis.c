#include "data/analysis.h"

#include <string.h>

static void clear_finding(void *item)
{
    SfFinding *finding = item;
    g_free(finding->code);
    g_free(finding->message);
}

static void clear_state(void *item)
{
    SfState *state = item;
    g_array_unref(state->throughput);
    g_array_unref(state->speedup);
}

SfFit sf_fit_unknown(void)
{
    return (SfFit){.alpha = SF_UNKNOWN,
                   .beta = SF_UNKNOWN,
                   .gamma = SF_UNKNOWN,
                   .peak_n = SF_UNKNOWN,
                   .ceiling = SF_UNKNOWN,
                   .amdahl_serial = SF_UNKNOWN,
                   .amdahl_gamma = SF_UNKNOWN,
                   .serial_s = SF_UNKNOWN,
                   .parallel_s = SF_UNKNOWN,
                   .gustafson_serial = SF_UNKNOWN,
                   .gustafson_n = NAN,
                   .gustafson_throughput = NAN,
                   .lack_of_fit = {.p_value = NAN, .scatter = NAN, .worst = NAN, .worst_n = NAN}};
}

SfAnalysis *sf_analysis_new(void)
{
    SfAnalysis *analysis = g_new(SfAnalysis, 1);
    *analysis = (SfAnalysis){
        .fit = sf_fit_unknown(),
        .plateau_n = NAN,
        .saturation_n = NAN,
        .capacity_n = NAN,
        .steps = g_array_new(FALSE, FALSE, sizeof(SfStep)),
        .regimes = g_array_new(FALSE, FALSE, sizeof(SfRegime)),
        .predictions = g_array_new(FALSE, FALSE, sizeof(SfPrediction)),
        .sizing = {.target = NAN,
                   .target_n = SF_UNKNOWN,
                   .horizon_n = NAN,
                   .least_efficiency = NAN,
                   .efficient_n = SF_UNKNOWN,
                   .think_s = NAN,
                   .next_n = NAN},
        .best_n = NAN,
        .findings = g_array_new(FALSE, FALSE, sizeof(SfFinding)),
        .states = g_array_new(FALSE, FALSE, sizeof(SfState)),
    };
    g_array_set_clear_func(analysis->findings, clear_finding);
    g_array_set_clear_func(analysis->states, clear_state);
    return analysis;
}

void sf_analysis_free(SfAnalysis *analysis)
{
    if (!analysis)
        return;
    g_array_unref(analysis->findings);
    g_array_unref(analysis->states);
    g_array_unref(analysis->steps);
    g_array_unref(analysis->regimes);
    g_array_unref(analysis->predictions);
    g_free(analysis->forecast);
    g_free(analysis->conclusion);
    g_free(analysis);
}

void sf_analysis_add_finding(SfAnalysis *analysis, const char *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    SfFinding finding = {g_strdup(code), g_strdup_vprintf(format, arguments)};
    va_end(arguments);
    g_array_append_val(analysis->findings, finding);
}

bool sf_analysis_has_finding(const SfAnalysis *analysis, const char *code)
{
    for (guint i = 0; i < analysis->findings->len; i++)
        if (strcmp(g_array_index(analysis->findings, SfFinding, i).code, code) == 0)
            return true;
    return false;
}

const char *sf_model_name(SfModel model)
{
    static const char *const names[] = {NULL, "linear", "amdahl", "usl", "gustafson"};
    return names[model];
}

const char *sf_trend_name(SfTrend trend)
{
    static const char *const names[] = {"rising", "superlinear", "level", "falling", "peaked"};
    return names[trend];
}

const char *sf_reach_name(SfReach reach)
{
    static const char *const names[] = {NULL, "measured", "predicted", "unlikely", "never"};
    return names[reach];
}
