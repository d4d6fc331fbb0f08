#include "report/markdown.h"

#include <string.h>

/* Whether the character at `at` would make `text` a list item, or underline a heading. */
static bool opens_block(const char *text, const char *at)
{
    bool alone = at[1] == ' ' || at[1] == '\0';
    if (strchr("-+=", *at))
        return at == text && (alone || at[1] == *at);
    return strchr(".)", *at) && alone && at > text && at == text + strspn(text, G_CSET_DIGITS);
}

/* GitHub makes links of bare addresses. */
static bool opens_link(const char *text, const char *at)
{
    return g_str_has_prefix(at, "://") ||
           (*at == '.' && at - text >= 3 && g_ascii_strncasecmp(at - 3, "www", 3) == 0);
}

void sf_append_markdown_text(GString *out, const char *text)
{
    g_autofree char *printable = g_strstrip(sf_printable(text));
    for (const char *at = printable; *at; at++) {
        /* Entities, since some dialects know no backslash before these. */
        if (strchr("<>&", *at)) {
            g_string_append(out, *at == '<' ? "&lt;" : *at == '>' ? "&gt;" : "&amp;");
            continue;
        }
        if (strchr("\\`*_[]|~#$@", *at) || opens_block(printable, at) || opens_link(printable, at))
            g_string_append_c(out, '\\');
        g_string_append_c(out, *at);
    }
}

void sf_append_markdown(GString *out, const char *before, const char *text, const char *after)
{
    g_string_append(out, before);
    sf_append_markdown_text(out, text);
    g_string_append(out, after);
}

void sf_begin_markdown_block(GString *out)
{
    while (out->len && out->str[out->len - 1] == '\n')
        g_string_truncate(out, out->len - 1);
    g_string_append(out, out->len ? "\n\n" : "");
}

static bool ends_with_item(const GString *out)
{
    const char *newline = out->len ? memrchr(out->str, '\n', out->len - 1) : NULL;
    return newline && g_str_has_prefix(newline, "\n- ");
}

void sf_append_markdown_block(GString *out, SfInk ink, const char *lead, const char *text)
{
    const char *mark = lead + strspn(lead, " ");
    bool item = g_str_equal(mark, "- ");
    g_autofree char *line = g_strconcat(item ? "" : mark, text, NULL);
    if (!item || !ends_with_item(out))
        sf_begin_markdown_block(out);
    if (ink == SF_INK_STRONG)
        sf_append_markdown(out, *lead ? "**" : "## ", line, *lead ? "**\n" : "\n");
    else
        sf_append_markdown(out, item ? "- " : "", line, "\n");
}
