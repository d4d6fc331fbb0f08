/* Results for a terminal, as UTF-8 that ends with a newline. */
#pragma once

#include "base/drain.h"
#include "data/result.h"
#include "report/style.h"

/* The machine in a line, wrapped if it must be. */
char *sf_text_machine(const SfMachine *machine, SfStyle style);

/* The machine, then each series with its table, chart, fit, findings and conclusion. */
char *sf_text_result(const SfResult *result, SfStyle style);
/* Likewise, but returns only the end of the text: the rest has gone to `drain`. */
char *sf_drain_text_result(const SfResult *result, SfStyle style, SfDrain drain);

/* The sizes, CPUs, boundaries and expected duration of a plan. */
char *sf_text_plan(const SfResult *plan, SfStyle style);
