#include "report/grid.h"
#include "report/interval.h"
#include "report/text_parts.h"

static void add_parameter(SfGrid *grid, const char *name, SfEstimate estimate, SfFormat format)
{
    if (isnan(estimate.value))
        return;
    sf_grid_add(grid, SF_INK_PLAIN, name);
    sf_grid_add(grid, SF_INK_PLAIN, isinf(estimate.value) ? "none" : format(estimate.value).text);
    sf_grid_add(grid, SF_INK_FAINT, sf_interval_range(estimate, format).text);
}

static void append_usl(GString *out, SfStyle style, const SfFit *fit)
{
    static const SfColumn columns[] = {
        {NULL, SF_COLUMN_TEXT, 0}, {NULL, SF_COLUMN_NUMBER, 0}, {NULL, SF_COLUMN_DETAIL, 0}};
    g_autoptr(SfGrid) grid = sf_grid_new(columns, G_N_ELEMENTS(columns));
    add_parameter(grid, "contention (alpha)", fit->alpha, sf_number);
    add_parameter(grid, "coherency (beta)", fit->beta, sf_number);
    add_parameter(grid, "one worker (gamma)", fit->gamma, sf_metric);
    add_parameter(grid, "peak at N", fit->peak_n, sf_number);
    add_parameter(grid, "speed-up ceiling", fit->ceiling, sf_number);
    sf_append_grid(out, style, 2 * SF_TEXT_INDENT, grid);
}

/* NULL where the findings say all that there is to say. */
static char *describe_model(const SfFit *fit)
{
    switch (fit->model) {
    case SF_MODEL_LINEAR:
        return g_strdup("linear.");
    case SF_MODEL_AMDAHL:
        return g_strdup_printf("Amdahl's law, serial fraction %s %s.",
                               sf_percent(fit->amdahl_serial.value).text,
                               sf_interval_range(fit->amdahl_serial, sf_percent).text);
    case SF_MODEL_USL:
        return g_strdup("Universal Scalability Law");
    default:
        return isnan(fit->alpha.value) ? NULL : g_strdup("no law is established.");
    }
}

void sf_append_fit(GString *out, SfStyle style, const SfSeries *series)
{
    const SfFit *fit = &series->analysis->fit;
    g_autofree char *model = describe_model(fit);
    if (!model)
        return;
    bool aside = fit->model != SF_MODEL_USL && !isnan(fit->alpha.value);
    g_autofree char *line = g_strconcat(model, aside ? " The full USL gives:" : "", NULL);
    sf_append_wrapped(out, style, SF_INK_PLAIN, "  Fit: ", line);
    append_usl(out, style, fit);
}
