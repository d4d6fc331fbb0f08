#include "report/html/report.h"
#include "base/files.h"
#include "cli/command.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/present.h"
#include "cli/terminal.h"
#include "data/json.h"
#include "model/analyse.h"
#include "report/text_parts.h"

#include <errno.h>
#include <string.h>

enum {
    MOST_FILES = 400
};

static const SfOption own_options[] = {
    {"output", "FILE", "Write the page there (default: a new report.html); - is standard output",
     'o'},
    {"svg", "FOLDER", "Save each chart there as an SVG file of its own", 0},
    {"title", "TEXT", "The page's heading", 0},
    {"series", "TEXT", "Keep only the series whose name or settings hold this text", 0},
    {0},
};

/* The last `depth` parts of a path, without its extension. */
static char *path_tail(const char *path, guint depth)
{
    g_autofree char *full = g_canonicalize_filename(path, NULL);
    char *dot = strrchr(full, '.');
    if (dot && dot > strrchr(full, '/') + 1)
        *dot = '\0';
    g_auto(GStrv) parts = g_strsplit(full + 1, "/", -1);
    guint count = g_strv_length(parts);
    return g_strjoinv("/", parts + count - MIN(depth, count));
}

/* The shortest tails that tell the files apart, or else the paths as they were given. */
static GPtrArray *name_files(const SfArgs *args)
{
    enum {
        DEEPEST = 4
    };
    for (guint depth = 1;; depth++) {
        g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
        g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
        for (guint i = 0; i < args->operands->len; i++) {
            const char *path = sf_operand(args, i);
            char *name = depth > DEEPEST ? g_strdup(path) : path_tail(path, depth);
            if (g_str_equal(path, "-")) {
                g_free(name);
                name = g_strdup("standard input");
            }
            g_ptr_array_add(names, name);
            g_hash_table_add(seen, name);
        }
        if (g_hash_table_size(seen) == names->len || depth > DEEPEST)
            return g_steal_pointer(&names);
    }
}

/* A verdict or a survey's summary is about all its series, so it goes if any of them does. */
static void keep_matching(SfResult *result, const char *text)
{
    for (guint i = result->series->len; i-- > 0;) {
        g_autofree char *title = sf_series_title(sf_series_at(result, i));
        if (!strstr(title, text)) {
            g_ptr_array_remove_index(result->series, i);
            g_clear_pointer(&result->comparison, sf_comparison_free);
            g_clear_pointer(&result->survey, sf_survey_free);
        }
    }
}

static GPtrArray *read_results(const SfArgs *args, GError **error)
{
    g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func((GDestroyNotify)sf_result_free);
    const char *wanted = sf_arg(args, "series");
    guint series = 0;
    for (guint i = 0; i < args->operands->len; i++) {
        SfResult *result = sf_read_result(args, sf_operand(args, i), error);
        if (!result)
            return NULL;
        g_ptr_array_add(results, result);
        if (wanted)
            keep_matching(result, wanted);
        sf_result_analyse(result, NULL);
        series += result->series->len;
    }
    if (wanted && series == 0) {
        (void)sf_fail(error, "--series: no series has '%s' in its name or settings", wanted);
        return NULL;
    }
    return g_steal_pointer(&results);
}

static bool check_request(const SfArgs *args, GError **error)
{
    const char *output = sf_arg(args, "output");
    const char *folder = sf_arg(args, "svg");
    if (args->operands->len == 0)
        return sf_fail(error, "report takes one or more files, or - for standard input");
    if (args->operands->len > MOST_FILES)
        return sf_fail(error, "report takes at most %d files", MOST_FILES);
    if (folder && !sf_check_output_folder(folder, error))
        return false;
    if (g_strcmp0(output, "-") == 0)
        return !sf_flag(args, "json") ||
               sf_fail(error, "--json and -o - cannot share standard output; name a file");
    return !output ||
           (sf_check_present(args, error) && sf_output_check(output, SF_KIND_HTML, error));
}

