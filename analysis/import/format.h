/* What the reader of a format is given, and what it must do. Each is one file of formats/. */
#pragma once

#include "data/json.h"
#include "import/collector.h"

typedef struct {
    const char *name;
    const char *text;       /* valid UTF-8, without a byte order mark */
    const json_t *document; /* NULL unless the text is JSON */
    const SfImportOptions *options;
} SfInput;

typedef struct {
    const char *name;
    bool json;
    bool (*recognise)(const SfInput *source);
    /* An error that is about one line is set with sf_fail_at. */
    bool (*read)(const SfInput *source, SfCollector *collector, GError **error);
} SfFormatReader;

/* As sf_fail. sf_import puts the file's name before every error, and this adds the line. */
#define sf_fail_at(error, line, format, ...) sf_fail(error, ":%u: " format, line, ##__VA_ARGS__)

/* Steps through text whose lines end in LF, CRLF or CR. Start with {.rest = text}. */
typedef struct {
    const char *rest;
    const char *start;
    size_t length;
    guint number;
} SfLine;

bool sf_next_line(SfLine *line);

/* For formats that leave no doubt: fails if the user named columns. */
bool sf_refuse_columns(const SfInput *source, GError **error);

/* Reads a table whose `columns` hold `measure`, unless the user says otherwise. */
bool sf_read_known_table(const SfInput *source, SfMeasure measure, const char *columns,
                         SfCollector *collector, GError **error);
