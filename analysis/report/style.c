#include "report/style.h"

#include "report/markdown.h"

#include <string.h>

enum {
    USUAL_COLUMNS = 80,
    LEAST_COLUMNS = 40,
    MOST_COLUMNS = 100,
};

int sf_style_width(SfStyle style)
{
    return style.columns > 0 ? CLAMP(style.columns, LEAST_COLUMNS, MOST_COLUMNS) : USUAL_COLUMNS;
}

/* Control characters, and those that reverse the direction of the text after them. */
static bool steers_terminal(gunichar c)
{
    return g_unichar_iscntrl(c) || (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

char *sf_printable(const char *text)
{
    const char *plain = text;
    while (g_ascii_isprint(*plain))
        plain++;
    if (!*plain)
        return g_memdup2(text, plain - text + 1);
    char *valid = g_utf8_make_valid(text, -1);
    char *kept = valid;
    for (const char *next = valid; *next;) {
        gunichar c = g_utf8_get_char(next);
        next = g_utf8_next_char(next);
        if (c == '\n' || c == '\t' || c == '\r')
            c = ' ';
        kept += g_unichar_to_utf8(steers_terminal(c) ? '?' : c, kept);
    }
    *kept = '\0';
    return valid;
}

static int character_width(const char *character)
{
    if ((unsigned char)*character < 0x80)
        return 1;
    gunichar c = g_utf8_get_char(character);
    return g_unichar_iszerowidth(c) ? 0 : 1 + g_unichar_iswide(c);
}

int sf_text_width(const char *text)
{
    int width = 0;
    for (; *text; text = g_utf8_next_char(text))
        width += character_width(text);
    return width;
}

void sf_append_inked(GString *out, SfStyle style, SfInk ink, const char *text)
{
    static const char *const codes[] = {
        [SF_INK_STRONG] = "\033[1m", [SF_INK_FAINT] = "\033[2m",    [SF_INK_MEASURED] = "\033[36m",
        [SF_INK_MODEL] = "\033[35m", [SF_INK_WARNING] = "\033[33m", [SF_INK_FAILURE] = "\033[31m",
    };
    bool inked = style.colour && ink != SF_INK_PLAIN && *text;
    if (inked)
        g_string_append(out, codes[ink]);
    g_string_append(out, text);
    if (inked)
        g_string_append(out, "\033[0m");
}

void sf_append_repeated(GString *out, const char *text, int count)
{
    size_t length = strlen(text);
    size_t at = out->len;
    g_string_set_size(out, at + length * MAX(count, 0));
    for (size_t i = 0; at < out->len; i = i + 1 < length ? i + 1 : 0)
        out->str[at++] = text[i];
}

void sf_end_line(GString *out)
{
    while (out->len > 0 && out->str[out->len - 1] == ' ')
        g_string_truncate(out, out->len - 1);
    g_string_append_c(out, '\n');
}

/* "N = 2" reads badly in two parts. */
static bool is_break(const char *line, const char *at)
{
    return *at == ' ' && at > line && at[-1] != '=' && at[1] != '=';
}

/* The end of the longest run of words that fits `room`. A word longer than that is cut. */
static const char *line_end(const char *line, int room)
{
    const char *last_break = NULL;
    const char *at = line;
    for (int width = 0; *at; at = g_utf8_next_char(at)) {
        if (is_break(line, at))
            last_break = at;
        width += character_width(at);
        if (width > room && at > line)
            return last_break ? last_break : at;
    }
    return at;
}

void sf_append_wrapped(GString *out, SfStyle style, SfInk ink, const char *lead, const char *text)
{
    if (style.markdown) {
        sf_append_markdown_block(out, ink, lead, text);
        return;
    }
    g_autofree char *printable = sf_printable(text);
    int indent = sf_text_width(lead);
    sf_append_inked(out, style, ink, lead);
    for (const char *rest = g_strstrip(printable);;) {
        const char *end = line_end(rest, sf_style_width(style) - indent);
        g_autofree char *line = g_strndup(rest, end - rest);
        sf_append_inked(out, style, ink, g_strchomp(line));
        sf_end_line(out);
        rest = end + strspn(end, " ");
        if (!*rest)
            return;
        sf_append_repeated(out, " ", indent);
    }
}
