#include "measure/command/output.h"

#include "base/parse.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

enum {
    READ_BYTES = 64 * 1024,
    HELD_BYTES = 1024 * 1024,
    OVERLAP_BYTES = 16 * 1024, /* the longest match that is sure to be seen whole */
    /* mpirun gives the cause first, and most programs last. */
    QUOTED_FIRST_BYTES = 250,
    QUOTED_LAST_BYTES = 450,
    LONGEST_NUMBER = 60,
};

static const char PREFIXES[] = "kKMGT";

typedef struct {
    int start;
    int end;
} Span;

SfOutput *sf_output_new(const GRegex *metric, GError **error)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC)) {
        (void)sf_fail(error, "cannot make a pipe: %s", g_strerror(errno));
        return NULL;
    }
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    SfOutput *output = g_new(SfOutput, 1);
    *output = (SfOutput){.inlet = ends[1],
                         .outlet = ends[0],
                         .metric = metric,
                         .opening = g_string_new(NULL),
                         .text = g_string_new(NULL)};
    return output;
}

void sf_output_free(SfOutput *output)
{
    close(output->inlet);
    close(output->outlet);
    g_string_free(output->opening, TRUE);
    g_string_free(output->text, TRUE);
    g_free(output->match);
    g_free(output);
}

/* Whether `at` is the "e" of a number such as 1.2e+06. */
static bool is_exponent(const GString *text, int at)
{
    if (at < 1 || (gsize)at >= text->len || g_ascii_tolower(text->str[at]) != 'e')
        return false;
    const char *next = text->str + at + 1;
    return g_ascii_isdigit(text->str[at - 1]) &&
           g_ascii_isdigit(next[*next == '+' || *next == '-']);
}

/* Whether `at` is a mark between two digits. A pattern that names it and goes past it knows that.
 */
static bool is_inner_mark(const SfOutput *output, int at, Span whole)
{
    const GString *text = output->text;
    if (at < 1 || (gsize)at + 1 >= text->len || !g_ascii_isdigit(text->str[at - 1]) ||
        !g_ascii_isdigit(text->str[at + 1]))
        return false;
    char mark = text->str[at];
    if (mark == 'm' || mark == 'h') /* as in "1m10.5s", but "0m10.5s" loses nothing */
        return text->str[at - 1] != '0' || (at > 1 && g_ascii_isdigit(text->str[at - 2]));
    bool known = mark != '.' && at >= whole.start && at < whole.end &&
                 strchr(g_regex_get_pattern(output->metric), mark);
    return mark && strchr(".,:_'", mark) && !known;
}

static bool is_cut(const SfOutput *output, Span number, Span whole)
{
    const GString *text = output->text;
    const char *first = text->str + number.start;
    const char *end = text->str + number.end;
    if ((number.start > 0 && g_ascii_isdigit(first[-1]) && !g_ascii_isspace(*first)) ||
        (g_ascii_isdigit(*end) && !g_ascii_isspace(end[-1])))
        return true;
    return is_exponent(text, number.end) || is_exponent(text, number.start - 1) ||
           (is_exponent(text, number.start - 2) && !g_ascii_isdigit(first[-1])) ||
           is_inner_mark(output, number.end, whole) ||
           is_inner_mark(output, number.start - 1, whole);
}

/* Only a prefix or a unit of time can change what the number is worth. */
static SfMetricUnit unit_at(const char *at)
{
    static const char *const times[] = {"s",    "ms",   "us",   "µs",   "ns",  "sec",
                                        "secs", "msec", "usec", "nsec", "min", NULL};
    at += strspn(at, " \t");
    g_autofree char *word = g_strndup(at, strspn(at, G_CSET_a_2_z G_CSET_A_2_Z "µ"));
    SfMetricUnit unit = {""};
    if (g_strv_contains(times, word) || (*word && strchr(PREFIXES, *word) && g_str_is_ascii(word)))
        g_strlcpy(unit.text, word, sizeof unit.text);
    return unit;
}

/* The k of 12.9k belongs to the number. */
static bool is_lone_prefix(const char *at)
{
    return *at && strchr(PREFIXES, *at) && !g_ascii_isalnum(at[1]);
}

static void note_match(SfOutput *output, Span number, Span whole)
{
    const GString *text = output->text;
    const char *after = text->str + number.end;
    bool prefixed = g_ascii_isdigit(after[-1]) && is_lone_prefix(after);
    g_free(output->match);
    output->match = g_strstrip(
        g_utf8_make_valid(text->str + number.start, number.end - number.start + prefixed));
    output->match_is_cut = is_cut(output, number, whole);
    output->unit = unit_at(after + prefixed);
    output->sense = sf_metric_sense(text->str, number.start, number.end);
}

