/*
 * As a tree, a result takes ten times its size. Nearly all of that is trials, which are read here
 * one by one, and what comes from analysis, which is only checked. Only the outline becomes a tree.
 */
#include "data/json_stream.h"
#include "data/result_json.h"
#include "data/result_parts.h"

#define SERIES "series.#"
#define POINT SERIES ".points.#"

enum {
    SERIES_STEP = 1,
    POINT_STEP = 3,
};

static bool is_among(SfJsonPath path, const char *const *patterns)
{
    while (*patterns && !sf_json_path_is(path, *patterns))
        patterns++;
    return *patterns != NULL;
}

static SfJsonChoice choose_outline(SfJsonPath path)
{
    static const char *const unread[] = {POINT ".trials.#",        POINT ".throughput",
                                         POINT ".speedup",         POINT ".efficiency",
                                         POINT ".serial_fraction", SERIES ".fit",
                                         SERIES ".regimes",        SERIES ".sizing",
                                         SERIES ".predictions",    NULL};
    if (sf_json_path_is(path, SERIES ".findings.#"))
        return SF_JSON_TAKE;
    return is_among(path, unread) ? SF_JSON_SKIP : SF_JSON_KEEP;
}

static bool check_finding(G_GNUC_UNUSED SfJsonPath path, const json_t *finding,
                          G_GNUC_UNUSED void *context, GError **error)
{
    const char *text = NULL;
    return sf_json_need_string(finding, "code", &text, error) &&
           sf_json_need_string(finding, "message", &text, error);
}

static SfJsonChoice choose_trials(SfJsonPath path)
{
    static const char *const way[] = {"series", SERIES,          SERIES ".points",
                                      POINT,    POINT ".trials", NULL};
    if (sf_json_path_is(path, POINT ".trials.#"))
        return SF_JSON_TAKE;
    return is_among(path, way) ? SF_JSON_ENTER : SF_JSON_SKIP;
}

static bool read_trial(SfJsonPath path, const json_t *trial, void *result, GError **error)
{
    const SfSeries *series = sf_series_at(result, (guint)path.steps[SERIES_STEP].index);
    return sf_json_read_trial(trial, sf_point_at(series, (guint)path.steps[POINT_STEP].index),
                              error);
}

static SfResult *read_outline(const char *text, size_t length, const char *name, GError **error)
{
    SfJsonFilter filter = {choose_outline, check_finding, NULL};
    g_autoptr(json_t) outline = sf_json_parse_parts(text, length, name, &filter, error);
    return outline ? sf_result_from_json(outline, name, error) : NULL;
}

SfResult *sf_result_from_text(const char *text, size_t length, const char *name, GError **error)
{
    g_autoptr(SfResult) result = read_outline(text, length, name, error);
    SfJsonFilter filter = {choose_trials, read_trial, result};
    g_autoptr(json_t) rest =
        result ? sf_json_parse_parts(text, length, name, &filter, error) : NULL;
    return rest ? g_steal_pointer(&result) : NULL;
}

static SfJsonChoice choose_heading(SfJsonPath path)
{
    static const char *const heading[] = {"format", "interrupted", NULL};
    return is_among(path, heading) ? SF_JSON_KEEP : SF_JSON_SKIP;
}

bool sf_is_result_text(const char *text, size_t length, bool *interrupted)
{
    SfJsonFilter filter = {.choose = choose_heading};
    g_autoptr(json_t) heading = sf_json_parse_parts(text, length, "", &filter, NULL);
    *interrupted = json_is_true(json_object_get(heading, "interrupted"));
    return g_strcmp0(json_string_value(json_object_get(heading, "format")), SF_RESULT_FORMAT) == 0;
}
