#include "model/survey.h"

#include "model/survey_parts.h"

/* With fewer blocks than three, an interval is too wide or too lucky to act on. */
static const double LEAST_DF = 2;
static const double AMPLE_DF = 9;

GPtrArray *sf_survey_rivals(const SfResult *result, const char *role, const char *placement)
{
    GPtrArray *rivals = g_ptr_array_new();
    for (guint i = 0; i < result->series->len; i++) {
        SfSeries *series = sf_series_at(result, i);
        if (g_strcmp0(series->role, role) == 0 && g_strcmp0(series->placement, placement) == 0)
            g_ptr_array_add(rivals, series);
    }
    return rivals;
}

const SfSeries *sf_survey_series(const SfResult *result, const char *role, const char *placement)
{
    g_autoptr(GPtrArray) rivals = sf_survey_rivals(result, role, placement);
    return rivals->len ? rivals->pdata[0] : NULL;
}

const char *sf_curve_name(const SfSeries *series)
{
    const char *lock = json_string_value(json_object_get(series->params, "lock"));
    return lock ? lock : series->name;
}

double sf_boundary_n(const SfSeries *series, const char *kind)
{
    for (guint i = 0; series && i < series->boundaries->len; i++)
        if (g_str_equal(g_array_index(series->boundaries, SfBoundary, i).kind, kind))
            return g_array_index(series->boundaries, SfBoundary, i).n;
    return NAN;
}

double sf_largest_n(const SfSeries *series)
{
    return series && series->points->len ? sf_point_at(series, series->points->len - 1)->n : NAN;
}

static const SfRate UNSURE = {.value = NAN, .error = NAN};

static SfRate if_sure(SfRate rate)
{
    return !rate.tainted && rate.df >= LEAST_DF && isfinite(rate.error) ? rate : UNSURE;
}

SfRate sf_sure_rate(const SfSeries *series, double n)
{
    const SfPoint *point = series ? sf_series_find(series, n) : NULL;
    return point ? if_sure(sf_rate(point, NULL)) : UNSURE;
}

SfRate sf_sure_ratio(const SfSeries *series, double n, double base_n)
{
    const SfPoint *point = series ? sf_series_find(series, n) : NULL;
    const SfPoint *base = series ? sf_series_find(series, base_n) : NULL;
    if (!point || !base)
        return UNSURE;
    SfRate direct = if_sure(sf_rate_ratio(point, base, NULL));
    if (direct.df >= AMPLE_DF)
        return direct;
    /* Sizes of different stages share few rounds, but each shares all of its with the baseline. */
    const SfPoint *first = sf_point_at(series, 0);
    SfRate indirect = if_sure(sf_rate_quotient(if_sure(sf_rate_ratio(point, first, NULL)),
                                               if_sure(sf_rate_ratio(base, first, NULL))));
    return indirect.df > direct.df ? indirect : direct;
}

SfPhrase sf_phrase_factor(SfEstimate factor)
{
    SfPhrase phrase;
    g_snprintf(phrase.text, sizeof phrase.text, "%s× (%s to %s)", sf_number(factor.value).text,
               sf_number(factor.low).text, sf_number(factor.high).text);
    return phrase;
}

SfPhrase sf_phrase_rate(SfEstimate rate, const char *unit)
{
    SfPhrase phrase;
    g_snprintf(phrase.text, sizeof phrase.text, "%s%s (±%s)", sf_metric(rate.value).text, unit,
               sf_percent(rate.high / rate.value - 1).text);
    return phrase;
}

void sf_settle(SfAnswer *answer, SfEstimate value, double n)
{
    answer->answered = true;
    answer->value = value;
    answer->n = n;
}

void sf_answer_unmeasured(const SfResult *result, const char *code, const char *label)
{
    bool failed = false;
    for (guint i = 0; i < result->series->len; i++)
        failed |= sf_series_at(result, i)->failures->len > 0;
    sf_survey_add(result->survey, code, label,
                  "Not known: %stoo few undisturbed measurements in the time.",
                  failed ? "a size failed, or there were " : "");
}

static void add_cautions(const SfResult *result)
{
    int failed = 0;
    int disturbed = 0;
    int changed = 0;
    for (guint i = 0; i < result->series->len; i++) {
        const SfSeries *series = sf_series_at(result, i);
        failed += series->failures->len > 0;
        disturbed += sf_analysis_has_finding(series->analysis, "disturbed");
        changed += sf_analysis_has_finding(series->analysis, "machine-changed");
    }
    guint all = result->series->len;
    if (failed)
        sf_survey_add(result->survey, "failed", "Failed",
                      "%d of %u series failed at some size; 'scalefit fit' names them.", failed,
                      all);
    if (disturbed)
        sf_survey_add(result->survey, "disturbed", "Disturbed",
                      "Other work took CPUs from %d of %u series; those windows were set aside.",
                      disturbed, all);
    if (changed)
        sf_survey_add(result->survey, "machine-changed", "Unsteady",
                      "The machine changed state under %d of %u series. Their figures average the "
                      "states seen, and another run can see another mix.",
                      changed, all);
}

void sf_summarise_survey(SfResult *result)
{
    if (!result->survey)
        return;
    g_array_set_size(result->survey->answers, 0);
    sf_answer_latency(result);
    sf_answer_stride(result);
    if (isnan(result->survey->budget_s))
        return;
    sf_answer_compute(result);
    sf_answer_smt(result);
    sf_answer_memory(result);
    sf_answer_sharing(result);
    sf_answer_crossings(result);
    sf_answer_spread(result);
    sf_answer_locks(result);
    sf_answer_steps(result);
    add_cautions(result);
}
