#include "import/spelling.h"

#include "import/units.h"

#include <string.h>

enum {
    MOST_HEADING_BYTES = 400
};

/* Whether `c` carries on the last word. The "H" of "H100" must not pass for a unit. */
static bool joins(const GString *text, gunichar last, gunichar c)
{
    if (!g_unichar_isalnum(last) || !g_unichar_isalnum(c) ||
        (g_unichar_islower(last) && g_unichar_isupper(c)))
        return false;
    const char *space = strrchr(text->str, ' ');
    return g_unichar_isdigit(last) == g_unichar_isdigit(c) ||
           (g_unichar_isdigit(c) && sf_unit_seconds(space ? space + 1 : text->str) > 0);
}

/* The word for the sign at `at`, with a space after it; empty for most. */
static const char *word_for_sign(const char *at, gunichar last)
{
    gunichar c = g_utf8_get_char(at);
    if (c == '/' || c == '%')
        return c == '/' ? "per " : "percent ";
    if (g_str_has_prefix(at, "±"))
        return "sd ";
    if (g_unichar_type(c) == G_UNICODE_CURRENCY_SYMBOL)
        return "cost ";
    bool inverse =
        (last == 's' || last == '^') && (g_str_has_prefix(at, "-1") || g_str_has_prefix(at, "−1"));
    return inverse || g_str_has_prefix(at, "⁻") ? "minus " : "";
}

GStrv sf_split_words(const char *heading)
{
    g_autoptr(GString) text = g_string_new(NULL);
    gunichar last = ' ';
    for (const char *at = heading; *at && at - heading < MOST_HEADING_BYTES;
         at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if ((c == '\'' || g_str_has_prefix(at, "’")) && g_unichar_isalpha(last))
            continue;
        if (!joins(text, last, c) && text->len && text->str[text->len - 1] != ' ')
            g_string_append_c(text, ' ');
        if (g_unichar_isalnum(c))
            g_string_append_unichar(text, g_unichar_tolower(c));
        else
            g_string_append(text, word_for_sign(at, last));
        last = c;
    }
    static const char *const spellings[][2] = {
        {"speed up", "speedup"},   {"cpu time", "cputime"},  {"time stamp", "timestamp"},
        {"v cpu", "vcpu"},         {"m sec", "msec"},        {"tpm c", "tpmc"},
        {"p 50", "percentile"},    {"p 9", "percentile "},   {"core hours", "cost"},
        {"node hours", "cost"},    {"cpu hours", "cost"},    {"times faster", "speedup"},
        {" s minus 1", " per s"},  {" s minus ¹", " per s"}, {" a second", " per s"},
        {" a minute", " per min"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        g_string_replace(text, spellings[i][0], spellings[i][1], 0);
    return g_strsplit(g_strchomp(text->str), " ", -1);
}
