#include "import/table/cell.h"

#include <float.h>
#include <stdint.h>
#include <string.h>

enum {
    MOST_DIGITS = 400,
    MOST_MARKS = 8,
    MOST_UNIT_BYTES = 32,
    EXACT_DIGITS = 15,  /* that a double always holds */
    LONG_DIGITS = 19,   /* that 64 bits do */
    LONG_DECIMALS = 27, /* the last power of ten that they do */
};

static const char MISSING[] = " - -- --- – — ? . null none ";
static const char FAILURES[] =
    " oom oomkilled failed fail fails failure dnf timeout timedout t/o n/a na n.a. nan #n/a "
    "#div/0! error err crash crashed killed segfault abort aborted hang hung deadlock ";
static const char *const FAILURE_PHRASES[] = {"out of memory", "timed out", "time out", "did not ",
                                              "does not fit"};

/* The digits of a number, and the points and commas among them. */
typedef struct {
    char digits[MOST_DIGITS + 1];
    int count;
    char marks[MOST_MARKS];
    int places[MOST_MARKS + 1]; /* the digits before each mark, and then all of them */
    int mark_count;
    bool spaced; /* its thousands are set off in a way that leaves no doubt */
} Digits;

static size_t prefix_length(const char *text, const char *const *prefixes)
{
    for (; *prefixes; prefixes++)
        if (*text == **prefixes && g_str_has_prefix(text, *prefixes))
            return strlen(*prefixes);
    return 0;
}

static size_t space_length(const char *text)
{
    return prefix_length(text, (const char *const[]){" ", "\u00A0", "\u202F", "\u2009", NULL});
}

static const char *skip_spaces(const char *text)
{
    while (space_length(text))
        text += space_length(text);
    return text;
}

/* The length of a space or apostrophe that comes before exactly three digits; otherwise 0. */
static size_t spacer_length(const char *at)
{
    size_t length =
        space_length(at) + prefix_length(at, (const char *const[]){"'", "’", "_", NULL});
    return length && strspn(at + length, G_CSET_DIGITS) == 3 ? length : 0;
}

static const char *scan_digits(const char *at, Digits *number)
{
    number->count = number->mark_count = 0;
    number->spaced = false;
    while (*at && number->count < MOST_DIGITS) {
        if (g_ascii_isdigit(*at)) {
            number->digits[number->count++] = *at++;
        } else if ((*at == '.' || *at == ',') && g_ascii_isdigit(at[1]) &&
                   number->mark_count < MOST_MARKS) {
            number->places[number->mark_count] = number->count;
            number->marks[number->mark_count++] = *at++;
        } else if (number->count && !number->mark_count && (number->spaced || number->count <= 3) &&
                   spacer_length(at)) {
            at += spacer_length(at);
            number->spaced = true;
        } else {
            break;
        }
    }
    number->places[number->mark_count] = number->count;
    number->digits[number->count] = '\0';
    return at + (*at == '.' && !number->mark_count);
}

/* Whether the first `marks` could set off thousands. India has pairs: 12,34,567. */
static bool groups_thousands(const Digits *number, int marks)
{
    if (number->spaced || number->places[0] < 1 || number->places[0] > 3 || *number->digits == '0')
        return false;
    for (int i = 0; i < marks; i++) {
        int length = number->places[i + 1] - number->places[i];
        if (number->marks[i] != number->marks[0] ||
            (length != 3 && (length != 2 || i == marks - 1)))
            return false;
    }
    return true;
}

/* How many of the digits are decimals; -1 if the marks make no sense, as in a date. */
static int count_decimals(const Digits *number, bool exponent, SfCell *cell)
{
    int marks = number->mark_count;
    if (marks == 0)
        return 0;
    char last = number->marks[marks - 1];
    if (marks > 1 && last == number->marks[0]) {
        cell->decimal = last == '.' ? ',' : '.';
        return groups_thousands(number, marks) ? 0 : -1;
    }
    if (marks > 1 && !groups_thousands(number, marks - 1))
        return -1;
    if (marks == 1 && !exponent && groups_thousands(number, 1))
        cell->doubtful = last;
    else
        cell->decimal = last;
    return number->count - number->places[marks - 1];
}

/*
 * A double printed in full has 17 digits. A long double holds them, and its quotient rounds as
 * strtod does unless it falls too near the middle of two doubles; then this is NaN.
 */
static double long_quotient(const char *digits, gint64 decimals)
{
    digits += strspn(digits, "0");
    if (LDBL_MANT_DIG < 64 || strlen(digits) > LONG_DIGITS || decimals > LONG_DECIMALS)
        return NAN;
    uint64_t whole = 0;
    long double scale = 1;
    for (; *digits; digits++)
        whole = 10 * whole + (uint64_t)(*digits - '0');
    for (; decimals > 0; decimals--)
        scale *= 10;
    long double quotient = whole / scale;
    double below = (double)(quotient * (1 - 2 * LDBL_EPSILON));
    return below == (double)(quotient * (1 + 2 * LDBL_EPSILON)) ? below : NAN;
}