/* Notes the last match that starts before `limit`. */
static void search(SfOutput *output, gsize limit)
{
    const GString *text = output->text;
    g_autoptr(GMatchInfo) found = NULL;
    Span number = {-1, -1};
    Span whole = {0};
    int group = MIN(g_regex_get_capture_count(output->metric), 1);
    g_regex_match_full(output->metric, text->str, (gssize)text->len, (int)output->searched, 0,
                       &found, NULL);
    for (; g_match_info_matches(found); g_match_info_next(found, NULL)) {
        Span all = {0};
        Span part = {0};
        g_match_info_fetch_pos(found, 0, &all.start, &all.end);
        if ((gsize)all.start >= limit)
            break;
        output->searched = all.end;
        if (g_match_info_fetch_pos(found, group, &part.start, &part.end) && part.end > part.start) {
            number = part;
            whole = all;
        }
    }
    if (number.start >= 0)
        note_match(output, number, whole);
}

gsize sf_output_read(SfOutput *output)
{
    char bytes[READ_BYTES];
    ssize_t got = read(output->outlet, bytes, sizeof bytes);
    if (got <= 0)
        return 0;
    g_string_append_len(output->opening, bytes,
                        MIN(got, QUOTED_FIRST_BYTES - (gssize)output->opening->len));
    g_string_append_len(output->text, bytes, got);
    if (output->text->len < HELD_BYTES)
        return got;
    gsize limit = output->text->len - OVERLAP_BYTES;
    if (output->metric)
        search(output, limit);
    /* What stays before the place to go on from is there for "^" and look-behinds. */
    gsize dropped = limit - OVERLAP_BYTES;
    output->searched = MAX(output->searched, limit) - dropped;
    g_string_erase(output->text, 0, (gssize)dropped);
    return got;
}

static bool read_some(void *output)
{
    sf_output_read(output);
    return false;
}

SfWatch sf_output_watch(SfOutput *output)
{
    return (SfWatch){output->outlet, read_some, output};
}

void sf_output_finish(SfOutput *output)
{
    /* No more than the pipe holds, in case something that could not be killed keeps filling it. */
    gssize left = fcntl(output->outlet, F_GETPIPE_SZ);
    for (gsize got; left > 0 && (got = sf_output_read(output));)
        left -= (gssize)got;
    if (output->metric)
        search(output, output->text->len);
}

bool sf_output_holds(const SfOutput *output, const char *text)
{
    return memmem(output->opening->str, output->opening->len, text, strlen(text)) ||
           memmem(output->text->str, output->text->len, text, strlen(text));
}

bool sf_output_number(const SfOutput *output, double *value, GError **error)
{
    if (output->match_is_cut)
        return sf_fail(
            error,
            "--metric took '%.*s' from a longer number, or one with an exponent, a comma or a "
            "colon; match all of it, as ([0-9.,eE+-]+) does, with no .* just before it",
            LONGEST_NUMBER, output->match);
    g_autoptr(GString) number = g_string_new(output->match);
    if (g_str_has_suffix(number->str, "."))
        g_string_truncate(number, number->len - 1);
    const char *last = number->str + MAX(number->len, 1) - 1;
    double power = is_lone_prefix(last) ? MAX((double)(strchr(PREFIXES, *last) - PREFIXES), 1) : 0;
    g_string_truncate(number, number->len - (power > 0));
    if (g_regex_match_simple("^[1-9][0-9]{0,2}(,[0-9]{3})+(\\.[0-9]+)?$", number->str, 0, 0))
        g_string_replace(number, ",", "", 0);
    bool sound = sf_parse_number(number->str, value, NULL) && *value >= 0;
    *value *= pow(1000, power);
    return sound ||
           sf_fail(error,
                   "--metric found '%.*s', which is not a number of 0 or more; put parentheses "
                   "round the number alone",
                   LONGEST_NUMBER, output->match);
}

void sf_output_quote(const SfOutput *output, const char *label, GError *error)
{
    const GString *text = output->text;
    g_autoptr(GString) ends = g_string_new_len(output->opening->str, (gssize)output->opening->len);
    gsize last = MIN(text->len - ends->len, QUOTED_LAST_BYTES);
    if (ends->len + last < text->len)
        g_string_append(ends, " … ");
    g_string_append_len(ends, text->str + text->len - last, (gssize)last);
    g_autofree char *valid = g_utf8_make_valid(ends->str, (gssize)ends->len);
    g_auto(GStrv) lines = g_strsplit_set(valid, "\r\n", -1);
    g_autoptr(GString) quote = g_string_new(NULL);
    for (char **line = lines; *line; line++)
        if ((*line)[strspn(*line, " \t-=*")])
            g_string_append_printf(quote, "%s%s", quote->len ? " | " : "", g_strstrip(*line));
    if (!quote->len)
        return;
    g_autofree char *before = error->message;
    error->message = g_strdup_printf("%s; %s: %s", before, label, quote->str);
}
