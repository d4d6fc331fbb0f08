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

SfAnalysis *sf_analysis_new(void)
{
    SfAnalysis *analysis = g_new(SfAnalysis, 1);
    *analysis = (SfAnalysis){
        .fit = {.alpha = SF_UNKNOWN,
                .beta = SF_UNKNOWN,
                .gamma = SF_UNKNOWN,
                .peak_n = SF_UNKNOWN,
                .ceiling = SF_UNKNOWN,
                .amdahl_serial = SF_UNKNOWN,
                .amdahl_gamma = SF_UNKNOWN},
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
    static const char *const names[] = {NULL, "linear", "amdahl", "usl"};
    return names[model];
}
