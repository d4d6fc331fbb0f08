#include "model/laws.h"
#include "model/phrase.h"
#include "report/answers.h"
#include "report/interval.h"
#include "report/text_parts.h"

/* A smaller p-value is given only as a bound. */
static const double LEAST_P_VALUE = 0.001;
/* A serial fraction whose interval spans this factor says little for the law. */
static const double VAGUE_SPAN = 3;
/* A law that misses by less has no misses worth testing. */
static const double EXACT = 1e-5;

static void add_parameter(SfGrid *grid, const char *name, SfEstimate estimate, SfFormat format)
{
    if (isnan(estimate.value))
        return;
    sf_grid_add(grid, SF_INK_PLAIN, name);
    sf_grid_add(grid, SF_INK_PLAIN, isinf(estimate.value) ? "none" : format(estimate.value).text);
    bool distinct = !g_str_equal(format(estimate.low).text, format(estimate.high).text);
    sf_grid_add(grid, SF_INK_FAINT, distinct ? sf_interval_range(estimate, format).text : "");
}

/* Parameters that could be anything are not shown. */
static bool has_usl(const SfFit *fit)
{
    return !isnan(fit->alpha.value) && !(isinf(fit->alpha.high) && isinf(fit->beta.high));
}

/* Where the full USL has no peak, the data may still say how near one could be. */
static void add_peak(SfGrid *grid, const SfFit *fit)
{
    SfEstimate peak = fit->peak_n;
    if (!isinf(peak.value)) {
        add_parameter(grid, fit->model == SF_MODEL_USL ? "peak at N" : "peak, unproven, at N", peak,
                      sf_number);
        return;
    }
    sf_grid_add(grid, SF_INK_PLAIN, "peak at N");
    sf_grid_add(grid, SF_INK_PLAIN, "none seen");
    sf_grid_add(grid, SF_INK_FAINT, peak.low > 1 ? sf_interval_range(peak, sf_number).text : "");
}

SfGrid *sf_fit_grid(const SfFit *fit)
{
    static const SfColumn columns[] = {
        {NULL, SF_COLUMN_TEXT, 0}, {NULL, SF_COLUMN_NUMBER, 0}, {NULL, SF_COLUMN_DETAIL, 0}};
    if (!has_usl(fit))
        return NULL;
    SfGrid *grid = sf_grid_new(columns, G_N_ELEMENTS(columns));
    add_parameter(grid, "contention (alpha)", fit->alpha, sf_number);
    add_parameter(grid, "coherency (beta)", fit->beta, sf_number);
    add_parameter(grid, "one worker (gamma)", fit->gamma, sf_metric);
    add_peak(grid, fit);
    /* A curve with a peak never comes near the ceiling. */
    if (fit->model == SF_MODEL_USL)
        add_parameter(grid, "throughput there",
                      (SfEstimate){sf_fit_throughput(fit, fit->peak_n.value), NAN, NAN}, sf_metric);
    else if (isinf(fit->peak_n.value))
        add_parameter(grid, "ceiling, times gamma", fit->ceiling, sf_number);
    return grid;
}

static char *describe_serial_law(const char *law, SfEstimate serial, const char *ending)
{
    SfIntervalText range = sf_interval_range(serial, sf_percent);
    return g_strdup_printf("%s law, serial fraction %s%s%s%s", law, sf_percent(serial.value).text,
                           *range.text ? " " : "", range.text, ending);
}

char *sf_describe_model(const SfFit *fit)
{
    const char *ending = has_usl(fit) ? ". The full USL gives:" : ".";
    SfEstimate serial = fit->amdahl_serial;
    switch (fit->model) {
    case SF_MODEL_LINEAR:
        return g_strconcat("linear", ending, NULL);
    case SF_MODEL_AMDAHL:
        return describe_serial_law(serial.high > VAGUE_SPAN * serial.low ? "loosely, Amdahl's"
                                                                         : "Amdahl's",
                                   serial, ending);
    case SF_MODEL_GUSTAFSON:
        return describe_serial_law("Gustafson's", fit->gustafson_serial, ending);
    case SF_MODEL_USL:
        return g_strdup("Universal Scalability Law");
    default:
        return has_usl(fit) ? g_strconcat("no law is established", ending, NULL) : NULL;
    }
}

static const char *test_outcome(const SfLackOfFit *lack)
{
    bool significant = lack->p_value < SF_MISFIT_SIGNIFICANCE;
    if (g_str_equal(lack->test, "repeats"))
        return significant ? "more than the repeats' noise"
                           : "which the repeats' noise may explain";
    if (g_str_equal(lack->test, "pattern"))
        return significant ? "in a pattern" : "with no proven pattern";
    return g_str_equal(lack->test, "scatter") ? "too much to be of use"
                                              : "on a shape that it cannot take";
}