/* Dividing exact operands rounds as strtod does, and is several times faster. */
static double value_of(const Digits *number, gint64 exponent)
{
    if (number->count <= EXACT_DIGITS && exponent <= 0 && exponent >= -EXACT_DIGITS) {
        double whole = 0;
        double scale = 1;
        for (int i = 0; i < number->count; i++)
            whole = 10 * whole + (number->digits[i] - '0');
        for (; exponent < 0; exponent++)
            scale *= 10;
        return whole / scale;
    }
    double quotient = exponent <= 0 ? long_quotient(number->digits, -exponent) : NAN;
    if (!isnan(quotient))
        return quotient;
    char text[MOST_DIGITS + sizeof "e-99999"];
    char *end = g_stpcpy(g_stpcpy(text, number->digits), exponent < 0 ? "e-" : "e");
    for (int place = 10000; place; place /= 10)
        *end++ = (char)('0' + ABS(exponent) / place % 10);
    *end = '\0';
    return g_ascii_strtod(text, NULL);
}

/* Returns what follows the number, or NULL if there is none. */
static const char *scan_number(const char *at, SfCell *cell)
{
    size_t minus = prefix_length(at, (const char *const[]){"-", "−", NULL});
    Digits number;
    at = scan_digits(at + minus + (*at == '+'), &number);
    if (number.count == 0)
        return NULL;
    bool has_exponent =
        (*at == 'e' || *at == 'E') && g_ascii_isdigit(at[1 + (at[1] == '-' || at[1] == '+')]);
    gint64 exponent = has_exponent ? g_ascii_strtoll(at + 1, (char **)&at, 10) : 0;
    int decimals = count_decimals(&number, has_exponent, cell);
    if (decimals < 0)
        return NULL;
    cell->value = (minus ? -1 : 1) * value_of(&number, CLAMP(exponent, -9999, 9999) - decimals);
    return at;
}

/* The same for "Mbit" and "G bits", but not for "Mb" and "MB". 0 if nothing is named. */
static guint hash_counted(const char *unit)
{
    if (sf_prefix_factor(unit) > 1)
        unit = skip_spaces(unit + 1 + (unit[1] == 'i' && (!unit[2] || unit[2] == 'B')));
    size_t length = strlen(unit);
    length -= length > 2 && unit[length - 1] == 's';
    guint hash = 0;
    for (size_t i = 0; i < length; i++)
        hash = 31 * hash + (guchar)(length > 1 ? g_ascii_tolower(unit[i]) : unit[i]);
    return hash;
}

/* A unit with no "/" in it. */
static bool apply_simple_unit(const char *unit, SfCell *cell)
{
    double seconds = g_str_equal(unit, "m") ? 60 : sf_unit_seconds(unit);
    double factor = sf_prefix_factor(unit);
    const char *counted = factor == 1 ? unit : skip_spaces(unit + 1);
    if (seconds > 0) {
        cell->role = SF_ROLE_TIME;
        factor = seconds;
    } else if (sf_is_one_of(unit, " x × ")) {
        cell->role = SF_ROLE_SPEEDUP;
    } else if (sf_is_rate_word(unit) || sf_is_rate_word(counted)) {
        cell->role = SF_ROLE_THROUGHPUT;
        factor /= sf_is_minute_rate(unit) || sf_is_minute_rate(counted) ? 60 : 1;
    } else if (g_str_equal(unit, "%")) {
        cell->percent = true;
    } else if (*counted && !sf_is_one_of(counted, " ops ") &&
               sf_meaning_of(unit).rank != SF_SIZE_SURE) {
        return false;
    }
    cell->value *= factor;
    return true;
}

static bool apply_unit(char *unit, SfCell *cell)
{
    char *slash = strchr(unit, '/');
    if (slash)
        *slash = '\0';
    cell->scaled = true;
    cell->prefixed = sf_prefix_factor(g_strchomp(unit)) > 1;
    if (!slash)
        return apply_simple_unit(unit, cell);
    double per_s = sf_unit_seconds(skip_spaces(slash + 1));
    double seconds = sf_unit_seconds(unit);
    cell->role = per_s > 0 ? SF_ROLE_THROUGHPUT : SF_ROLE_TIME;
    cell->value *= per_s > 0 ? sf_prefix_factor(unit) / per_s : seconds;
    cell->counted = per_s > 0 ? hash_counted(unit) : 0;
    return per_s > 0 && seconds > 0 ? sf_is_simulation_rate(seconds, per_s)
                                    : per_s > 0 || seconds > 0;
}

static size_t plus_minus_length(const char *text)
{
    return prefix_length(text, (const char *const[]){"±", "+/-", "+-", NULL});
}

/* Copies the unit, up to a deviation or a remark, and returns the rest; NULL if it is too long. */
static const char *scan_unit(const char *at, char *unit)
{
    size_t length = 0;
    for (at = skip_spaces(at); *at && !strchr("([#*", *at) && !plus_minus_length(at); at++) {
        if (length == MOST_UNIT_BYTES)
            return NULL;
        unit[length++] = *at;
    }
    unit[length] = '\0';
    g_strchomp(unit);
    return at;
}

