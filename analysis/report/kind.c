#include "report/kind.h"

#include "data/result_json.h"
#include "report/export.h"

#include <string.h>

enum {
    END_BYTES = 1 << 16, /* how much of each end of a file a pattern sees */
    CHECKSUM_DIGITS = 12,
};

static const char SEAL[] = "\n[//]: # (Written by scalefit, checksum ";

/* How a kind of file begins and ends. When a writer changes, add a row and keep the old one. */
typedef struct {
    SfKind kind;
    const char *start;
    const char *end;
} Outline;

#define VERDICT_END "\nThe intervals hold together at 95%\\.( Measured on .*)?\n"

static const Outline OUTLINES[] = {
    {SF_KIND_HTML,
     "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n(<.*\n)+<style id=\"chart-style\">",
     "</script>\n</body>\n</html>\n"},
    {SF_KIND_SVG,
     "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"chart\" [^<]*<title>[^<]*</title>"
     "<style>[^<]*</style><rect class=\"paper\" ",
     "</svg>\n?"},
    {SF_KIND_JUNIT, "<\\?xml .*\n<testsuites>\n  <testsuite name=\"scalefit\" ", "</testsuites>\n"},
    {SF_KIND_CSV,
     "series,kind,n,throughput,throughput_low,throughput_high,speedup,speedup_low,speedup_high,"
     "efficiency,efficiency_low,efficiency_high,serial_fraction,serial_fraction_low,"
     "serial_fraction_high,response_seconds,note,"
     "scaling,model,alpha,beta,gamma,peak_n,best_n,target_n,efficient_n,next_n,findings"
     "(,machine_efficiency,.*,net_serial_fraction_high)?\n",
     "\n"},
    /* The Markdown of version 0.1 had no seal. */
    {SF_KIND_MARKDOWN, "## [^ ]+ scalefit: (pass|inconclusive|regression|failed)\n\n", VERDICT_END},
    {SF_KIND_MARKDOWN,
     "(([^#\n]*[0-9] (core|CPU).*|Unknown machine)\n\n)?(Read as .*\n\n)?(Interrupted: .*\n\n)?"
     "(Intervals are 95%\\. .*\n\n)?"
     "(## .*\n\n((\\(achieved|Timed waits|Weak scaling): .*\n\n)*"
     "(\\| N \\|.* speed-up \\||✗ N = |\\*\\*→ )|## Summary of the machine\n|"
     "Nothing was measured\\.\n)",
     "(\n\\*\\*→ .*\\*\\*\n|\n## For all of these\n\n(- .*\n)+|"
     "\n## Summary of the machine\n(\n|- \\*\\*.*\n)+|\nNothing was measured\\.\n|" VERDICT_END
     ")"},
};

static bool matches(const char *pattern, GRegexMatchFlags flags, const char *text, size_t length)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_NEWLINE_LF, 0, NULL);
    return g_regex_match_full(regex, text, (gssize)length, 0, flags, NULL, NULL);
}

static bool has_outline(const char *text, size_t length, const Outline *outline)
{
    size_t seen = MIN(length, END_BYTES);
    g_autofree char *end = g_strconcat(outline->end, "\\z", NULL);
    return matches(outline->start, G_REGEX_MATCH_ANCHORED, text, seen) &&
           matches(end, 0, text + length - seen, seen);
}

static char *seal_of(const char *text, size_t length)
{
    g_autofree char *checksum =
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)text, length);
    return g_strdup_printf("%s%.*s)\n", SEAL, CHECKSUM_DIGITS, checksum);
}

char *sf_seal_markdown(const char *text)
{
    g_autofree char *seal = seal_of(text, strlen(text));
    return g_strconcat(text, seal, NULL);
}

static bool is_sealed(const char *text, size_t length)
{
    size_t seal_length = strlen(SEAL) + CHECKSUM_DIGITS + strlen(")\n");
    if (length < seal_length || memcmp(text + length - seal_length, SEAL, strlen(SEAL)) != 0)
        return false;
    g_autofree char *seal = seal_of(text, length - seal_length);
    return memcmp(text + length - seal_length, seal, seal_length) == 0;
}

static bool has_csv_header(const char *text, size_t length)
{
    g_autoptr(SfResult) nothing = sf_result_new();
    g_autofree char *header = sf_csv_result(nothing);
    return length >= strlen(header) && memcmp(text, header, strlen(header)) == 0;
}

SfKind sf_kind_of(const char *text, size_t length)
{
    if (length == 0)
        return SF_KIND_FOREIGN;
    if (sf_is_result_text(text, length, &(bool){false}))
        return SF_KIND_RESULT;
    if (is_sealed(text, length))
        return SF_KIND_MARKDOWN;
    if (has_csv_header(text, length))
        return SF_KIND_CSV;
    for (size_t i = 0; i < G_N_ELEMENTS(OUTLINES); i++)
        if (has_outline(text, length, &OUTLINES[i]))
            return OUTLINES[i].kind;
    return SF_KIND_FOREIGN;
}

const char *sf_kind_name(SfKind kind)
{
    static const char *const names[] = {
        [SF_KIND_FOREIGN] = "another file", [SF_KIND_RESULT] = "a JSON result",
        [SF_KIND_CSV] = "a CSV export",     [SF_KIND_MARKDOWN] = "a Markdown export",
        [SF_KIND_HTML] = "an HTML page",    [SF_KIND_JUNIT] = "a JUnit report",
        [SF_KIND_SVG] = "an SVG chart",
    };
    return names[kind];
}
