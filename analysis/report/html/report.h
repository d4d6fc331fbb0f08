/* The whole report: conclusions, then charts, then the machine. */
#pragma once

#include "report/html/page.h"
#include "report/html/subject.h"

/* `title` may be NULL. */
SfPage *sf_report_page(const SfSource *sources, size_t count, const char *title);

/* The report of one analysed result, as a document. */
char *sf_html_result(const SfResult *result);
