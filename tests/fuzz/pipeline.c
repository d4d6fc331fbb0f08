#include "support.h"

#include "data/json.h"
#include "data/result_json.h"
#include "import/import.h"
#include "model/analyse.h"
#include "model/gate/saved.h"
#include "report/comparison.h"
#include "report/export.h"
#include "report/html/report.h"
#include "report/text.h"

#include <string.h>

/* Cuts `line` into the texts that the options borrow. */
static SfImportOptions read_options(char *line)
{
    SfImportOptions options = {0};
    for (char *word; (word = strsep(&line, " "));) {
        const char *key = strsep(&word, "=");
        options.weak |= g_str_equal(key, "weak");
        if (!word)
            continue;
        if (g_str_equal(key, "n"))
            options.n = word;
        if (g_str_equal(key, "group"))
            options.group = word;
        if (g_str_equal(key, "decimal"))
            options.decimal = *word == 'c' ? ',' : '.';
        for (SfMeasure measure = SF_MEASURE_THROUGHPUT; measure <= SF_MEASURE_LATENCY; measure++) {
            if (g_str_equal(key, sf_measure_option(measure))) {
                options.measure = measure;
                options.values = word;
            }
        }
    }
    return options;
}

SfResult *fuzz_import(const uint8_t *data, size_t size)
{
    g_autofree char *input = fuzz_text(data, size);
    char *text = input;
    SfImportOptions options = {0};
    if (*text == '@' && strchr(text, '\n'))
        options = read_options(strsep(&text, "\n") + 1);
    GError *error = NULL;
    SfResult *result = sf_import(text, size - (text - input), "input", &options, &error);
    if (settled(result, &error) && !isnan(result->estimated_s))
        g_clear_pointer(&result, sf_result_free); /* no command takes a plan */
    return result;
}

static void require_printable(char *rendered)
{
    g_autofree char *text = rendered;
    REQUIRE(g_utf8_validate(text, -1, NULL));
    REQUIRE(!strchr(text, '\033'));
}

static void render(const SfResult *result)
{
    SfStyle narrow = {.columns = 40};
    require_printable(sf_text_result(result, narrow));
    require_printable(sf_text_result(result, (SfStyle){.markdown = true}));
    require_printable(sf_csv_result(result));
    require_printable(sf_html_result(result));
    if (!result->comparison)
        return;
    require_printable(sf_text_comparison(result, narrow));
    require_printable(sf_markdown_comparison(result));
    require_printable(sf_junit_comparison(result));
}

/* By both readers: the one that streams, and the one that takes a whole tree. */
static SfResult *read_back(const char *text)
{
    g_autoptr(json_t) document = sf_json_parse(text, strlen(text), "written", NULL);
    REQUIRE(document);
    g_autoptr(SfResult) whole = sf_result_from_json(document, "written", NULL);
    SfResult *streamed = sf_result_from_text(text, strlen(text), "written", NULL);
    REQUIRE(whole && streamed);
    g_autofree char *whole_text = sf_result_to_text(whole);
    g_autofree char *streamed_text = sf_result_to_text(streamed);
    REQUIRE(g_str_equal(whole_text, streamed_text));
    return streamed;
}

void fuzz_present(SfResult *result)
{
    g_autoptr(GArray) sizes = g_array_new(FALSE, FALSE, sizeof(double));
    g_array_append_vals(sizes, (double[]){3, 1000}, 2);
    SfAnalysisOptions questions = {.predict = sizes, .target = 50, .least_efficiency = 0.7};
    sf_result_analyse(result, &questions);
    render(result);

    g_autofree char *text = sf_result_to_text(result);
    g_autoptr(SfResult) again = read_back(text);
    sf_result_analyse(again, &questions);
    g_autofree char *text_again = sf_result_to_text(again);
    REQUIRE(g_str_equal(text, text_again));

    g_autoptr(SfResult) both = sf_compare_saved(result, again, 0.02, &(SfLimits){0});
    require_printable(sf_text_comparison(both, (SfStyle){0}));
}
