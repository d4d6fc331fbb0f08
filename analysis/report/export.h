/* Analysed results for spreadsheets. */
#pragma once

#include "data/result.h"

/* A row for each size of each series, as docs/exports.md describes. */
char *sf_csv_result(const SfResult *result);
