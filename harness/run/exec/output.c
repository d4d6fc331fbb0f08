#include "run/exec/output.h"

#include "base/parse.h"

#include <errno.h>
#include <fcntl.h>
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

/* Notes the last match that starts before `limit`. */
static void search(SfOutput *output, gsize limit)
{
    const GString *text = output->text;
    g_autoptr(GMatchInfo) found = NULL;
    int first = -1;
    int last = -1;
    int group = MIN(g_regex_get_capture_count(output->metric), 1);
    g_regex_match_full(output->metric, text->str, (gssize)text->len, (int)output->searched, 0,
                       &found, NULL);
    for (; g_match_info_matches(found); g_match_info_next(found, NULL)) {
        int start = 0;
        int end = 0;
        g_match_info_fetch_pos(found, 0, &start, &end);
        if ((gsize)start >= limit)
            break;
        output->searched = end;
        if (g_match_info_fetch_pos(found, group, &start, &end) && end > start) {
            first = start;
            last = end;
        }
    }
    if (first < 0)
        return;
    g_free(output->match);
    output->match = g_strstrip(g_utf8_make_valid(text->str + first, last - first));
    output->match_is_cut = is_exponent(text, last) || is_exponent(text, first - 1) ||
                           (is_exponent(text, first - 2) && !g_ascii_isdigit(text->str[first - 1]));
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

void sf_output_finish(SfOutput *output)
{
    /* No more than the pipe holds, in case something that could not be killed keeps filling it. */
    gssize left = fcntl(output->outlet, F_GETPIPE_SZ);
    for (gsize got; left > 0 && (got = sf_output_read(output));)
        left -= (gssize)got;
    if (output->metric)
        search(output, output->text->len);
}

bool sf_output_number(const SfOutput *output, double *value, GError **error)
{
    if (output->match_is_cut)
        return sf_fail(error,
                       "--metric took '%.*s' from a number with an exponent; match all of it, as "
                       "([0-9.eE+-]+) does",
                       LONGEST_NUMBER, output->match);
    g_autoptr(GString) number = g_string_new(output->match);
    if (g_str_has_suffix(number->str, "."))
        g_string_truncate(number, number->len - 1);
    if (g_regex_match_simple("^[1-9][0-9]{0,2}(,[0-9]{3})+(\\.[0-9]+)?$", number->str, 0, 0))
        g_string_replace(number, ",", "", 0);
    return (sf_parse_number(number->str, value, NULL) && *value >= 0) ||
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
