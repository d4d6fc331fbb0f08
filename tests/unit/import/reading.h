/* Importing text, and saying in one line what came of it. */
#pragma once

#include "import/import.h"
#include "support/check.h"

#include <string.h>

/* "name: 1=10 2=19,21 !4; other: ...", with each trial's throughput and each failure. */
static inline char *summarise(const SfResult *result)
{
    GString *out = g_string_new(NULL);
    for (guint s = 0; s < result->series->len; s++) {
        const SfSeries *series = sf_series_at(result, s);
        g_string_append_printf(out, "%s%s:", s ? "; " : "", series->name);
        for (guint i = 0; i < series->points->len; i++) {
            const SfPoint *point = sf_point_at(series, i);
            g_string_append_printf(out, " %g", point->n);
            for (guint t = 0; t < point->trials->len; t++) {
                const SfTrial *trial = sf_trial_at(point, t);
                g_string_append_printf(out, "%c%.9g", t ? ',' : '=',
                                       trial->operations / trial->seconds);
            }
        }
        for (guint i = 0; i < series->failures->len; i++)
            g_string_append_printf(out, " !%g", g_array_index(series->failures, SfFailure, i).n);
    }
    return g_string_free(out, FALSE);
}

/* The summary, or the error. */
static inline char *outcome_of(const char *text, const SfImportOptions *options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(SfResult) result = sf_import(text, strlen(text), "f", options, &error);
    return result ? summarise(result) : g_strdup(error->message);
}

/* An error need only begin with what is expected of it. */
typedef struct {
    const char *text;
    const char *expected;
    SfImportOptions options;
} Case;

#define AS(kind, columns)                                                                          \
    {                                                                                              \
        .measure = SF_MEASURE_##kind, .values = (columns)                                          \
    }

static inline void check_cases(const Case *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_autofree char *outcome = outcome_of(cases[i].text, &cases[i].options);
        bool is_error = g_str_has_prefix(cases[i].expected, "f:");
        if (is_error ? !g_str_has_prefix(outcome, cases[i].expected)
                     : !g_str_equal(outcome, cases[i].expected))
            fail_msg("%s\ngave     %s\nexpected %s", cases[i].text, outcome, cases[i].expected);
    }
}
