#include "report/html/page.h"

#include "report/html/table.h"
#include "report/svg/markup.h"

enum {
    LONGEST_FILE_STEM = 60
};

struct SfPage {
    char *title;
    GString *body;
    const char *open_list; /* "ul", "dl" or NULL */
    GString *contents;
    guint sections;
    gssize contents_at; /* in `body`, or -1 */
    GPtrArray *drawings;
};

static const char *const INK_ATTRIBUTES[] = {
    [SF_INK_PLAIN] = "",
    [SF_INK_STRONG] = " class=\"strong\"",
    [SF_INK_FAINT] = " class=\"faint\"",
    [SF_INK_MEASURED] = "",
    [SF_INK_MODEL] = "",
    [SF_INK_WARNING] = " class=\"warning\"",
    [SF_INK_FAILURE] = " class=\"failure\"",
};

SfPage *sf_page_new(const char *title)
{
    SfPage *page = g_new(SfPage, 1);
    *page = (SfPage){.title = g_strdup(title),
                     .body = g_string_new(NULL),
                     .contents = g_string_new(NULL),
                     .contents_at = -1,
                     .drawings = g_ptr_array_new_with_free_func((GDestroyNotify)sf_drawing_free)};
    sf_append_element(page->body, "<h1>", title, "</h1>\n");
    return page;
}

void sf_page_free(SfPage *page)
{
    if (!page)
        return;
    g_free(page->title);
    g_string_free(page->body, TRUE);
    g_string_free(page->contents, TRUE);
    g_ptr_array_unref(page->drawings);
    g_free(page);
}

/* `list` is NULL for no list. */
static GString *within_list(SfPage *page, const char *list)
{
    if (g_strcmp0(list, page->open_list) != 0) {
        if (page->open_list)
            g_string_append_printf(page->body, "</%s>\n", page->open_list);
        if (list)
            g_string_append_printf(page->body, "<%s>\n", list);
        page->open_list = list;
    }
    return page->body;
}

GString *sf_page_markup(SfPage *page)
{
    return within_list(page, NULL);
}

void sf_page_heading(SfPage *page, int level, const char *text)
{
    GString *out = sf_page_markup(page);
    if (level != 2) {
        sf_append_element(out, "<h3>", text, "</h3>\n");
        return;
    }
    page->sections++;
    g_string_append_printf(out, "<h2 id=\"section-%u\"", page->sections);
    sf_append_element(out, ">", text, "</h2>\n");
    g_string_append_printf(page->contents, "<a href=\"#section-%u\"", page->sections);
    sf_append_element(page->contents, ">", text, "</a>\n");
}

void sf_page_contents(SfPage *page)
{
    page->contents_at = (gssize)sf_page_markup(page)->len;
    g_string_truncate(page->contents, 0);
}

G_GNUC_PRINTF(4, 0)
static void append_inked(GString *out, const char *tag, SfInk ink, const char *format,
                         va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    g_string_append_printf(out, "<%s%s>", tag, INK_ATTRIBUTES[ink]);
    sf_append_escaped(out, text);
    g_string_append_printf(out, "</%s>\n", tag);
}

void sf_page_paragraph(SfPage *page, SfInk ink, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    append_inked(sf_page_markup(page), "p", ink, format, arguments);
    va_end(arguments);
}

void sf_page_item(SfPage *page, SfInk ink, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    append_inked(within_list(page, "ul"), "li", ink, format, arguments);
    va_end(arguments);
}

void sf_page_term(SfPage *page, const char *term, const char *text)
{
    if (!text)
        return;
    sf_append_element(within_list(page, "dl"), "<dt>", term, "</dt>");
    sf_append_element(page->body, "<dd>", text, "</dd>\n");
}

void sf_page_code(SfPage *page, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_string_append(sf_page_markup(page), "<pre><code>");
    for (char **line = lines; *line; line++)
        sf_append_element(page->body, line == lines ? "" : "\n", *line, "");
    g_string_append(page->body, "</code></pre>\n");
}

void sf_page_table(SfPage *page, const SfGrid *grid)
{
    if (grid)
        sf_append_html_table(sf_page_markup(page), grid);
}

void sf_page_figure(SfPage *page, SfDrawing *drawing, const char *caption, const SfGrid *table)
{
    GString *out = sf_page_markup(page);
    g_ptr_array_add(page->drawings, drawing);
    g_autofree char *name = sf_page_drawing_name(page, page->drawings->len - 1);
    sf_append_element(out, "<figure><figcaption><b>", drawing->title, ".</b> ");
    sf_append_escaped(out, caption);
    g_string_append_printf(out, " <a class=\"save\" download=\"%s\" hidden>Save SVG</a>", name);
    g_string_append(out, "</figcaption>\n");
    sf_append_drawing(out, drawing);
    sf_page_table(page, table);
    g_string_append(out, "</figure>\n");
}

void sf_page_begin_fold(SfPage *page, const char *title, const char *summary)
{
    sf_append_element(sf_page_markup(page), "<details><summary><b>", title, "</b>");
    sf_append_element(page->body, " ", summary ? summary : "", "</summary>\n");
}

void sf_page_end_fold(SfPage *page)
{
    g_string_append(sf_page_markup(page), "</details>\n");
}

char *sf_page_html(SfPage *page)
{
    GString *out = g_string_new(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
        "style-src 'unsafe-inline'; script-src 'unsafe-inline'; connect-src blob:\">\n"
        "<link rel=\"icon\" href=\"data:,\">\n");
    sf_append_element(out, "<title>", page->title, "</title>\n");
    g_string_append_printf(out,
                           "<style id=\"chart-style\">%s</style>\n<style>%s</style>\n"
                           "</head>\n<body>\n<main>\n",
                           sf_report_asset("chart.css"), sf_report_asset("page.css"));
    gssize start = (gssize)out->len;
    g_string_append(out, sf_page_markup(page)->str);
    if (page->contents_at >= 0 && page->contents->len > 0) {
        g_autofree char *nav =
            g_strconcat("<nav aria-label=\"Contents\">\n", page->contents->str, "</nav>\n", NULL);
        g_string_insert(out, start + page->contents_at, nav);
    }
    g_string_append_printf(out, "</main>\n<script>\n%s%s</script>\n</body>\n</html>\n",
                           sf_report_asset("page.js"), sf_report_asset("explorer.js"));
    return g_string_free(out, FALSE);
}

const GPtrArray *sf_page_drawings(const SfPage *page)
{
    return page->drawings;
}

char *sf_page_drawing_name(const SfPage *page, guint index)
{
    const SfDrawing *drawing = g_ptr_array_index(page->drawings, index);
    GString *name = g_string_new(NULL);
    g_string_printf(name, "%02u", index + 1);
    bool apart = true;
    for (const char *c = drawing->title; *c && name->len < LONGEST_FILE_STEM; c++) {
        if (g_ascii_isalnum(*c))
            g_string_append_printf(name, "%s%c", apart ? "-" : "", g_ascii_tolower(*c));
        apart = !g_ascii_isalnum(*c);
    }
    return g_string_free(g_string_append(name, ".svg"), FALSE);
}
