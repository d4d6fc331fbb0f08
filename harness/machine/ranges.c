#include "machine/ranges.h"

#include "base/parse.h"
#include "machine/topology.h"

#include <string.h>

static bool parse_end(char *text, int least, int max, int *value, GError **error)
{
    uint64_t count = 1;
    bool is_max = max > 0 && g_ascii_strcasecmp(g_strstrip(text), "max") == 0;
    int unit = is_max || (max > 0 && g_str_has_suffix(text, "xmax")) ? max : 0;
    if (unit && !is_max)
        text[strlen(text) - strlen("xmax")] = '\0';
    if (!is_max && !sf_parse_count(text, least, SF_MOST_CPUS / MAX(unit, 1), &count, error))
        return false;
    *value = (int)count * MAX(unit, 1);
    return true;
}

static bool parse_range(const char *item, int least, int max, SfRange *range, GError **error)
{
    /* A leading "-" is a sign, and is refused as one. */
    const char *separator = strstr(item, "..") || item[0] == '-' ? ".." : "-";
    g_auto(GStrv) ends = g_strsplit(item, separator, 2);
    g_autofree char *last = g_strdup(ends[1] ? ends[1] : ends[0]);
    if (!*ends[0] || !*last)
        return sf_fail(error, "the range '%s' lacks an end", item);
    if (!parse_end(ends[0], least, max, &range->first, error) ||
        !parse_end(last, least, max, &range->last, error))
        return false;
    return range->first <= range->last ||
           sf_fail(error, "the range '%s' runs backwards, from %d to %d", item, range->first,
                   range->last);
}

static bool parse_items(const char *text, int least, int max, GArray *ranges, GError **error)
{
    g_auto(GStrv) items = g_strsplit(text, ",", -1);
    for (char **item = items; *item; item++) {
        SfRange range = {0};
        if (!*g_strstrip(*item))
            return sf_fail(error, "the list '%s' has an empty item", text);
        if (!parse_range(*item, least, max, &range, error))
            return false;
        g_array_append_val(ranges, range);
    }
    return ranges->len > 0 || sf_fail(error, "the list is empty");
}

GArray *sf_ranges_parse(const char *text, int least, int max, GError **error)
{
    g_autoptr(GArray) ranges = g_array_new(FALSE, FALSE, sizeof(SfRange));
    return parse_items(text, least, max, ranges, error) ? g_steal_pointer(&ranges) : NULL;
}
