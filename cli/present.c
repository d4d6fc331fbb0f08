#include "cli/present.h"

#include "cli/limits.h"
#include "cli/output.h"
#include "cli/terminal.h"
#include "data/masking.h"
#include "data/result_json.h"
#include "report/comparison.h"
#include "report/export.h"
#include "report/html/report.h"
#include "report/text.h"

#include <sys/stat.h>
#include <unistd.h>

const SfOption sf_present_options[] = {
    {"csv", "FILE", "Write a row for each size as CSV; - is standard output", 0},
    {"markdown", "FILE", "Write the tables and findings as Markdown; - is standard output", 0},
    {"html", "FILE", "Write a page with the conclusions and charts; - is standard output", 0},
    {0},
};

typedef struct {
    const char *option;
    SfKind kind;
    char *(*render)(const SfResult *result);
} Export;

static bool has_sides(const SfResult *result)
{
    return result->comparison && result->comparison->scenarios->len;
}

/* A verdict follows the series, unless it has tables of its own. */
static char *render_markdown(const SfResult *result)
{
    SfStyle style = {.markdown = true};
    g_autofree char *series = has_sides(result) ? g_strdup("") : sf_text_result(result, style);
    g_autofree char *verdict = result->comparison ? sf_markdown_comparison(result) : NULL;
    g_autofree char *text = g_strconcat(series, *series && verdict ? "\n" : "", verdict, NULL);
    return sf_seal_markdown(text);
}

static const Export EXPORTS[] = {
    {"csv", SF_KIND_CSV, sf_csv_result},
    {"markdown", SF_KIND_MARKDOWN, render_markdown},
    {"html", SF_KIND_HTML, sf_html_result},
    {"junit", SF_KIND_JUNIT, sf_junit_comparison},
};

static bool is_standard_output(const char *path)
{
    return g_strcmp0(path, "-") == 0;
}

GPtrArray *sf_export_files(const SfArgs *args)
{
    GPtrArray *files = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(EXPORTS); i++) {
        const char *path = sf_arg(args, EXPORTS[i].option);
        if (path && !is_standard_output(path))
            g_ptr_array_add(files, (char *)path);
    }
    return files;
}

/* Such as /dev/stdout, unless that is a terminal or /dev/null. */
static bool leads_to_standard_output(const char *path)
{
    struct stat file;
    struct stat out;
    return path && stat(path, &file) == 0 && fstat(STDOUT_FILENO, &out) == 0 &&
           !S_ISCHR(out.st_mode) && file.st_dev == out.st_dev && file.st_ino == out.st_ino;
}

static bool spares_json(const SfArgs *args, const char *option, GError **error)
{
    return !sf_flag(args, "json") || !leads_to_standard_output(sf_arg(args, option)) ||
           sf_fail(error, "--json and --%s cannot share standard output; name a file", option);
}

static bool check_file(const SfArgs *args, size_t index, GError **error)
{
    const char *path = sf_arg(args, EXPORTS[index].option);
    if (!sf_output_spares_inputs(args, path, error))
        return false;
    bool taken = sf_is_same_file(path, sf_arg(args, "output"));
    for (size_t i = 0; i < index; i++)
        taken |= sf_is_same_file(path, sf_arg(args, EXPORTS[i].option));
    return taken ? sf_fail(error, "another option writes to '%s' too", path)
                 : sf_output_check(path, EXPORTS[index].kind, error);
}

bool sf_check_present(const SfArgs *args, GError **error)
{
    const char *printer = sf_flag(args, "json") ? "json" : NULL;
    if (!sf_output_spares_inputs(args, sf_arg(args, "output"), error))
        return sf_blame_option(args, "output", error);
    if (is_standard_output(sf_arg(args, "output")))
        return sf_fail(error, "-o needs a file; --json prints the result on standard output");
    if (!spares_json(args, "output", error))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(EXPORTS); i++) {
        const char *option = EXPORTS[i].option;
        if (!spares_json(args, option, error))
            return false;
        if (is_standard_output(sf_arg(args, option))) {
            if (printer)
                return sf_fail(error, "--%s and --%s cannot share standard output; name a file",
                               printer, option);
            printer = option;
        } else if (sf_arg(args, option) && !check_file(args, i, error)) {
            return sf_blame_option(args, option, error);
        }
    }
    return true;
}

static void print_text(const SfResult *result, SfTextOf text_of)
{
    SfStyle style = sf_stream_style(stdout);
    sf_print_and_free(text_of(result, style));
    if (result->comparison)
        sf_print_and_free(sf_text_comparison(result, style));
}

static bool present(const SfResult *result, bool finished, SfTextOf text_of, const SfArgs *args,
                    GError **error)
{
    const Export *printed = NULL;
    bool written = true;
    for (size_t i = 0; i < G_N_ELEMENTS(EXPORTS); i++) {
        const char *path = sf_arg(args, EXPORTS[i].option);
        if (is_standard_output(path)) {
            printed = &EXPORTS[i];
        } else if (path && sf_result_has_content(result)) {
            g_autofree char *text = EXPORTS[i].render(result);
            written &= (finished ? sf_output_write : sf_output_write_unfinished)(
                path, EXPORTS[i].kind, text, written ? error : NULL);
        }
    }
    if (printed)
        sf_print_and_free(printed->render(result));
    else if (sf_flag(args, "json"))
        sf_print_and_free(sf_result_drain_text(result, sf_print));
    else
        print_text(result, text_of);
    return written;
}

/* Prints all but the end as it goes, since a table can hold thousands of series. */
static char *text_in_pieces(const SfResult *result, SfStyle style)
{
    return sf_drain_text_result(result, style, sf_print);
}

bool sf_present(const SfResult *result, const SfArgs *args, GError **error)
{
    return present(result, true, text_in_pieces, args, error);
}

SfExit sf_deliver(SfResult *result, SfTextOf text_of, const SfArgs *args, SfStore *store,
                  const GError *failure, GError **error)
{
    sf_result_mask_secrets(result);
    bool finished = !result->interrupted;
    /* Saved first, since a slow reader can hold up the text. An empty result replaces nothing. */
    bool delivered = true;
    if (store && sf_result_has_content(result)) {
        g_autofree char *document = sf_result_to_text(result);
        delivered = sf_store_save(store, document, finished, error);
    }
    if (sf_result_has_content(result) || sf_flag(args, "json"))
        delivered &= present(result, finished, text_of, args, delivered ? error : NULL);
    if (failure && delivered)
        g_propagate_error(error, g_error_copy(failure));
    return sf_verdict_status(result);
}
