#include "base/format.h"

#include <glib.h>
#include <math.h>

/* What rounds to 1000 at three digits. */
static const double ROLLS_OVER = 999.5;

/* As "%.*f" for under 18 digits, but without its long arithmetic, which was most of a large report.
 */
static SfShort fixed(double value, int decimals, const char *suffix)
{
    double scale = 1;
    for (int i = 0; i < decimals; i++)
        scale *= 10;
    char digits[sizeof(SfShort)];
    char *at = digits + sizeof digits;
    *--at = '\0';
    guint64 rest = (guint64)rint(fabs(value) * scale);
    for (int place = 0; rest || place <= decimals; place++, rest /= 10) {
        if (place == decimals && place > 0)
            *--at = '.';
        *--at = (char)('0' + rest % 10);
    }
    if (value < 0)
        *--at = '-';
    SfShort out;
    g_strlcpy(out.text, at, sizeof out.text);
    g_strlcat(out.text, suffix, sizeof out.text);
    return out;
}

static SfShort with_digits(double value, int digits, const char *suffix)
{
    SfShort out;
    double size = fabs(value);
    if (isnan(value)) {
        g_strlcpy(out.text, "-", sizeof out.text);
    } else if (isinf(value)) {
        g_strlcpy(out.text, value > 0 ? "∞" : "-∞", sizeof out.text);
    } else if (size == 0) {
        g_snprintf(out.text, sizeof out.text, "0%s", suffix);
    } else if (size < 1e-6 || size >= 1e9) {
        g_snprintf(out.text, sizeof out.text, "%.*e%s", digits - 1, value, suffix);
    } else {
        static const double rounds_to_one[] = {[1] = 0.95, 0.995, 0.9995};
        int decimals = digits - 1 - (int)floor(log10(size / rounds_to_one[digits]));
        out = fixed(value, MAX(decimals, 0), suffix);
    }
    return out;
}

SfShort sf_number(double value)
{
    return with_digits(value, 3, "");
}

SfShort sf_size(double n)
{
    if (!isfinite(n))
        return sf_number(n);
    if (n == floor(n) && fabs(n) < 1e15)
        return fixed(n, 0, "");
    SfShort out;
    g_snprintf(out.text, sizeof out.text, "%.*g", n == floor(n) ? 15 : 6, n);
    return out;
}

SfShort sf_percent(double fraction)
{
    double percent = 100 * fraction;
    if (fabs(percent) < 0.1)
        return with_digits(round(percent * 1000) / 1000, 1, "%");
    return with_digits(percent, fabs(percent) < 9.95 ? 2 : 3, "%");
}

SfShort sf_metric(double value)
{
    static const char *const prefixes[] = {"", " k", " M", " G", " T", " P"};
    size_t i = 0;
    for (; fabs(value) >= ROLLS_OVER && i + 1 < G_N_ELEMENTS(prefixes); i++)
        value /= 1000;
    return with_digits(value, 3, prefixes[i]);
}

SfShort sf_duration(double seconds)
{
    static const char *const units[] = {" s", " ms", " us", " ns"};
    if (seconds >= 7200)
        return with_digits(seconds / 3600, 3, " h");
    if (seconds >= 120)
        return with_digits(seconds / 60, 3, " min");
    size_t i = 0;
    for (; seconds != 0 && fabs(seconds) < ROLLS_OVER / 1000 && i + 1 < G_N_ELEMENTS(units); i++)
        seconds *= 1000;
    return with_digits(seconds, 3, units[i]);
}

SfShort sf_bytes(double bytes)
{
    static const char *const units[] = {" B", " KiB", " MiB", " GiB", " TiB"};
    size_t i = 0;
    for (; bytes >= 1024 && i + 1 < G_N_ELEMENTS(units); i++)
        bytes /= 1024;
    return with_digits(bytes, bytes == floor(bytes) ? 1 : 3, units[i]);
}

SfShort sf_signed_percent(double fraction)
{
    SfShort out = sf_percent(fraction);
    if (fraction > 0 && isfinite(fraction))
        g_snprintf(out.text, sizeof out.text, "+%.30s", sf_percent(fraction).text);
    return out;
}

SfShort sf_nanoseconds(double ns)
{
    return sf_duration(ns / 1e9);
}
