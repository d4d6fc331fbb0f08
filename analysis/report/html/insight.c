/* Inside a workload: where the time went, how long it waited for its lock, how fair it was. */
#include "report/html/charts.h"
#include "report/text_parts.h"

enum {
    MOST_BARS = 24
};

/* Without a lock, fairness is charted only if some worker falls below this of an equal share. */
static const double NOTABLE_SHARE = 0.8;

static bool is_explained(const SfPoint *point)
{
    return point->insight && point->insight->explanation.phases &&
           isfinite(point->efficiency.value);
}

/* Stacks gains downwards from zero and everything else upwards. */
static void add_stack(SfPlot *plot, const SfPoint *point)
{
    double ends[2] = {0, 0};
    for (guint i = 0; i < plot->traces->len; i++) {
        double part =
            i == 0 ? point->efficiency.value : point->insight->explanation.shortfall[i - 1].value;
        if (!isfinite(part) || part == 0)
            continue;
        double *end = &ends[part < 0];
        sf_trace_add(sf_trace_at(plot, i),
                     (SfDatum){point->n, {part, *end, *end + part}, point->oversubscribed});
        *end += part;
    }
}

void sf_page_time_spent(SfPage *page, const SfSubject *subject)
{
    g_auto(SfPlot) plot = sf_subject_plot(
        subject, "Where the time went",
        (SfAxis){.label = "share of linear throughput", .quantity = SF_QUANTITY_FRACTION});
    plot.low = false;
    plot.x.spacing = SF_ORDINAL;
    sf_plot_add(&plot, "achieved", SF_BARS, SF_HUE_NEUTRAL);
    for (int cause = 0; cause < SF_CAUSES; cause++)
        sf_plot_add(&plot, sf_cause_terms[cause].label, SF_BARS, cause);

    guint count = subject->points->len;
    guint stride = (count + MOST_BARS - 1) / MOST_BARS;
    for (guint i = 0; i < count; i++) {
        const SfPoint *point = sf_shown_point(subject, i);
        if (is_explained(point) && (count - 1 - i) % stride == 0)
            add_stack(&plot, point);
    }
    sf_page_plot(page, &plot, NULL,
                 "What was achieved of linear scaling, and what the rest went to. A part below "
                 "zero is a gain.%s",
                 stride > 1 ? " Only evenly spaced sizes are shown." : "");
    g_autoptr(SfGrid) phases = sf_phases_grid(subject->series);
    sf_page_table(page, phases);
    if (sf_phases_note(subject->series))
        sf_page_paragraph(page, SF_INK_FAINT, "%s", sf_phases_note(subject->series));
}

void sf_page_lock_waits(SfPage *page, const SfSubject *subject)
{
    g_auto(SfPlot) plot = sf_subject_plot(
        subject, "Waiting for the lock",
        (SfAxis){.label = "wait", .quantity = SF_QUANTITY_NS, .spacing = SF_LOGARITHMIC});
    for (int p = 0; p <= SF_PERCENTILES; p++) {
        bool longest = p == SF_PERCENTILES;
        SfTrace *trace = sf_plot_add(&plot, longest ? "longest" : sf_percentile_terms[p].label,
                                     SF_MEASURED, longest ? SF_HUE_NEUTRAL : p);
        for (guint i = 0; i < subject->points->len; i++) {
            const SfPoint *point = sf_shown_point(subject, i);
            if (!point->insight || point->insight->latency.samples == 0)
                continue;
            const SfLatency *latency = &point->insight->latency;
            SfEstimate wait =
                longest ? (SfEstimate){latency->longest_ns, NAN, NAN} : latency->percentiles_ns[p];
            sf_trace_add(trace, (SfDatum){point->n, wait, point->oversubscribed});
        }
    }
    sf_page_plot(page, &plot, NULL, "Percentiles of the time that one acquisition takes.");
}

void sf_page_fairness(SfPage *page, const SfSubject *subject)
{
    g_auto(SfPlot) plot = sf_subject_plot(
        subject, "Fairness",
        (SfAxis){.label = "of an equal share", .quantity = SF_QUANTITY_FRACTION, .to = 1});
    SfTrace *jain = sf_plot_add(&plot, "Jain's index", SF_MEASURED, 0);
    SfTrace *least = sf_plot_add(&plot, "idlest worker", SF_MEASURED, 1);
    bool notable = false;
    for (guint i = 0; i < subject->points->len; i++) {
        const SfPoint *point = sf_shown_point(subject, i);
        if (!point->insight)
            continue;
        const SfFairness *fairness = &point->insight->fairness;
        sf_trace_add(jain, (SfDatum){point->n, fairness->jain, point->oversubscribed});
        sf_trace_add(least, (SfDatum){point->n, fairness->least_share, point->oversubscribed});
        notable |=
            point->insight->latency.samples > 0 || fairness->least_share.value < NOTABLE_SHARE;
    }
    if (notable)
        sf_page_plot(page, &plot, NULL,
                     "How evenly the operations fell to the workers. Jain's index is 100%% for "
                     "equal shares, and 1/N if one worker has them all.");
}
