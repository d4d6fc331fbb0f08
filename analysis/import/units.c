#include "import/units.h"

#include <glib.h>
#include <math.h>
#include <string.h>

enum {
    MOST_WORD_BYTES = 24
};

static const char RATES[] = " tps qps rps eps ips fps pps tpm rpm nopm tpmc iops kiops kops mops "
                            "gops flops mflops gflops tflops pflops mips bps kbps mbps gbps ";
static const char PREFIXES[] = "KMGT";
static const char VOLUMES[] = " b ib bit bits byte bytes bps flop flops ";
static const char PREFIXED[] =
    " op ops req reqs msg msgs tx txn txns item items tok toks tokens h hash hashes "
    "row rows key keys pkt pkts pixel pixels px sample samples ev events ";

bool sf_is_one_of(const char *word, const char *list)
{
    char spaced[MOST_WORD_BYTES + sizeof "  "] = " ";
    size_t length = 0;
    for (; word[length]; length++) {
        if (length == MOST_WORD_BYTES || word[length] == ' ')
            return false;
        spaced[length + 1] = g_ascii_tolower(word[length]);
    }
    spaced[length + 1] = ' ';
    return strstr(list, spaced);
}

bool sf_is_rate_word(const char *word)
{
    return sf_is_one_of(word, RATES);
}

bool sf_is_minute_rate(const char *word)
{
    return sf_is_one_of(word, " tpm rpm nopm tpmc ");
}

double sf_unit_seconds(const char *unit)
{
    static const struct {
        const char *names;
        double seconds;
    } units[] = {
        {" s sec secs second seconds ", 1},
        {" ms msec msecs millis millisec millisecond milliseconds ", 1e-3},
        {" us µs μs usec usecs µsec micros microsec microsecond microseconds ", 1e-6},
        {" ns nsec nsecs nanos nanosec nanosecond nanoseconds ", 1e-9},
        {" min mins minute minutes ", 60},
        {" h hr hrs hour hours ", 3600},
        {" day days ", 86400},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
        if (sf_is_one_of(unit, units[i].names))
            return units[i].seconds;
    return 0;
}

static const char *prefix_of(const char *unit)
{
    return *unit ? strchr(PREFIXES, g_ascii_toupper(*unit)) : NULL;
}

bool sf_is_volume_word(const char *word)
{
    return (word[0] && word[1] && sf_is_one_of(word, VOLUMES)) ||
           (prefix_of(word) && sf_is_one_of(word + 1, VOLUMES));
}

double sf_prefix_factor(const char *unit)
{
    const char *prefix = prefix_of(unit);
    if (!prefix)
        return 1;
    double power = (double)(prefix - PREFIXES + 1);
    if (sf_is_one_of(unit + 1, " i ib "))
        return pow(1024, power);
    /* Alone, "m" is as likely to be minutes or a thousandth. */
    bool alone = (!unit[1] || unit[1] == ' ') && (g_ascii_isupper(*unit) || *unit == 'k');
    bool prefixed = alone || sf_is_rate_word(unit + 1) || sf_is_one_of(unit + 1, VOLUMES) ||
                    sf_is_one_of(unit + 1, PREFIXED);
    return prefixed && !sf_is_one_of(unit, " mips ") ? pow(1000, power) : 1;
}
