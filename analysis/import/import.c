#include "import/import.h"

#include "data/result_json.h"
#include "import/format.h"

#include <string.h>

extern const SfFormatReader sf_gbench_format;
extern const SfFormatReader sf_gbench_text_format;
extern const SfFormatReader sf_hyperfine_format;
extern const SfFormatReader sf_jmh_format;
extern const SfFormatReader sf_gobench_format;
extern const SfFormatReader sf_sysbench_format;
extern const SfFormatReader sf_will_it_scale_format;
extern const SfFormatReader sf_hyperfine_csv_format;
extern const SfFormatReader sf_table_format;

/* The first that recognises the input reads it. */
static const SfFormatReader *const FORMATS[] = {
    &sf_gbench_format,        &sf_hyperfine_format,     &sf_jmh_format,
    &sf_gbench_text_format,   &sf_gobench_format,       &sf_sysbench_format,
    &sf_will_it_scale_format, &sf_hyperfine_csv_format, &sf_table_format,
};

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
static const char BLANKS[] = " \t\r\n";

const char *sf_measure_option(SfMeasure measure)
{
    static const char *const options[] = {[SF_MEASURE_THROUGHPUT] = "throughput",
                                          [SF_MEASURE_TIME] = "time",
                                          [SF_MEASURE_SPEEDUP] = "speedup",
                                          [SF_MEASURE_LATENCY] = "latency"};
    return options[measure];
}

static bool check_text(const char *text, size_t length, GError **error)
{
    const char *bad = NULL;
    if (g_utf8_validate_len(text, length, &bad))
        return text[strspn(text, BLANKS)] || sf_fail_at(error, 1U, "the file is empty");
    SfLine line = {.rest = text, .start = text};
    while (sf_next_line(&line) && line.start + line.length < bad)
        continue;
    return sf_fail_at(error, line.number + (line.start + line.length < bad || !line.number),
                      "this is not UTF-8 text; save it as UTF-8, and a spreadsheet as CSV UTF-8");
}

/* A table's title may begin with a bracket too. JSON after other text is faulty JSON, not a table.
 */
static bool is_json(const char *text)
{
    text += strspn(text, BLANKS);
    if (*text == '[')
        return strchr("{[]\"", text[1 + strspn(text + 1, BLANKS)]);
    return *text == '{' || (strstr(text, "\": ") && (strstr(text, "\n{") || strstr(text, "\n[")));
}

static char *replace_all(const char *text, const char *pattern, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(regex, text, -1, 0, replacement, 0, NULL);
}

/* Without a terminal's colours, or Google Benchmark's NaN, which is not JSON. NULL if it has none.
 */
static char *mend(const char *text)
{
    if (strchr(text, '\033'))
        return replace_all(text, "\033\\[[0-9;]*[mK]", "");
    if (strstr(text, "\"benchmarks\"") && (strstr(text, "NaN") || strstr(text, "Infinity")))
        return replace_all(text, "\": -?(NaN|Infinity)(?=,?\\r?\\n)", "\": null");
    return NULL;
}

static SfResult *read_foreign(const SfInput *source, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
        const SfFormatReader *format = FORMATS[i];
        if (format->json != (source->document != NULL) || !format->recognise(source))
            continue;
        g_autoptr(SfCollector) collector = sf_collector_new(format->name, source->options->weak);
        return format->read(source, collector, error) ? sf_collector_finish(collector, error)
                                                      : NULL;
    }
    (void)sf_fail(error, "this JSON is not a scalefit result, nor from Google Benchmark, hyperfine "
                         "or JMH");
    return NULL;
}

/* For a result that was measured or imported without --weak. */
static void make_weak(SfSeries *series)
{
    for (guint i = 0; series->timed && !series->weak && i < series->points->len; i++) {
        const SfPoint *point = sf_point_at(series, i);
        for (guint t = 0; t < point->trials->len; t++)
            sf_trial_at(point, t)->operations *= point->n;
    }
    series->weak = true;
}

static SfResult *apply_options(SfResult *result, const SfImportOptions *options)
{
    for (guint i = 0; result && options->weak && i < result->series->len; i++)
        make_weak(sf_series_at(result, i));
    return result;
}

/* Puts the name before the cause, which may begin with a line's number. */
static SfResult *blame(const char *name, GError **error)
{
    g_prefix_error(error, "%s%s", name, error && *(*error)->message == ':' ? "" : ": ");
    return NULL;
}

static bool calls_itself_a_result(const char *text)
{
    return g_regex_match_simple("\"format\"\\s*:\\s*\"" SF_RESULT_FORMAT "\"", text, G_REGEX_RAW,
                                0);
}

static SfResult *read_source(SfInput source, GError **error)
{
    bool json = is_json(source.text);
    size_t length = strlen(source.text);
    if (json && calls_itself_a_result(source.text))
        return apply_options(sf_result_from_text(source.text, length, source.name, error),
                             source.options);
    g_autoptr(json_t) document =
        json ? sf_json_parse(source.text, length, source.name, error) : NULL;
    if (json && !document)
        return NULL;
    if (json_object_get(document, "format"))
        return apply_options(sf_result_from_json(document, source.name, error), source.options);
    source.document = document;
    SfResult *result = read_foreign(&source, error);
    return result ? result : blame(source.name, error);
}

SfResult *sf_import(const char *text, size_t length, const char *name,
                    const SfImportOptions *options, GError **error)
{
    size_t mark = g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    if (!check_text(text + mark, length - mark, error))
        return blame(name, error);
    g_autofree char *mended = mend(text + mark);
    return read_source((SfInput){name, mended ? mended : text + mark, NULL, options}, error);
}
