#include "report/html/report.h"

#include "report/html/sections.h"
#include "report/text.h"

/* The more series a page has, the less each one gets. */
enum {
    MOST_IN_FULL = 8,  /* with every chart */
    MOST_CHARTED = 20, /* folded, with their throughput chart */
    MOST_FOLDED = 60,  /* folded, with its table; the overlays have the curves */
};

static const size_t MOST_SURVEYS_IN_FULL = 2;

typedef struct {
    SfPage *page;
    const SfSource *sources;
    size_t count;
    GPtrArray *subjects;
} Report;

/* Among several sources, says which one follows. */
static void name_source(const Report *report, const SfSource *source)
{
    if (report->count > 1 && source->name)
        sf_page_heading(report->page, 3, source->name);
}

static void add_byline(const Report *report)
{
    const SfResult *result = report->sources->result;
    if (report->count > 1) {
        sf_page_paragraph(report->page, SF_INK_FAINT, "%zu results. Intervals are 95%%.",
                          report->count);
        return;
    }
    g_autofree char *origin = result->machine ? sf_text_machine(result->machine, (SfStyle){0})
                                              : g_strdup(report->sources->name);
    sf_page_paragraph(report->page, SF_INK_FAINT, "%s%sIntervals are 95%%.",
                      origin ? g_strchomp(origin) : "", origin ? ". " : "");
}

static void add_survey(const Report *report, const SfSource *source)
{
    const SfSurvey *survey = source->result->survey;
    if (!survey || survey->answers->len == 0)
        return;
    bool folded = report->count > MOST_SURVEYS_IN_FULL && source->name;
    if (folded)
        sf_page_begin_fold(report->page, source->name, "the survey's summary");
    else
        name_source(report, source);
    for (guint i = 0; i < survey->answers->len; i++) {
        const SfAnswer *answer = &g_array_index(survey->answers, SfAnswer, i);
        sf_page_term(report->page, answer->label, answer->message);
    }
    if (folded)
        sf_page_end_fold(report->page);
}

static void add_answers(const Report *report, const SfSource *source)
{
    const SfResult *result = source->result;
    if (result->comparison || result->interrupted)
        name_source(report, source);
    if (result->interrupted)
        sf_page_paragraph(report->page, SF_INK_WARNING,
                          "Interrupted: this is what was measured until then.");
    sf_page_verdict(report->page, source);
    add_survey(report, source);
}

/* The sides of a comparison and the series of a survey are evidence, not the point. */
static bool is_folded(const Report *report, const SfSubject *subject)
{
    return report->subjects->len > MOST_IN_FULL || subject->side || subject->source->result->survey;
}

static void add_conclusions(const Report *report)
{
    SfPage *page = report->page;
    sf_page_heading(page, 2, "Conclusions");
    gsize start = sf_page_markup(page)->len;
    if (report->count == 1)
        add_answers(report, report->sources);
    if (report->count > 1 || !report->sources->result->survey)
        sf_page_rankings(page, report->subjects);
    guint untold = 0;
    for (guint i = 0; i < report->subjects->len; i++) {
        const SfSubject *subject = sf_subject_at(report->subjects, i);
        const char *conclusion = subject->series->analysis->conclusion;
        /* A failure is never folded away. */
        if (!is_folded(report, subject) || (subject->series->failures->len && !subject->side))
            sf_page_term(page, subject->label, conclusion);
        else
            untold += !subject->side;
    }
    if (untold > 0)
        sf_page_paragraph(page, SF_INK_FAINT,
                          "The conclusion of each series stands under “Each series”.");
    for (size_t i = 0; report->count > 1 && i < report->count; i++)
        add_answers(report, &report->sources[i]);
    if (sf_page_markup(page)->len == start)
        sf_page_paragraph(page, SF_INK_PLAIN, "Nothing was measured.");
}

static void add_series(SfPage *page, const SfSubject *subject, guint series_count)
{
    if (!g_str_equal(subject->workload, subject->short_name))
        sf_page_paragraph(page, SF_INK_FAINT, "%s", subject->workload);
    sf_page_findings(page, subject);
    if (series_count <= MOST_CHARTED)
        sf_page_throughput(page, subject);
    else
        sf_page_throughput_table(page, subject);
    sf_page_fit(page, subject);
    if (series_count <= MOST_IN_FULL) {
        sf_page_efficiency(page, subject);
        sf_page_serial_fraction(page, subject);
        sf_page_residuals(page, subject);
        sf_page_time_spent(page, subject);
        sf_page_lock_waits(page, subject);
        sf_page_fairness(page, subject);
    }
}

