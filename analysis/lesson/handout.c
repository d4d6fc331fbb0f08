#include "lesson/show.h"
#include "lesson/sizes.h"
#include "lesson/wording.h"
#include "report/html/charts.h"

/* A claim's curve, in the units of a chart. */
typedef struct {
    const SfClaim *claim;
    double scale;
} Curve;

static SfEstimate predicted_at(const void *context, double n)
{
    const Curve *curve = context;
    return (SfEstimate){curve->scale * sf_claim_speedup(curve->claim, n), NAN, NAN};
}

static void add_traces(SfPlot *plot, const SfLesson *lesson, const SfSubject *subject, int hue,
                       bool throughput)
{
    const SfSeries *series = subject->series;
    sf_trace_add_points(sf_plot_add(plot, series->name, SF_MEASURED, hue), subject,
                        throughput ? offsetof(SfPoint, throughput) : offsetof(SfPoint, speedup));
    const SfPoint *base = sf_point_at(series, 0);
    Curve curve = {sf_lesson_curve(lesson, series), throughput ? base->throughput.value : 1};
    if (!curve.claim)
        return;
    sf_trace_add_curve(sf_plot_add(plot, NULL, SF_GUIDE, hue), plot, base->n,
                       sf_largest_point(series)->n, predicted_at, &curve);
    if (isfinite(curve.claim->peak_n.value))
        sf_plot_add_rule(plot, curve.claim->peak_n.value, "predicted peak", hue);
    if (!throughput && sf_claim_nears_ceiling(curve.claim)) {
        double ceiling = sf_claim_ceiling(curve.claim);
        g_autofree char *name = g_strconcat("ceiling of ", series->name, NULL);
        sf_plot_add_level(plot, name, SF_SECOND_GUIDE, hue, ceiling);
        plot->y.to = fmax(plot->y.to, ceiling);
    }
}

/* One chart of the lesson's series that are of this kind, if there are any. */
static void add_chart(SfPage *page, const SfLesson *lesson, const GPtrArray *subjects, bool waits,
                      bool weak)
{
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    bool distrusted = false;
    bool predicted = false;
    for (guint i = 0; i < subjects->len; i++) {
        const SfSeries *series = sf_subject_at(subjects, i)->series;
        if (series->timed_waits != waits || series->weak != weak || series->points->len < 2 ||
            !g_ptr_array_find(lesson->series, series, NULL))
            continue;
        g_ptr_array_add(members, subjects->pdata[i]);
        distrusted |= sf_subject_at(subjects, i)->distrusted;
        predicted |= sf_lesson_curve(lesson, series) != NULL;
    }
    if (!members->len)
        return;
    const SfSubject *first = sf_subject_at(members, 0);
    bool throughput = sf_lesson_shows_throughput(lesson, first->series);
    g_autofree char *label =
        throughput ? sf_throughput_label(first) : g_strdup(weak ? "scaled speed-up" : "speed-up");
    g_autofree char *subject =
        g_strconcat(lesson->title, waits ? ", in timed waits" : ", on real cores", NULL);
    g_auto(SfPlot) plot = {
        .title = throughput ? "Throughput" : "Speed-up",
        .subject = subject,
        .low = first->points->len < 3,
        .caveat = sf_caveat(first->series),
        .x = sf_size_axis((const SfSubject *const *)members->pdata, members->len),
        .y = {.label = label, .quantity = throughput ? SF_QUANTITY_PLAIN : SF_QUANTITY_RATIO}};
    /* The laws are known by their shapes on linear axes. */
    plot.x.spacing = SF_LINEAR;
    for (guint i = 0; i < members->len; i++)
        add_traces(&plot, lesson, sf_subject_at(members, i), (int)i % SF_HUES, throughput);
    sf_page_plot(page, &plot, NULL, "Markers are measured, with 95%% intervals.%s%s",
                 predicted ? " Dashed lines are the predictions." : "",
                 distrusted ? " Other work disturbed the measurement: do not trust it." : "");
}

