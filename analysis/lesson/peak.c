#include "lesson/peak.h"

#include "lesson/sizes.h"
#include "report/interval.h"

/* A peak is flat, so only sizes far to each side can show that it is one. */
static const double AROUND_PEAK[] = {0.5, 0.75, 1, 1.5, 2.5};
static const double LEAST_ROOM = 1.5;

GArray *sf_claim_forecast_peak(SfClaim *claim, int most_n)
{
    GArray *sizes = g_array_new(FALSE, FALSE, sizeof(int));
    const SfFit *fit = &claim->series->analysis->fit;
    claim->peak_n = SF_UNKNOWN;
    if (fit->model != SF_MODEL_USL || !isfinite(fit->peak_n.value)) {
        claim->forecast =
            g_strdup("The first sizes give no fit with a peak, so none is predicted.");
        return sizes;
    }
    claim->law = sf_lesson_law("usl");
    claim->parameters[0] = fit->alpha.value;
    claim->parameters[1] = fit->beta.value;
    claim->peak_n = fit->peak_n;
    double peak_n = round(fit->peak_n.value);
    claim->forecast = g_strdup_printf(
        "Sizes up to N = %s give alpha = %s and beta = %s. So the peak should be %s× at N = %s %s.",
        sf_size(sf_largest_point(claim->series)->n).text, sf_percent(fit->alpha.value).text,
        sf_percent(fit->beta.value).text, sf_number(sf_claim_speedup(claim, peak_n)).text,
        sf_size(peak_n).text, sf_interval_range(fit->peak_n, sf_number).text);
    if (peak_n * LEAST_ROOM > most_n)
        return sizes;

    int base_n = (int)sf_point_at(claim->series, 0)->n;
    g_array_append_val(sizes, base_n);
    for (size_t i = 0; i < G_N_ELEMENTS(AROUND_PEAK); i++) {
        int n = (int)fmin(round(peak_n * AROUND_PEAK[i]), most_n);
        if (n > g_array_index(sizes, int, sizes->len - 1))
            g_array_append_val(sizes, n);
    }
    return sizes;
}