/* The days of Slurm's "1-02:10:30". */
static const char *scan_days(const char *text, double *days)
{
    const char *end = text + strspn(text, G_CSET_DIGITS);
    if (end == text || *end != '-' || strspn(end + 1, G_CSET_DIGITS ":") != strlen("hh:mm:ss") ||
        end[3] != ':')
        return text;
    *days = g_ascii_strtod(text, NULL);
    return end + 1;
}

/* "1:23.4", "1:02:03" and "1m23.4s": returns the last part, having added the others to `seconds`.
 */
static const char *scan_clock(const char *text, double *seconds)
{
    for (;;) {
        const char *end = text + strspn(text, G_CSET_DIGITS);
        if (end == text || !*end || !strchr(":hm", *end) || !g_ascii_isdigit(*skip_spaces(end + 1)))
            return text;
        double part = g_ascii_strtod(text, NULL);
        *seconds =
            *end == ':' ? 60 * (*seconds + part) : *seconds + part * (*end == 'h' ? 3600 : 60);
        text = skip_spaces(end + 1);
    }
}

static bool parse_number(const char *text, SfCell *cell)
{
    double clock_s = 0;
    double days = 0;
    const char *last_part = scan_clock(scan_days(text, &days), &clock_s);
    const char *rest = scan_number(last_part, cell);
    if (!rest || (!*rest && last_part == text))
        return rest;
    char unit[MOST_UNIT_BYTES + 1];
    if (!(rest = scan_unit(rest, unit)))
        return false;
    if (!*unit && plus_minus_length(rest)) { /* as in "12.3 ± 0.4 ms" */
        rest = scan_number(skip_spaces(rest + plus_minus_length(rest)), &(SfCell){0});
        if (!rest || !scan_unit(rest, unit) || *unit == '%')
            *unit = '\0';
    }
    if (last_part == text)
        return !*unit || apply_unit(unit, cell);
    bool two_parts = last_part[-1] == ':' && strchr(text, ':') + 1 == last_part;
    cell->two_parts = two_parts && !*unit;
    if (!*unit && last_part[-1] == ':')
        g_strlcpy(unit, "s", sizeof unit);
    bool timed = *unit && apply_unit(unit, cell) && cell->role == SF_ROLE_TIME;
    /* In "1:30 h" the unit is that of the first part. */
    if (two_parts && sf_unit_seconds(unit) >= 60)
        cell->value = (cell->value + clock_s * sf_unit_seconds(unit)) / 60;
    else
        cell->value += clock_s + days * sf_unit_seconds("day");
    cell->doubtful = 0;
    return timed;
}

static bool is_failure(const char *text)
{
    char word[MOST_UNIT_BYTES];
    g_strlcpy(word, text, MIN(strcspn(text, " :(*") + 1, sizeof word));
    const char *rest = skip_spaces(text + strlen(word));
    /* "error rate" is a heading, but "error: no memory" is a failure. */
    if (!g_ascii_isalpha(*rest) && sf_is_one_of(word, FAILURES))
        return true;
    for (size_t i = 0; i < G_N_ELEMENTS(FAILURE_PHRASES); i++)
        if (g_ascii_strncasecmp(text, FAILURE_PHRASES[i], strlen(FAILURE_PHRASES[i])) == 0)
            return true;
    return false;
}

/* Nearly every cell of a large table is like "12" or "3.25", and is read more than once. NaN for
 * any other. */
static double plain_value(const char *text, bool *has_point)
{
    int64_t whole = 0;
    int64_t scale = 0; /* until the point */
    int length = 0;
    for (; length <= EXACT_DIGITS && text[length]; length++) {
        if (text[length] >= '0' && text[length] <= '9') {
            whole = 10 * whole + (text[length] - '0');
            scale *= 10;
        } else if (text[length] == '.' && !scale) {
            scale = 1;
        } else {
            return NAN;
        }
    }
    /* "1.234" may be thousands. */
    if (!length || length > EXACT_DIGITS || scale == 1 || (scale == 1000 && length <= 7))
        return NAN;
    *has_point = scale;
    return scale ? (double)whole / (double)scale : (double)whole;
}

static SfCell parse_cell(const char *text)
{
    SfCell cell = {.type = SF_CELL_NUMBER};
    while (*text == '*' || *text == '~' || *text == '\'')
        text++;
    text = skip_spaces(text);
    if (parse_number(text, &cell))
        return cell;
    if (!*text || sf_is_one_of(text, MISSING))
        return (SfCell){.type = SF_CELL_EMPTY};
    return (SfCell){.type = is_failure(text) ? SF_CELL_FAILURE : SF_CELL_TEXT};
}

SfCell sf_cell_of(const char *text)
{
    bool has_point = false;
    double value = plain_value(text, &has_point);
    if (isnan(value))
        return parse_cell(text);
    return (SfCell){.type = SF_CELL_NUMBER, .value = value, .decimal = has_point ? '.' : '\0'};
}

bool sf_is_figure(const char *text)
{
    SfCellType type = sf_cell_of(text).type;
    return type == SF_CELL_NUMBER || type == SF_CELL_FAILURE;
}
