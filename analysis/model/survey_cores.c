/* What more cores give: arithmetic, SMT and memory bandwidth. */
#include "model/survey_parts.h"

/* Of the best bandwidth: a size surely below the first has not saturated; above the second, has. */
static const double SHORT_BELOW = 0.95;
static const double SATURATED_ABOVE = 0.9;
/* Saturation shows only if there are this many times more cores than it takes. */
static const double LEAST_HEADROOM = 1.2;
/* A wider gap below the last core could hide it. */
static const double WIDEST_TOP_GAP = 1.5;
/* Of a gain in proportion to the cores added. */
static const double NEARLY_LEVEL = 1.0 / 3;

/* The largest size with a core for each worker. */
static double cores_of(const SfSeries *series)
{
    double siblings_above = sf_boundary_n(series, "smt");
    return isnan(siblings_above) ? sf_largest_n(series) : siblings_above;
}

void sf_answer_compute(const SfResult *result)
{
    static const char CODE[] = "compute";
    static const char LABEL[] = "Compute";
    const SfSeries *series = sf_survey_series(result, SF_ROLE_COMPUTE, "compact");
    double cores = cores_of(series);
    SfEstimate one = sf_usual_estimate(sf_sure_rate(series, 1));
    SfEstimate speedup = sf_usual_estimate(sf_sure_ratio(series, cores, 1));
    if (isnan(one.value) || isnan(speedup.value))
        sf_answer_unmeasured(result, CODE, LABEL);
    else if (cores == 1)
        sf_settle(sf_survey_add(result->survey, CODE, LABEL, "One core does %s.",
                                sf_phrase_rate(one, " multiplies/s").text),
                  speedup, cores);
    else
        sf_settle(sf_survey_add(result->survey, CODE, LABEL, "%s cores give %s one core's %s.",
                                sf_size(cores).text, sf_phrase_factor(speedup).text,
                                sf_phrase_rate(one, " multiplies/s").text),
                  speedup, cores);
}

void sf_answer_smt(const SfResult *result)
{
    static const char CODE[] = "smt-gain";
    static const char LABEL[] = "SMT";
    const SfSeries *series = sf_survey_series(result, SF_ROLE_COMPUTE, "compact");
    double cores = sf_boundary_n(series, "smt");
    double cpus = sf_largest_n(series);
    if (isnan(cores)) {
        bool guest = result->machine && result->machine->hypervisor;
        sf_survey_add(result->survey, CODE, LABEL,
                      "Cannot be shown: no two CPUs in use share a core%s.",
                      guest ? ", as far as a guest can tell" : "");
        return;
    }
    SfEstimate gain = sf_usual_estimate(sf_sure_ratio(series, cpus, cores));
    if (!(cpus > cores) || isnan(gain.value)) {
        sf_answer_unmeasured(result, CODE, LABEL);
        return;
    }
    gain = (SfEstimate){gain.value - 1, gain.low - 1, gain.high - 1};
    sf_settle(sf_survey_add(result->survey, CODE, LABEL,
                            "Going from %s cores to their %s CPUs adds %s to arithmetic that fills "
                            "a core; code that stalls gains more.",
                            sf_size(cores).text, sf_size(cpus).text,
                            sf_phrase_estimate(gain, sf_percent).text),
              gain, cpus);
}

/*
 * The sizes that saturate memory, as far as noise and the gaps between sizes leave it open; unknown
 * unless the further cores surely add little. Siblings add little to anything, so they are no
 * proof.
 */
static SfEstimate saturating_size(const SfSeries *series, double cores)
{
    double n = series->analysis->saturation_n;
    double further = sf_usual_estimate(sf_sure_ratio(series, cores, n)).high;
    if (!(cores >= LEAST_HEADROOM * n && further < sqrt(cores / n)))
        return SF_UNKNOWN;
    SfEstimate size = {n, 1, cores};
    for (guint i = 0; i < series->points->len; i++) {
        double here = sf_point_at(series, i)->n;
        SfEstimate share = sf_usual_estimate(sf_sure_ratio(series, here, series->analysis->best_n));
        if (here < n && share.high < SHORT_BELOW)
            size.low = here + 1;
        if (here >= n && share.low > SATURATED_ABOVE)
            size.high = fmin(size.high, here);
    }
    return size;
}

