#include "report/svg/markup.h"

#include "base/embedded.h"
#include "report/style.h"

extern const SfEmbedded sf_report_assets[];

void sf_append_escaped(GString *out, const char *text)
{
    g_autofree char *printable = sf_printable(text);
    g_autofree char *escaped = g_markup_escape_text(printable, -1);
    g_autoptr(GString) safe = g_string_new(escaped);
    /* Valid UTF-8, but not XML. */
    g_string_replace(safe, "\xEF\xBF\xBE", "?", 0);
    g_string_replace(safe, "\xEF\xBF\xBF", "?", 0);
    g_string_append(out, safe->str);
}

void sf_append_element(GString *out, const char *before, const char *text, const char *after)
{
    g_string_append(out, before);
    sf_append_escaped(out, text);
    g_string_append(out, after);
}

const char *sf_report_asset(const char *name)
{
    const SfEmbedded *asset = sf_report_assets;
    while (asset->name && !g_str_equal(asset->name, name))
        asset++;
    return asset->text;
}
