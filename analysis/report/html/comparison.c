/* A gate: its verdict, and the change at each size against the threshold. */
#include "report/comparison.h"
#include "report/html/charts.h"
#include "report/svg/markup.h"

/* The axis reaches this many thresholds either way. */
static const double THRESHOLD_ROOM = 1.5;

void sf_page_verdict(SfPage *page, const SfSource *source)
{
    static const SfInk inks[] = {SF_INK_PLAIN, SF_INK_WARNING, SF_INK_FAILURE, SF_INK_FAILURE};
    const SfComparison *comparison = source->result->comparison;
    if (!comparison)
        return;
    const char *verdict = sf_verdict_names[comparison->verdict];
    GString *out = sf_page_markup(page);
    g_string_append_printf(out, "<p class=\"verdict %s\"><b>%s.</b> ", verdict, verdict);
    sf_append_element(out, "", comparison->conclusion ? comparison->conclusion : "", "</p>\n");
    for (guint i = 0; i < comparison->checks->len; i++) {
        const SfCheck *check = &g_array_index(comparison->checks, SfCheck, i);
        sf_page_item(page, inks[check->verdict], "%s: %s (%s)", check->name, check->message,
                     sf_verdict_names[check->verdict]);
    }
    for (guint i = 0; i < comparison->notes->len; i++)
        sf_page_item(page, SF_INK_PLAIN, "%s", (char *)g_ptr_array_index(comparison->notes, i));
}

/* Each verdict has a hue and a marker of its own. */
static void add_changes(SfPlot *plot, const SfComparison *comparison, int scenario,
                        const SfSeries *candidate)
{
    static const int hues[] = {0, SF_HUE_DOUBT, SF_HUE_ALARM, SF_HUE_ALARM};
    SfTrace *traces[G_N_ELEMENTS(hues)];
    for (size_t verdict = 0; verdict < G_N_ELEMENTS(hues); verdict++)
        traces[verdict] = sf_plot_add(plot, sf_verdict_names[verdict], SF_SCATTERED, hues[verdict]);
    for (guint i = 0; i < comparison->changes->len; i++) {
        const SfChange *change = &g_array_index(comparison->changes, SfChange, i);
        if (change->scenario != scenario)
            continue;
        const SfPoint *point = sf_series_find(candidate, change->n);
        sf_trace_add(traces[change->verdict],
                     (SfDatum){change->n, change->change, point && point->oversubscribed});
    }
}

static void add_scenario(SfPage *page, const SfSubject *base, const SfSubject *candidate, int index)
{
    const SfResult *result = base->source->result;
    const SfScenario *scenario = &g_array_index(result->comparison->scenarios, SfScenario, index);
    if (scenario->name)
        sf_page_heading(page, 3, scenario->name);
    sf_page_term(page, "BASE", base->workload);
    sf_page_term(page, "NEW", candidate->workload);

    g_autoptr(GPtrArray) sides = g_ptr_array_new();
    g_ptr_array_add(sides, (void *)base);
    g_ptr_array_add(sides, (void *)candidate);
    SfGroup group = {SF_SHARE_THROUGHPUT, false, sides};
    g_autofree char *name = sf_group_name(&group);

    double room = THRESHOLD_ROOM * scenario->threshold;
    g_auto(SfPlot) plot = sf_subject_plot(candidate, "Change in throughput",
                                          (SfAxis){.label = "NEW against BASE",
                                                   .quantity = SF_QUANTITY_CHANGE,
                                                   .from = -room,
                                                   .to = room});
    plot.subject = name;
    plot.low = false;
    add_changes(&plot, result->comparison, index, candidate->series);
    g_autofree char *threshold =
        g_strconcat("threshold, ", sf_signed_percent(-scenario->threshold).text, NULL);
    sf_plot_add_level(&plot, threshold, SF_GUIDE, SF_HUE_ALARM, -scenario->threshold);
    g_autoptr(SfGrid) changes = sf_changes_grid(result, index);
    sf_page_plot(page, &plot, changes,
                 "Below zero, NEW is slower. The intervals of all sizes hold together at 95%%.");

    /* The speed of something that failed means nothing. */
    if (sf_plot_has_data(&plot) && sf_subject_best(base) && sf_subject_best(candidate) &&
        base->series->weak == candidate->series->weak &&
        g_strcmp0(base->series->unit, candidate->series->unit) == 0)
        sf_page_group(page, &group);
    g_autoptr(SfGrid) locks = sf_sides_lock_grid(result, index);
    sf_page_table(page, locks);
}

void sf_page_changes(SfPage *page, const SfSource *source)
{
    g_autoptr(GPtrArray) subjects = sf_subjects_new(source, 1, NULL);
    for (guint i = 0; i + 1 < subjects->len && sf_subject_at(subjects, i + 1)->side; i += 2)
        add_scenario(page, sf_subject_at(subjects, i), sf_subject_at(subjects, i + 1), (int)i / 2);
}