char *sf_describe_lack_of_fit(const SfSeries *series)
{
    const SfLackOfFit *lack = &series->analysis->fit.lack_of_fit;
    if (!lack->test)
        return NULL;
    const char *law = series->weak ? "Gustafson's law" : "the USL";
    if (fabs(lack->worst) < EXACT)
        return g_strdup_printf("none; %s passes through every size.", law);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s misses by %s typically and %s at most, %s", law,
                    sf_percent(lack->scatter).text, sf_percent(fabs(lack->worst)).text,
                    test_outcome(lack));
    if (lack->p_value < LEAST_P_VALUE)
        g_string_append_printf(text, " (p < %g)", LEAST_P_VALUE);
    else if (!isnan(lack->p_value))
        g_string_append_printf(text, " (p = %.2g)", lack->p_value);
    bool forgiven = !lack->poor && lack->p_value < SF_MISFIT_SIGNIFICANCE;
    g_string_append(text, forgiven ? ", but too little to matter." : ".");
    return g_string_free(text, FALSE);
}

char *sf_describe_seconds(const SfFit *fit)
{
    if (isnan(fit->serial_s.value))
        return NULL;
    return g_strdup_printf("as if %s were serial, and %s were shared among the workers%s.",
                           sf_phrase_estimate(fit->serial_s, sf_duration).text,
                           sf_phrase_estimate(fit->parallel_s, sf_duration).text,
                           fit->model == SF_MODEL_USL ? ", with a further cost that grows with N"
                                                      : "");
}

static char *describe_regime_fit(const SfFit *fit)
{
    switch (fit->model) {
    case SF_MODEL_LINEAR:
        return g_strdup("linear");
    case SF_MODEL_AMDAHL:
        return describe_serial_law("Amdahl's", fit->amdahl_serial, "");
    case SF_MODEL_USL:
        return g_strdup_printf("USL, alpha %s, beta %s", sf_number(fit->alpha.value).text,
                               sf_number(fit->beta.value).text);
    default:
        return g_strdup("");
    }
}

SfGrid *sf_regime_grid(const SfAnalysis *analysis)
{
    static const SfColumn columns[] = {{"N", SF_COLUMN_TEXT, 0},
                                       {"trend", SF_COLUMN_TEXT, 0},
                                       {"goes as", SF_COLUMN_TEXT, 1},
                                       {"fit of these sizes alone", SF_COLUMN_TEXT, 0}};
    if (analysis->regimes->len == 0)
        return NULL;
    SfGrid *grid = sf_grid_new(columns, G_N_ELEMENTS(columns));
    for (guint i = 0; i < analysis->regimes->len; i++) {
        const SfRegime *regime = &g_array_index(analysis->regimes, SfRegime, i);
        g_autofree char *sizes =
            g_strdup_printf("%s to %s", sf_size(regime->from_n).text, sf_size(regime->to_n).text);
        g_autofree char *power = g_strdup_printf("N^%.2f", regime->exponent);
        g_autofree char *fit = describe_regime_fit(&regime->fit);
        sf_grid_add(grid, SF_INK_PLAIN, sizes);
        sf_grid_add(grid, SF_INK_PLAIN, sf_trend_name(regime->trend));
        sf_grid_add(grid, SF_INK_PLAIN, regime->trend == SF_TREND_PEAKED ? "" : power);
        sf_grid_add(grid, SF_INK_PLAIN, fit);
    }
    return grid;
}

/* Frees `text`. */
static void append_line(GString *out, SfStyle style, const char *lead, char *text)
{
    if (text)
        sf_append_wrapped(out, style, SF_INK_PLAIN, lead, text);
    g_free(text);
}

/* Frees `grid`. */
static void append_table(GString *out, SfStyle style, const char *title, SfGrid *grid)
{
    if (!grid)
        return;
    if (title)
        sf_append_wrapped(out, style, SF_INK_PLAIN, "  ", title);
    sf_append_grid(out, style, 2 * SF_TEXT_INDENT, grid);
    sf_grid_free(grid);
}

void sf_append_fit(GString *out, SfStyle style, const SfSeries *series)
{
    const SfFit *fit = &series->analysis->fit;
    append_line(out, style, "  Fit: ", sf_describe_model(fit));
    append_table(out, style, NULL, sf_fit_grid(fit));
    append_line(out, style, "  Time: ", sf_describe_seconds(fit));
    append_line(out, style, "  Lack of fit: ", sf_describe_lack_of_fit(series));
    append_table(out, style, "Regimes:", sf_regime_grid(series->analysis));
}

void sf_append_sizing(GString *out, SfStyle style, const SfSeries *series)
{
    append_table(out, style, "Predictions, with 95% bands:", sf_prediction_grid(series));
    g_auto(GStrv) sentences = sf_describe_sizing(series);
    for (char **sentence = sentences; *sentence; sentence++)
        sf_append_wrapped(out, style, SF_INK_PLAIN, "  ", *sentence);
}