/* The size against which the last of the cores are judged. */
static double size_below(const SfSeries *series, double cores)
{
    double below = 1;
    for (guint i = 0; i < series->points->len; i++)
        if (LEAST_HEADROOM * sf_point_at(series, i)->n <= cores)
            below = sf_point_at(series, i)->n;
    return below;
}

/* Whether the last of the cores surely add far less than in proportion. */
static bool levels_off(const SfSeries *series, double cores)
{
    double below = size_below(series, cores);
    double gain = sf_usual_estimate(sf_sure_ratio(series, cores, below)).high - 1;
    return gain < NEARLY_LEVEL * (cores / below - 1);
}

/* Whether the last of the cores surely still add bandwidth. */
static bool still_rises(const SfSeries *series, double cores)
{
    double below = size_below(series, cores);
    return cores <= WIDEST_TOP_GAP * (below + 1) &&
           sf_usual_estimate(sf_sure_ratio(series, below, cores)).high < SHORT_BELOW;
}

/* Spread workers reach every memory controller soonest. */
void sf_answer_memory(const SfResult *result)
{
    static const char CODE[] = "memory-saturation";
    static const char LABEL[] = "Memory";
    const SfSeries *spread = sf_survey_series(result, SF_ROLE_MEMORY, "spread");
    const SfSeries *series = spread ? spread : sf_survey_series(result, SF_ROLE_MEMORY, "compact");
    double best_n = series ? series->analysis->best_n : NAN;
    SfEstimate one = sf_usual_estimate(sf_sure_rate(series, 1));
    SfEstimate most = sf_usual_estimate(sf_sure_rate(series, best_n));
    double cores = cores_of(series);
    SfEstimate speedup = sf_usual_estimate(sf_sure_ratio(series, cores, 1));
    if (!series || isnan(one.value) || isnan(most.value) || isnan(speedup.value)) {
        sf_answer_unmeasured(result, CODE, LABEL);
        return;
    }
    SfPhrase alone = sf_phrase_rate(one, "B/s");
    SfPhrase together = sf_phrase_rate(most, "B/s");
    SfEstimate size = saturating_size(series, cores);
    if (cores == 1) {
        sf_survey_add(result->survey, CODE, LABEL,
                      "One core streams %s, and cannot show where memory saturates.", alone.text);
    } else if (isnan(size.value) && !still_rises(series, cores)) {
        sf_survey_add(
            result->survey, CODE, LABEL,
            "%s cores stream %s one core's %s. This run cannot tell whether that saturates it.",
            sf_size(cores).text, sf_phrase_factor(speedup).text, alone.text);
    } else if (isnan(size.value) && levels_off(series, cores)) {
        sf_survey_add(result->survey, CODE, LABEL,
                      "Nearly saturated: %s cores stream only %s one core's %s.",
                      sf_size(cores).text, sf_phrase_factor(speedup).text, alone.text);
    } else if (isnan(size.value)) {
        sf_survey_add(result->survey, CODE, LABEL,
                      "Not seen to saturate: %s cores stream %s one core's %s.",
                      sf_size(cores).text, sf_phrase_factor(speedup).text, alone.text);
    } else {
        SfEstimate shown = size.low < size.high ? size : (SfEstimate){size.value, NAN, NAN};
        SfEstimate left = sf_usual_estimate(sf_sure_ratio(series, cores, best_n));
        g_autofree char *fall =
            left.high < SATURATED_ABOVE
                ? g_strdup_printf(" All of them get only %s of that.", sf_percent(left.value).text)
                : g_strdup("");
        sf_settle(sf_survey_add(result->survey, CODE, LABEL,
                                "Saturated by %s of %s cores%s, at %s; one streams %s.%s",
                                sf_phrase_estimate(shown, sf_size).text, sf_size(cores).text,
                                spread ? ", spread" : "", together.text, alone.text, fall),
                  size, size.value);
    }
}
