/* Reading results, tables and other tools' output, as docs/input.md describes. */
#pragma once

#include "base/error.h"
#include "data/result.h"

enum {
    SF_MOST_INPUT_BYTES = 256 << 20,
    SF_MOST_ROWS = 5000000,
    SF_MOST_COLUMNS = 20000,
    SF_MOST_VALUES = 5000000, /* rows times the columns that are read */
    SF_MOST_SERIES = 100000,
    SF_MOST_EXACT_SIZES = 50000, /* in a series; with more, N is rounded to four digits */
};

typedef enum {
    SF_MEASURE_UNKNOWN,
    SF_MEASURE_THROUGHPUT,
    SF_MEASURE_TIME, /* of the whole job */
    SF_MEASURE_SPEEDUP,
    SF_MEASURE_LATENCY, /* of one operation, while each of N workers does its own */
} SfMeasure;

/* The option that names columns of this measure, such as "time". */
const char *sf_measure_option(SfMeasure measure);

/* What the user has settled. Whatever is NULL or zero is worked out from the input. */
typedef struct {
    const char *n;
    const char *values; /* columns, with commas between, that hold `measure` */
    SfMeasure measure;
    const char *group;
    char decimal; /* '.' or ',' */
    bool weak;
} SfImportOptions;

/* A NUL must follow the text. Errors begin with `name`, and then the line if there is one. */
SfResult *sf_import(const char *text, size_t length, const char *name,
                    const SfImportOptions *options, GError **error);