static void add_tables(SfPage *page, const SfLesson *lesson)
{
    sf_page_begin_fold(page, "Predicted and measured at every size", NULL);
    for (guint i = 0; i < lesson->series->len; i++) {
        const SfSeries *series = lesson->series->pdata[i];
        g_autofree char *title = sf_lesson_series_title(lesson, series);
        g_autoptr(SfGrid) grid = sf_lesson_grid(lesson, series, false);
        g_autoptr(GPtrArray) cautions = sf_lesson_cautions(series);
        sf_page_paragraph(page, SF_INK_STRONG, "%s", title);
        if (sf_caveat(series))
            sf_page_paragraph(page, SF_INK_FAINT, "%s.", sf_caveat(series));
        sf_page_table(page, grid);
        for (guint c = 0; c < cautions->len; c++)
            sf_page_paragraph(page, SF_INK_FAINT, "%s", (const char *)cautions->pdata[c]);
    }
    sf_page_end_fold(page);
}

static void add_outcomes(SfPage *page, const SfLesson *lesson, bool remedy)
{
    for (guint i = 0; i < lesson->claims->len; i++) {
        const SfClaim *claim = sf_claim_at(lesson, i);
        SfOutcomeWords words = sf_outcome_words(claim->outcome);
        g_autofree char *label = sf_lesson_series_label(claim->series);
        if (claim->remedy == remedy)
            sf_page_item(page, words.ink, "%s: %s %s", label, words.label, claim->message);
    }
    SfTally tally = sf_lesson_tally(lesson, remedy);
    sf_page_paragraph(page, tally.ink, "%s", tally.text);
}

static void add_section(SfPage *page, int level, const char *heading, const char *text)
{
    sf_page_heading(page, level, heading);
    if (text)
        sf_page_paragraph(page, SF_INK_PLAIN, "%s", text);
}

static void add_lesson(SfPage *page, int level, const SfLesson *lesson, const GPtrArray *subjects)
{
    add_section(page, level, "Question", lesson->question);
    add_section(page, level, "Prediction", lesson->reasoning);
    for (guint i = 0; i < lesson->claims->len; i++) {
        const SfClaim *claim = sf_claim_at(lesson, i);
        g_autofree char *label = sf_lesson_series_label(claim->series);
        sf_page_item(page, SF_INK_PLAIN, "%s: %s %s", label, claim->expectation,
                     claim->forecast ? claim->forecast : "");
    }
    add_section(page, level, "Measurement", NULL);
    for (int kind = 0; kind < 4; kind++)
        add_chart(page, lesson, subjects, kind < 2, kind % 2);
    add_outcomes(page, lesson, false);
    add_tables(page, lesson);
    g_autofree char *explanation = sf_lesson_explanation(lesson);
    if (explanation)
        add_section(page, level, "Why", explanation);
    if (lesson->remedy) {
        add_section(page, level, "Remedy", lesson->remedy);
        add_outcomes(page, lesson, true);
    }
}

char *sf_lesson_handout(const GPtrArray *lessons, const SfResult *result)
{
    bool several = lessons->len != 1;
    g_autoptr(SfPage) page =
        sf_page_new(several ? "Lessons in scaling" : ((const SfLesson *)lessons->pdata[0])->title);
    SfSource source = {result, NULL};
    g_autoptr(GPtrArray) subjects = sf_subjects_new(&source, 1, NULL);
    if (several)
        sf_page_contents(page);
    for (guint i = 0; i < lessons->len; i++) {
        const SfLesson *lesson = lessons->pdata[i];
        if (several)
            sf_page_heading(page, 2, lesson->title);
        add_lesson(page, several ? 3 : 2, lesson, subjects);
    }
    sf_page_heading(page, 2, "The machine");
    sf_page_provenance(page, &source);
    return sf_page_html(page);
}
