#include "report/svg/scale.h"

#include <math.h>

enum {
    USUAL_TICKS = 5,
    MOST_TICKS = 64,
};

/* Keeps a tick that rounding has put just outside the axis. */
static const double SLACK = 1e-9;
/* The most that a logarithmic axis grows to reach a round number. */
static const double LOG_MARGIN = 1.3;
/* Differences of values within this still fit a double. */
static const double LARGEST = 1e300;

/* The least of 1, 2 and 5 times a power of ten that is no less than `value`. */
static double round_up(double value)
{
    double power = pow(10, floor(log10(value)));
    double lead = value / power * (1 - SLACK);
    if (lead <= 2)
        return power * (lead <= 1 ? 1 : 2);
    return power * (lead <= 5 ? 5 : 10);
}

static double linear_step(const SfScale *scale, int wanted)
{
    double step = round_up((scale->high - scale->low) / (wanted + 1));
    bool whole = scale->quantity == SF_QUANTITY_SIZE && scale->high >= 2;
    return whole ? fmax(step, 1) : step;
}

static void settle_logarithmic(SfScale *scale, bool outward)
{
    scale->low = scale->low > 0 ? fmax(scale->low, 1 / LARGEST) : 1;
    scale->high = fmax(scale->high, (outward ? 4 : 2) * scale->low);
    if (outward) {
        scale->low = fmax(1 / round_up(1 / scale->low), scale->low / LOG_MARGIN);
        scale->high = fmin(round_up(scale->high), scale->high * LOG_MARGIN);
    }
}

void sf_scale_settle(SfScale *scale, bool outward)
{
    if (!(scale->low <= scale->high))
        scale->low = scale->high = 0;
    scale->low = CLAMP(scale->low, -LARGEST, LARGEST);
    scale->high = CLAMP(scale->high, -LARGEST, LARGEST);
    if (scale->spacing == SF_LOGARITHMIC) {
        settle_logarithmic(scale, outward);
        return;
    }
    if (scale->high - scale->low <= fmax(SLACK * fabs(scale->high), 1 / LARGEST)) {
        double room = fmax(1, fabs(scale->high) / 2);
        scale->low = scale->low < 0 ? scale->low - room : fmax(0, scale->low - room);
        scale->high += room;
    }
    if (outward) {
        double step = linear_step(scale, USUAL_TICKS);
        /* A slight dip below zero is not worth a whole step of empty axis. */
        bool slight = scale->low < 0 && scale->low > -step / 3;
        scale->low = slight ? -step / 3 : step * floor(scale->low / step + SLACK);
        scale->high = step / 2 * ceil(2 * scale->high / step - SLACK);
    }
}

static double share_of_axis(const SfScale *scale, double value)
{
    if (scale->spacing == SF_LINEAR)
        return (value - scale->low) / (scale->high - scale->low);
    if (scale->spacing == SF_LOGARITHMIC)
        return (log(fmax(value, 0)) - log(scale->low)) / (log(scale->high) - log(scale->low));
    guint before = 0;
    while (before < scale->levels->len && g_array_index(scale->levels, double, before) < value)
        before++;
    return (before + 0.5) / MAX(scale->levels->len, 1);
}

double sf_scale_position(const SfScale *scale, double value)
{
    double share = share_of_axis(scale, value);
    return scale->start + CLAMP(share, -1e3, 1e3) * (scale->end - scale->start);
}

static void add_tick(GArray *ticks, const SfScale *scale, double value)
{
    double share = share_of_axis(scale, value);
    if (share >= -SLACK && share <= 1 + SLACK)
        g_array_append_val(ticks, value);
}

static void add_powers(GArray *ticks, const SfScale *scale, int wanted)
{
    double base = scale->quantity == SF_QUANTITY_SIZE ? 2 : 10;
    double first = floor(log(scale->low) / log(base));
    double powers = (log(scale->high) - log(scale->low)) / log(base);
    double stride = fmax(1, ceil(powers / (wanted + 2)));
    bool fine = base == 10 && 3 * powers <= wanted + 3;
    for (int i = 0; i < MOST_TICKS; i++) {
        double power = pow(base, (floor(first / stride) + i) * stride);
        add_tick(ticks, scale, power);
        if (fine) {
            add_tick(ticks, scale, 2 * power);
            add_tick(ticks, scale, 5 * power);
        }
    }
}

static void add_steps(GArray *ticks, const SfScale *scale, int wanted)
{
    double step = linear_step(scale, wanted);
    /* Most sweeps start at one worker, which deserves its label. */
    if (scale->quantity == SF_QUANTITY_SIZE && scale->low == 1 && step > 1)
        add_tick(ticks, scale, 1);
    for (int i = 0; i < MOST_TICKS; i++)
        add_tick(ticks, scale, (floor(scale->low / step) + i) * step);
}

GArray *sf_scale_ticks(const SfScale *scale, int wanted)
{
    GArray *ticks = g_array_new(FALSE, FALSE, sizeof(double));
    if (scale->quantity == SF_QUANTITY_NONE)
        return ticks;
    if (scale->spacing == SF_ORDINAL)
        g_array_append_vals(ticks, scale->levels->data, scale->levels->len);
    else if (scale->spacing == SF_LOGARITHMIC)
        add_powers(ticks, scale, wanted);
    else
        add_steps(ticks, scale, wanted);
    return ticks;
}

/* In the largest of `units`, each a thousand of the one before, that leaves at least 1. */
static SfShort in_thousands(double value, const char *const *units)
{
    for (; fabs(value) >= 1000 * (1 - SLACK) && units[1]; units++)
        value /= 1000;
    SfShort out;
    g_snprintf(out.text, sizeof out.text, "%.6g%s", value + 0.0, *units);
    return out;
}

static SfShort with_sign(double value, SfShort unsigned_text)
{
    SfShort out;
    g_snprintf(out.text, sizeof out.text, "%s%.30s", value > 0 ? "+" : "", unsigned_text.text);
    return out;
}

SfShort sf_tick_label(SfQuantity quantity, double value)
{
    static const char *const percent[] = {"%", NULL};
    switch (quantity) {
    case SF_QUANTITY_SIZE:
        return sf_size(value);
    case SF_QUANTITY_RATIO:
        return in_thousands(value, (const char *const[]){"×", NULL});
    case SF_QUANTITY_FRACTION:
        return in_thousands(100 * value, percent);
    case SF_QUANTITY_CHANGE:
        return with_sign(value, in_thousands(100 * value, percent));
    case SF_QUANTITY_NS:
        return in_thousands(value, (const char *const[]){" ns", " µs", " ms", " s", NULL});
    default:
        return in_thousands(value, (const char *const[]){"", " k", " M", " G", " T", NULL});
    }
}

SfShort sf_quantity_text(SfQuantity quantity, double value)
{
    switch (quantity) {
    case SF_QUANTITY_SIZE:
        return sf_size(value);
    case SF_QUANTITY_RATIO:
        return sf_number(value);
    case SF_QUANTITY_FRACTION:
        return sf_percent(value);
    case SF_QUANTITY_CHANGE:
        return sf_signed_percent(value);
    case SF_QUANTITY_NS:
        return sf_nanoseconds(value);
    default:
        return sf_metric(value);
    }
}
