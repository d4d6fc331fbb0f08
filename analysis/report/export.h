/* Analysed results for spreadsheets and documents. */
#pragma once

#include "data/result.h"

/* A row for each size of each series, as docs/exports.md describes. */
char *sf_csv_result(const SfResult *result);

/* GitHub's dialect: for each series, its table, fit, findings and conclusion. */
char *sf_markdown_result(const SfResult *result);