static void add_folded_series(const Report *report)
{
    SfPage *page = report->page;
    guint count = report->subjects->len;
    guint folded = 0;
    for (guint i = 0; i < count; i++) {
        const SfSubject *subject = sf_subject_at(report->subjects, i);
        if (!is_folded(report, subject))
            continue;
        if (folded++ == 0) {
            sf_page_heading(page, 2, "Each series");
            if (count > MOST_IN_FULL)
                sf_page_paragraph(page, SF_INK_FAINT,
                                  "With this many series, each has only its throughput %s. "
                                  "scalefit report --series NAME gives every chart of a few.",
                                  count > MOST_CHARTED ? "table" : "chart");
        }
        const char *conclusion = subject->series->analysis->conclusion;
        if (folded == MOST_FOLDED + 1)
            sf_page_paragraph(page, SF_INK_FAINT, "The rest have only their conclusion.");
        if (folded > MOST_FOLDED) {
            sf_page_term(page, subject->label, conclusion);
            continue;
        }
        sf_page_begin_fold(page, subject->label, conclusion);
        add_series(page, subject, count);
        sf_page_end_fold(page);
    }
}

static bool has_changes(const SfSource *source)
{
    return source->result->comparison && source->result->comparison->scenarios->len > 0;
}

/* A section with a part for each source that has one. */
static void add_per_source(const Report *report, const char *heading, bool (*has)(const SfSource *),
                           void (*add)(SfPage *, const SfSource *))
{
    guint added = 0;
    for (const SfSource *source = report->sources; source < report->sources + report->count;
         source++) {
        if (has && !has(source))
            continue;
        if (added++ == 0)
            sf_page_heading(report->page, 2, heading);
        name_source(report, source);
        add(report->page, source);
    }
}

static void add_explorer(const Report *report)
{
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    guint count = 0;
    for (guint i = 0; i < report->subjects->len; i++)
        if (sf_can_explore(sf_subject_at(report->subjects, i)) && ++count <= MOST_IN_FULL)
            g_ptr_array_add(chosen, g_ptr_array_index(report->subjects, i));
    if (count > 0)
        sf_page_heading(report->page, 2, "Explore the law");
    if (count > MOST_IN_FULL)
        sf_page_paragraph(report->page, SF_INK_FAINT, "For the first %d series.", MOST_IN_FULL);
    sf_page_explorer(report->page, chosen);
}

SfPage *sf_report_page(const SfSource *sources, size_t count, const char *title)
{
    SfPage *page = sf_page_new(title ? title : "Scaling report");
    guint left_out;
    g_autoptr(GPtrArray) subjects = sf_subjects_new(sources, count, &left_out);
    Report report = {page, sources, count, subjects};
    add_byline(&report);
    if (left_out > 0)
        sf_page_paragraph(page, SF_INK_WARNING,
                          "This page is about the first %u series; %u more are left out.",
                          subjects->len, left_out);
    add_conclusions(&report);
    sf_page_contents(page);

    add_per_source(&report, "Comparison", has_changes, sf_page_changes);
    g_autoptr(GArray) groups = sf_group_subjects(subjects);
    if (groups->len > 0)
        sf_page_heading(page, 2, "Side by side");
    sf_page_overlays(page, subjects);
    for (guint i = 0; i < subjects->len; i++) {
        const SfSubject *subject = sf_subject_at(subjects, i);
        if (!is_folded(&report, subject)) {
            sf_page_heading(page, 2, subject->label);
            add_series(page, subject, subjects->len);
        }
    }
    add_folded_series(&report);
    add_explorer(&report);
    add_per_source(&report, "Between cores", sf_has_core_latencies, sf_page_core_latencies);
    add_per_source(&report, "How it was measured", NULL, sf_page_provenance);
    return page;
}

char *sf_html_result(const SfResult *result)
{
    g_autoptr(SfPage) page = sf_report_page(&(SfSource){result, NULL}, 1, NULL);
    return sf_page_html(page);
}
