#include "base/parse.h"

#include <math.h>
#include <string.h>

typedef struct {
    const char *suffix;
    double scale;
} Unit;

/* Reads a decimal number and one of `units`, which end with a NULL suffix. */
static bool parse_quantity(const char *text, const Unit *units, double *value)
{
    g_autofree char *copy = g_strstrip(g_strdup(text));
    char *end = NULL;
    double number = g_ascii_strtod(copy, &end);
    /* strtod also takes hexadecimal, "nan" and "inf". */
    if (end == copy || (size_t)(end - copy) > strspn(copy, "+-.0123456789eE"))
        return false;
    for (g_strchug(end); units->suffix; units++) {
        if (g_ascii_strcasecmp(end, units->suffix) == 0) {
            /* Dividing keeps 200ns and 0.2us the same double. */
            *value = units->scale < 1 ? number / round(1 / units->scale) : number * units->scale;
            return isfinite(*value);
        }
    }
    return false;
}

static const Unit NO_UNIT[] = {{"", 1}, {NULL, 0}};

bool sf_parse_number(const char *text, double *value, GError **error)
{
    return parse_quantity(text, NO_UNIT, value) || sf_fail(error, "'%s' is not a number", text);
}

bool sf_parse_count(const char *text, uint64_t least, uint64_t most, uint64_t *count,
                    GError **error)
{
    g_autofree char *copy = g_strstrip(g_strdup(text));
    guint64 value = 0;
    if (!g_ascii_isdigit(*copy) || !g_ascii_string_to_unsigned(copy, 10, least, most, &value, NULL))
        return sf_fail(
            error, "'%s' is not a whole number from %" G_GUINT64_FORMAT " to %" G_GUINT64_FORMAT,
            text, least, most);
    *count = value;
    return true;
}

bool sf_parse_fraction(const char *text, double *fraction, GError **error)
{
    static const Unit units[] = {{"", 1}, {"%", 0.01}, {NULL, 0}};
    return (parse_quantity(text, units, fraction) && *fraction >= 0 && *fraction <= 1) ||
           sf_fail(error, "'%s' is not a fraction from 0 to 1, such as 0.05 or 5%%", text);
}

bool sf_parse_duration(const char *text, double *seconds, GError **error)
{
    static const Unit units[] = {{"ns", 1e-9}, {"us", 1e-6}, {"µs", 1e-6}, {"μs", 1e-6},
                                 {"ms", 1e-3}, {"s", 1},     {"sec", 1},   {"m", 60},
                                 {"min", 60},  {"h", 3600},  {NULL, 0}};
    if (parse_quantity(text, NO_UNIT, seconds) && *seconds >= 0)
        return *seconds == 0 || sf_fail(error, "'%s' needs a unit: ns, us, ms, s, m or h", text);
    return (parse_quantity(text, units, seconds) && *seconds >= 0) ||
           sf_fail(error, "'%s' is not a duration, such as 200ns, 1.5ms or 60s", text);
}

bool sf_parse_bytes(const char *text, double *bytes, GError **error)
{
    static const Unit units[] = {{"", 1},         {"B", 1},       {"K", 0x1p10},   {"KB", 0x1p10},
                                 {"KiB", 0x1p10}, {"M", 0x1p20},  {"MB", 0x1p20},  {"MiB", 0x1p20},
                                 {"G", 0x1p30},   {"GB", 0x1p30}, {"GiB", 0x1p30}, {NULL, 0}};
    return (parse_quantity(text, units, bytes) && *bytes >= 0 && *bytes == floor(*bytes)) ||
           sf_fail(error, "'%s' is not a number of bytes, such as 256 or 32KiB", text);
}