static char *chart_path(const SfPage *page, const char *folder, guint index)
{
    g_autofree char *name = sf_page_drawing_name(page, index);
    return g_build_filename(folder, name, NULL);
}

/* The charts' names are known only once the page is made. One refusal stops every file. */
static bool check_charts(const SfPage *page, const char *folder, GError **error)
{
    for (guint i = 0; folder && i < sf_page_drawings(page)->len; i++) {
        g_autofree char *path = chart_path(page, folder, i);
        if (sf_output_is_taken(path) && !sf_output_check(path, SF_KIND_SVG, error))
            return false;
    }
    return true;
}

/* Adds each path to `saved`. */
static bool save_charts(const SfPage *page, const char *folder, json_t *saved, GError **error)
{
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return sf_fail(error, "cannot make the folder '%s': %s", folder, g_strerror(errno));
    const GPtrArray *drawings = sf_page_drawings(page);
    for (guint i = 0; i < drawings->len; i++) {
        g_autofree char *path = chart_path(page, folder, i);
        g_autofree char *text = sf_drawing_document(g_ptr_array_index(drawings, i));
        if (!sf_output_write(path, SF_KIND_SVG, text, error))
            return false;
        g_autofree char *valid = g_utf8_make_valid(path, -1);
        json_array_append_new(saved, json_string(valid));
    }
    sf_note("Saved %u chart%s in %s", drawings->len, drawings->len == 1 ? "" : "s", folder);
    return true;
}

/* Sets the document's "html" to the path, if there is a file. */
static bool save_page(SfPage *page, const char *output, json_t *document, GError **error)
{
    g_autofree char *html = sf_page_html(page);
    if (g_strcmp0(output, "-") == 0) {
        sf_print(html);
        return true;
    }
    g_autofree char *path =
        output ? g_strdup(output)
               : sf_write_new_output(".", "report", "html", html, strlen(html), error);
    if (!path || (output && !sf_output_write(path, SF_KIND_HTML, html, error)))
        return false;
    sf_note("Saved %s", path);
    g_autofree char *valid = g_utf8_make_valid(path, -1);
    json_object_set_new(document, "html", json_string(valid));
    return true;
}

static SfExit report(const SfArgs *args, GError **error)
{
    g_autoptr(GPtrArray) results = check_request(args, error) ? read_results(args, error) : NULL;
    if (!results)
        return SF_EXIT_INPUT;
    g_autoptr(GPtrArray) names = name_files(args);
    g_autofree SfSource *sources = g_new(SfSource, results->len);
    for (guint i = 0; i < results->len; i++)
        sources[i] = (SfSource){g_ptr_array_index(results, i), g_ptr_array_index(names, i)};
    g_autoptr(SfPage) page = sf_report_page(sources, results->len, sf_arg(args, "title"));

    const char *output = sf_arg(args, "output");
    const char *folder = sf_arg(args, "svg");
    g_autoptr(json_t) document = json_pack("{s:n, s:[]}", "html", "svg");
    if (!check_charts(page, folder, error) ||
        ((output || !folder) && !save_page(page, output, document, error)) ||
        (folder && !save_charts(page, folder, json_object_get(document, "svg"), error)))
        return SF_EXIT_INPUT;
    if (sf_flag(args, "json"))
        sf_print_json(document);
    return SF_EXIT_SUCCESS;
}

const SfCommand sf_report_command = {
    .name = "report",
    .usage = "FILE... [-o FILE.html] [OPTION...]",
    .summary = "Make a page of charts from results or tables",
    .description =
        "Writes one HTML file that needs no network: conclusions first, then each chart "
        "with its table. It reads whatever fit reads. Several files are set side by side, "
        "workload by workload.",
    .examples = "scalefit report results/sample.json -o sample.html\n"
                "scalefit report old-server.json new-server.json -o servers.html\n"
                "scalefit report results/sample.json --svg charts",
    .options = {own_options, sf_input_options, sf_common_options},
    .run = report,
};
