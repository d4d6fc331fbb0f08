#include "measure/command/sense.h"

#include <string.h>

#define TIME_UNIT                                                                                  \
    "(?:(?:m|u|n|µ|μ)?s(?:ecs?)?|(?:milli|micro|nano)?seconds?|millis|micros|nanos|mins|minutes?)"
#define RATE "(?:(?:/|per[ _-]?)" TIME_UNIT "|[a-z]?[tqrbf]ps|[a-z]?(?:iops|flops|hz))"
#define WORD(pattern) "(?<![a-z])(?:" pattern ")(?![a-z])"

enum {
    NEARBY_BYTES = 60
};

typedef struct {
    const char *pattern;
    SfMetricSense sense;
    bool after; /* it is sought in what follows the number; otherwise in its label */
} Clue;

/* The first that is found decides. What follows a number says more than what leads up to it. */
static const Clue CLUES[] = {
    {"^ ?" TIME_UNIT "(?![a-z])", SF_SENSE_TIME, true},
    {"^ ?[a-z]* ?[a-z]* ?" RATE "(?![a-z])", SF_SENSE_RATE, true},
    {RATE "\\W*$", SF_SENSE_RATE, false},
    {WORD("time|took|elapsed|duration|latency|runtime|walltime|real|" TIME_UNIT) "\\W*$",
     SF_SENSE_TIME, false},
    {WORD("throughput|rate|speed|bandwidth") "(?: [a-z]+)?\\W*$", SF_SENSE_RATE, false},
    {WORD("elapsed|duration|latency|time") " [a-z]+\\W*$", SF_SENSE_TIME, false},
};

/* What stands before the number on its line, since any earlier number. */
static char *label_before(const char *text, int start)
{
    int from = start;
    while (from > 0 && start - from < NEARBY_BYTES && text[from - 1] &&
           !strchr("\r\n" G_CSET_DIGITS, text[from - 1]))
        from--;
    return g_strndup(text + from, start - from);
}

SfMetricSense sf_metric_sense(const char *text, int start, int end)
{
    static GRegex *compiled[G_N_ELEMENTS(CLUES)];
    g_autofree char *label = label_before(text, start);
    g_autofree char *after = g_strndup(text + end, NEARBY_BYTES);
    for (size_t i = 0; i < G_N_ELEMENTS(CLUES); i++) {
        if (!compiled[i])
            compiled[i] = g_regex_new(CLUES[i].pattern, G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
        if (g_regex_match(compiled[i], CLUES[i].after ? after : label, 0, NULL))
            return CLUES[i].sense;
    }
    return SF_SENSE_UNKNOWN;
}

bool sf_metric_check_sense(SfMetricSense sense, double unit_s, GError **error)
{
    if (sense == SF_SENSE_TIME && unit_s == 0)
        return sf_fail(error,
                       "what --metric found is printed as a time, where lower is better; add "
                       "--metric-time with its unit (s, ms, us or ns)");
    return sense != SF_SENSE_RATE || unit_s == 0 ||
           sf_fail(error, "what --metric found is printed as a rate, where higher is better; leave "
                          "out --metric-time");
}
