/*
 * Charts and sections for a page. Each adds nothing if the data cannot show it. For example:
 *
 *     g_autoptr(SfPage) page = sf_page_new("Amdahl's ceiling");
 *     SfSource source = {result, NULL};
 *     g_autoptr(GPtrArray) subjects = sf_subjects_new(&source, 1, NULL);
 *     sf_page_paragraph(page, SF_INK_PLAIN, "How much faster can it get?");
 *     sf_page_throughput(page, sf_subject_at(subjects, 0));
 *     g_autofree char *html = sf_page_html(page);
 */
#pragma once

#include "report/html/groups.h"
#include "report/html/page.h"

/* One series: a chart, with its caption and table. */
void sf_page_throughput(SfPage *page, const SfSubject *subject);
void sf_page_efficiency(SfPage *page, const SfSubject *subject);
void sf_page_serial_fraction(SfPage *page, const SfSubject *subject);
void sf_page_residuals(SfPage *page, const SfSubject *subject);
void sf_page_time_spent(SfPage *page, const SfSubject *subject);
void sf_page_lock_waits(SfPage *page, const SfSubject *subject);
void sf_page_fairness(SfPage *page, const SfSubject *subject);

/* The table of the throughput chart alone. */
void sf_page_throughput_table(SfPage *page, const SfSubject *subject);

/* One series: its failures and findings; its fit, regimes, predictions and sizing answers. */
void sf_page_findings(SfPage *page, const SfSubject *subject);
void sf_page_fit(SfPage *page, const SfSubject *subject);

/* Sliders for alpha and beta over each subject's points, one subject at a time. Needs scripts. */
void sf_page_explorer(SfPage *page, const GPtrArray *subjects);
bool sf_can_explore(const SfSubject *subject);

/* The subjects, on as few charts as can hold them without misleading. */
void sf_page_overlays(SfPage *page, const GPtrArray *subjects);
/* One such chart, of a group that the caller chose. Each member must have a best size. */
void sf_page_group(SfPage *page, const SfGroup *group);
/* For each overlay of throughput, a term that names the highest and the lowest. */
void sf_page_rankings(SfPage *page, const GPtrArray *subjects);

/* The verdict of a source's comparison, with its notes and checks; then its charts. */
void sf_page_verdict(SfPage *page, const SfSource *source);
void sf_page_changes(SfPage *page, const SfSource *source);

void sf_page_core_latencies(SfPage *page, const SfSource *source);
bool sf_has_core_latencies(const SfSource *source);

/* The machine, and how to get the result again. */
void sf_page_provenance(SfPage *page, const SfSource *source);
