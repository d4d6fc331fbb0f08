/* Reading what `fit`, `report` and `compare` are given: a result, a table or a tool's output. */
#pragma once

#include "cli/options.h"
#include "data/result.h"

/* --n, --throughput, --time, --speedup, --group and --weak, among others. */
extern const SfOption sf_input_options[];

/*
 * "-" is standard input. The result is not analysed yet, and a plan is refused. How anything but a
 * scalefit result was read is said on standard error, and kept in `read_as`.
 */
SfResult *sf_read_result(const SfArgs *args, const char *path, GError **error);
