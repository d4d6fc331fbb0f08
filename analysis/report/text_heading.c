#include "base/format.h"
#include "data/json.h"
#include "report/text_parts.h"

#include <string.h>

static const char DURATION_SUFFIX[] = "_ns";

/* As it would be typed: "200ns", "1.5us". */
static void append_typed_duration(GString *out, double ns)
{
    static const char *const units[] = {"ns", "us", "ms", "s"};
    size_t unit = 0;
    for (; ns >= 1000 && unit + 1 < G_N_ELEMENTS(units); unit++)
        ns /= 1000;
    g_string_append_printf(out, "%s%s", sf_size(ns).text, units[unit]);
}

static bool is_duration(const char *key, const json_t *value)
{
    return g_str_has_suffix(key, DURATION_SUFFIX) && json_is_number(value);
}

static void append_key(GString *out, const char *key, const json_t *value)
{
    size_t dropped = is_duration(key, value) ? strlen(DURATION_SUFFIX) : 0;
    g_string_append_len(out, key, (gssize)(strlen(key) - dropped));
}

static void append_value(GString *out, const json_t *value)
{
    g_autofree char *json = json_is_string(value) ? NULL : g_strchomp(sf_json_text(value));
    g_string_append(out, json ? json : json_string_value(value));
}

GStrv sf_series_settings(const SfSeries *series)
{
    GPtrArray *settings = g_ptr_array_new();
    const char *key;
    const json_t *value;
    json_object_foreach (series->params, key, value) {
        GString *setting = g_string_new(NULL);
        append_key(setting, key, value);
        g_string_append_c(setting, '=');
        if (is_duration(key, value))
            append_typed_duration(setting, json_number_value(value));
        else
            append_value(setting, value);
        g_ptr_array_add(settings, g_string_free(setting, FALSE));
    }
    if (series->placement && strcmp(series->placement, "compact") != 0)
        g_ptr_array_add(settings, g_strconcat("placement=", series->placement, NULL));
    g_ptr_array_add(settings, NULL);
    return (GStrv)g_ptr_array_free(settings, FALSE);
}

static void append_settings(GString *line, const SfSeries *series)
{
    g_auto(GStrv) settings = sf_series_settings(series);
    for (char **setting = settings; *setting; setting++)
        g_string_append_printf(line, " %s", *setting);
}

static void append_achieved(GString *line, const SfSeries *series)
{
    const char *key;
    const json_t *value;
    json_object_foreach (series->achieved, key, value) {
        g_string_append(line, line->len ? ", " : "(achieved: ");
        append_key(line, key, value);
        g_string_append_c(line, ' ');
        if (is_duration(key, value))
            g_string_append(line, sf_duration(json_number_value(value) / 1e9).text);
        else if (json_is_real(value))
            g_string_append(line, sf_number(json_number_value(value)).text);
        else
            append_value(line, value);
    }
    if (line->len)
        g_string_append_c(line, ')');
}

char *sf_series_title(const SfSeries *series)
{
    GString *title = g_string_new(series->name);
    append_settings(title, series);
    return g_string_free(title, FALSE);
}

/* Puts the name, the settings and what was achieved on one line where they fit. */
static void append_title(GString *out, SfStyle style, const SfSeries *series)
{
    g_autofree char *title = sf_series_title(series);
    g_autoptr(GString) achieved = g_string_new(NULL);
    append_achieved(achieved, series);
    sf_append_wrapped(out, style, SF_INK_STRONG, "", title);
    if (achieved->len == 0)
        return;
    g_autofree char *first = sf_printable(title);
    g_autofree char *second = sf_printable(achieved->str);
    if (sf_text_width(first) + SF_TEXT_INDENT + sf_text_width(second) <= sf_style_width(style))
        g_string_truncate(out, out->len - 1);
    sf_append_wrapped(out, style, SF_INK_FAINT, "  ", second);
}

void sf_append_heading(GString *out, SfStyle style, const SfSeries *series)
{
    append_title(out, style, series);
    if (series->timed_waits)
        sf_append_wrapped(out, style, SF_INK_WARNING, "  ",
                          "Timed waits: the workers sleep, so this is not this machine's scaling.");
    if (series->weak)
        sf_append_wrapped(out, style, SF_INK_WARNING, "  ",
                          "Weak scaling: the work grows with N (Gustafson's law).");
}
